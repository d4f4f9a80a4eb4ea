"""What became of the module's inputs, nested keys and outputs, which the release facts cannot tell."""

import difflib
from collections.abc import Collection, Mapping
from dataclasses import dataclass

_MISSPELLING = 0.8


@dataclass(frozen=True)
class Names:
    renamed: Mapping[str, str]  # an older or mistaken name -> the next one
    removed: Mapping[str, str]  # a name with no successor -> what to do instead

    def __contains__(self, name: str) -> bool:
        return name in self.renamed or name in self.removed or name in self.renamed.values()

    def spelling(self, name: str, accepted: Collection[str]) -> str:
        """The name itself, unless the release that accepts these names has only an older one for it."""
        lineage = [name]
        for member in lineage:
            if member in accepted:
                return member
            lineage += (old for old, new in self.renamed.items() if new == member)
        return name

    def counterpart(self, name: str, accepted: Collection[str]) -> str | None:
        """What a release that accepts these names calls it, whether that release is newer or older."""
        family = [name]
        for member in family:
            related = [self.renamed.get(member), *(old for old, new in self.renamed.items() if new == member)]
            family += (other for other in related if other and other not in family)
        return next((other for other in family[1:] if other in accepted), None)

    def advice(self, name: str, accepted: Collection[str]) -> str | None:
        """A sentence on what to write instead."""
        if counterpart := self.counterpart(name, accepted):
            return f"Use {counterpart} instead."
        if name in self.removed:
            return self.removed[name]
        close = difflib.get_close_matches(name, accepted, n=1, cutoff=_MISSPELLING)
        return f"Did you mean {close[0]}?" if close else None


def _each(names: str, advice: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), advice)


_LOST_THE_PREFIX_IN_21 = """
    name additional_security_group_ids addons addons_timeouts compute_config enabled_log_types
    encryption_config encryption_policy_description encryption_policy_name encryption_policy_path
    encryption_policy_tags encryption_policy_use_name_prefix endpoint_private_access endpoint_public_access
    endpoint_public_access_cidrs force_update_version identity_providers ip_family remote_network_config
    security_group_additional_rules security_group_description security_group_id security_group_name
    security_group_tags security_group_use_name_prefix service_ipv4_cidr service_ipv6_cidr timeouts
    upgrade_policy zonal_shift_config
"""

CLUSTER_INPUTS = Names(
    renamed={
        # In 17
        "config_output_path": "kubeconfig_output_path",
        # In 18
        "create_eks": "create",
        "subnets": "subnet_ids",
        "cluster_create_security_group": "create_cluster_security_group",
        "cluster_log_retention_in_days": "cloudwatch_log_group_retention_in_days",
        "cluster_log_kms_key_id": "cloudwatch_log_group_kms_key_id",
        "manage_cluster_iam_resources": "create_iam_role",
        "cluster_iam_role_name": "iam_role_name",
        "permissions_boundary": "iam_role_permissions_boundary",
        "iam_path": "iam_role_path",
        "node_groups": "eks_managed_node_groups",
        "node_groups_defaults": "eks_managed_node_group_defaults",
        "workers_group_defaults": "self_managed_node_group_defaults",
        "manage_aws_auth": "manage_aws_auth_configmap",
        "map_accounts": "aws_auth_accounts",
        "map_roles": "aws_auth_roles",
        "map_users": "aws_auth_users",
        # In 21
        **{f"cluster_{name}": name for name in _LOST_THE_PREFIX_IN_21.split()},
        "cluster_version": "kubernetes_version",
        "attach_cluster_encryption_policy": "attach_encryption_policy",
        "create_cluster_security_group": "create_security_group",
        "create_cluster_primary_security_group_tags": "create_primary_security_group_tags",
    },
    removed={
        **_each(
            "manage_aws_auth map_accounts map_roles map_users create_aws_auth_configmap "
            "manage_aws_auth_configmap aws_auth_accounts aws_auth_roles aws_auth_users "
            "aws_auth_node_iam_role_arns_non_windows aws_auth_node_iam_role_arns_windows "
            "aws_auth_fargate_profile_pod_execution_role_arns",
            "Move the mappings to access_entries (from 20) before you delete it, or they are lost.",
        ),
        **_each(
            "node_groups_defaults workers_group_defaults eks_managed_node_group_defaults "
            "self_managed_node_group_defaults fargate_profile_defaults",
            "Merge its values into each group. Only deleting it changes the groups, and may replace them.",
        ),
        **_each(
            "write_kubeconfig kubeconfig_name kubeconfig_output_path kubeconfig_api_version "
            "kubeconfig_file_permission kubeconfig_aws_authenticator_additional_args "
            "kubeconfig_aws_authenticator_command kubeconfig_aws_authenticator_command_args "
            "kubeconfig_aws_authenticator_env_variables",
            "Remove it, and run aws eks update-kubeconfig.",
        ),
        **_each(
            "cluster_create_timeout cluster_update_timeout cluster_delete_timeout",
            "Set it in timeouts, which is cluster_timeouts before 21.",
        ),
        **_each(
            "worker_groups worker_groups_launch_template",
            "Rewrite the list as the map self_managed_node_groups, whose keys differ.",
        ),
        **_each(
            "worker_create_security_group worker_security_group_id",
            "Use create_node_security_group and node_security_group_id. That group has stricter rules.",
        ),
        **_each(
            "manage_worker_iam_resources workers_role_name",
            "Set create_iam_role and iam_role_name in each node group.",
        ),
        **_each(
            "create_fargate_pod_execution_role fargate_pod_execution_role_name",
            "Set create_iam_role and iam_role_arn in each Fargate profile.",
        ),
        **_each(
            "cluster_create_endpoint_private_access_sg_rule cluster_endpoint_private_access_cidrs "
            "cluster_endpoint_private_access_sg cluster_egress_cidrs",
            "Write the rule in security_group_additional_rules, which has the prefix cluster_ before 21.",
        ),
        **_each(
            "workers_egress_cidrs worker_sg_ingress_from_port "
            "worker_create_cluster_primary_security_group_rules",
            "Write the rule in node_security_group_additional_rules.",
        ),
        **_each(
            "worker_ami_name_filter worker_ami_name_filter_windows worker_ami_owner_id "
            "worker_ami_owner_id_windows",
            "Set ami_id in each node group.",
        ),
        "attach_worker_cni_policy": "Set iam_role_attach_cni_policy in each node group.",
        "fargate_subnets": "Set subnet_ids in each Fargate profile.",
        "eks_oidc_root_ca_thumbprint": "Remove it. Add others in custom_oidc_thumbprints.",
        "workers_additional_policies": "Set iam_role_additional_policies in each node group.",
        "worker_additional_security_group_ids": "Set vpc_security_group_ids in each node group.",
        "bootstrap_self_managed_addons": "Remove it, and list vpc-cni, kube-proxy and coredns as add-ons.",
        "enable_efa_support": "Set enable_efa_support in each node group that needs it.",
        "enable_security_groups_for_pods": (
            "If pods use them, add AmazonEKSVPCResourceController to iam_role_additional_policies."
        ),
    },
)

# Keys inside any input. A node group's keys are also the inputs of its submodule.
NESTED_KEYS = Names(
    renamed={
        # In 18
        "desired_capacity": "desired_size",
        "min_capacity": "min_size",
        "max_capacity": "max_size",
        "asg_desired_capacity": "desired_size",
        "asg_min_size": "min_size",
        "asg_max_size": "max_size",
        "k8s_labels": "labels",
        "additional_tags": "tags",
        "subnets": "subnet_ids",
        "additional_security_group_ids": "vpc_security_group_ids",
        "pre_userdata": "pre_bootstrap_user_data",
        "additional_userdata": "post_bootstrap_user_data",
        "update_default_version": "update_launch_template_default_version",
        "version": "cluster_version",
        # In 20
        "resolve_conflicts": "resolve_conflicts_on_update",
        # In 21
        "cluster_version": "kubernetes_version",
        "cluster_service_ipv4_cidr": "cluster_service_cidr",
        "conditions": "condition",
        "platform": "ami_type",
        # Right for another kind of object, or for the provider's resource
        "instance_type": "instance_types",
        "node_group_name": "name",
        "release_version": "ami_release_version",
        "addon_version": "version",
        "kubernetes_username": "user_name",
        "username": "user_name",
        "groups": "kubernetes_groups",
    },
    removed={
        **_each(
            "root_volume_size root_volume_type root_encrypted disk_size disk_type disk_encrypted disk_iops "
            "disk_throughput disk_kms_key_id",
            "Describe the disk in block_device_mappings.",
        ),
        **_each(
            "metadata_http_endpoint metadata_http_tokens metadata_http_put_response_hop_limit",
            "Set it in metadata_options.",
        ),
        **_each(
            "source_node_security_group security_groups",
            "Name the source with source_security_group_id, or with self for the group itself.",
        ),
        **_each("schedules create_schedule", "Write aws_autoscaling_schedule resources."),
        "kubelet_extra_args": "Pass it in cloudinit_pre_nodeadm on AL2023, or bootstrap_extra_args on AL2.",
        "name_prefix": "Use name, which is a prefix unless use_name_prefix is false.",
        "scaling_config": "Set min_size, max_size and desired_size in the group itself.",
        "placement_group_az": "Pass only that zone's subnet in subnet_ids.",
        "target_group_arns": "Write aws_autoscaling_attachment resources.",
        "override": "Move it into mixed_instances_policy.launch_template.",
    },
)

_NODE_ROLE_INPUTS = """
    arn name use_name_prefix path description max_session_duration permissions_boundary attach_cni_policy
    additional_policies tags
"""
# All at once: iam_role_* was the nodes' role, and came to mean the controller's.
KARPENTER_INPUTS_IN_20 = {
    "create_irsa": "create_iam_role",
    **{
        f"irsa_{name}": f"iam_role_{name}"
        for name in ("name", "use_name_prefix", "path", "description", "max_session_duration", "tags")
    },
    "irsa_permissions_boundary_arn": "iam_role_permissions_boundary_arn",
    "irsa_policy_name": "iam_policy_name",
    "irsa_ssm_parameter_arns": "ami_id_ssm_parameter_arns",
    "policies": "iam_role_policies",
    "create_iam_role": "create_node_iam_role",
    **{f"iam_role_{name}": f"node_iam_role_{name}" for name in _NODE_ROLE_INPUTS.split()},
}

KARPENTER_INPUTS = Names(
    renamed={
        old: new for old, new in KARPENTER_INPUTS_IN_20.items() if old not in KARPENTER_INPUTS_IN_20.values()
    },
    removed={
        **_each(
            "enable_irsa irsa_oidc_provider_arn irsa_namespace_service_accounts "
            "irsa_assume_role_condition_test",
            "Move the controller to Pod Identity before you delete it: from 21 its role has no IRSA trust.",
        ),
        **_each("enable_v1_permissions enable_pod_identity", "Remove it: from 21 it is always on."),
    },
)

OUTPUTS = Names(
    renamed={
        # In 18
        "node_groups": "eks_managed_node_groups",
        "worker_security_group_id": "node_security_group_id",
        "workers_asg_names": "self_managed_node_groups_autoscaling_group_names",
        # In 20, in the Karpenter submodule
        **{f"irsa_{name}": f"iam_role_{name}" for name in ("arn", "name", "unique_id")},
        **{f"role_{name}": f"node_iam_role_{name}" for name in ("arn", "name", "unique_id")},
        # Outputs kept the prefix that inputs lost in 21
        **{name: f"cluster_{name}" for name in ("name", "arn", "endpoint", "addons", "security_group_id")},
        "kubernetes_version": "cluster_version",
    },
    removed={
        **_each(
            "config_map_aws_auth aws_auth_configmap_yaml",
            "Read the ConfigMap from the cluster, or use access entries.",
        ),
        **_each(
            "fargate_iam_role_arn fargate_iam_role_name fargate_profile_arns fargate_profile_ids",
            "Read it from the fargate_profiles output.",
        ),
        **_each(
            "workers_asg_arns workers_launch_template_arns workers_launch_template_ids "
            "workers_launch_template_latest_versions worker_iam_instance_profile_arns "
            "worker_iam_instance_profile_names",
            "Read it from the self_managed_node_groups output.",
        ),
        **_each("kubeconfig kubeconfig_filename", "Run aws eks update-kubeconfig instead."),
        **_each(
            "worker_iam_role_arn worker_iam_role_name", "Each node group has its own role in its output."
        ),
    },
)

# Inputs and keys that went from a list to a map or object in 19.
RETYPED_IN_19 = frozenset({"iam_role_additional_policies", "cluster_encryption_config"})
