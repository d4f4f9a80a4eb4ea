# The error does not say which module the block calls, so the argument has to be one of this module's own.
- when:
    summary: Unsupported argument
    block: module
    text: >-
      named "cluster_version" | named "cluster_addons" | named "cluster_endpoint_public_access |
      named "cluster_endpoint_private_access" | named "cluster_enabled_log_types" |
      named "cluster_encryption_config" | named "cluster_compute_config" | named "cluster_ip_family" |
      named "cluster_security_group_additional_rules" | named "cluster_additional_security_group_ids" |
      named "cluster_service_ipv4_cidr" | named "cluster_upgrade_policy" | named "cluster_identity_providers" |
      named "create_cluster_security_group" | named "bootstrap_self_managed_addons"
  <<: &renamed_in_21
    confidence: likely
    message: "Validation fails: release 21 of the EKS module renamed or removed this input."
    fix: >-
      Hold the module to ~> 20.0, or drop the prefix cluster_ and write kubernetes_version for cluster_version.
      Scan the repository for the exact names.

- when:
    summary: Unsupported argument
    block: module "*eks | module "*cluster
    text: named "cluster_name"
  <<: *renamed_in_21

- when:
    text: >-
      argument named "eks_managed_node_group_defaults" | argument named "self_managed_node_group_defaults" |
      argument named "fargate_profile_defaults"
  confidence: likely
  message: "Validation fails: release 21 of the EKS module removed the maps of defaults."
  fix: Merge the defaults into each group. Only deleting them changes the groups, and may replace them.

- when:
    text: >-
      _aws_auth_configmap" is not expected | argument named "aws_auth_ | argument named "map_roles" |
      argument named "map_users" | argument named "manage_aws_auth"
  confidence: likely
  message: "Validation fails: this release of the EKS module does not manage aws-auth through that input."
  fix: Move the mappings to access_entries before you delete the argument, or they are lost.

- when:
    summary: Unsupported argument
    block: module
    text: >-
      named "worker_groups | named "workers_group_defaults" | named "node_groups_defaults" |
      named "write_kubeconfig" | named "workers_additional_policies"
  <<: &another_major
    confidence: likely
    message: "Validation fails: this belongs to another major release of the EKS module."
    fix: Put the version back, or scan the repository for what this release takes instead.

- when:
    summary: Unsupported argument
    block: module "*eks | module "*karpenter
    text: >-
      named "subnets" | named "node_groups" | named "kubernetes_version" | named "addons" |
      named "endpoint_public_access" | named "access_entries" | named "irsa_ | named "enable_v1_permissions" |
      named "enable_pod_identity"
  <<: *another_major

- when:
    summary: Unsupported argument
    block: module "eks"
    text: named "name" | named "compute_config" | named "endpoint_private_access" | named "encryption_config"
  <<: *another_major

- when:
    summary: Unsupported attribute
    code: module.*eks
    text: >-
      named "aws_auth_configmap_yaml" | named "config_map_aws_auth" | named "kubeconfig | named "worker_iam_role_ |
      named "worker_security_group_id" | named "workers_asg_ | named "node_groups"
  <<: *another_major

- when:
    summary: Invalid value for input variable | Invalid value for module argument
    text:
      - of object required | of string required | object required
      - >-
        iam_role_additional_policies | cluster_encryption_config | _node_groups*attribute "taints" |
        _node_groups*attribute "block_device_mappings"
  confidence: likely
  message: "Validation fails: another major release of the EKS module took this value in another shape."
  fix: >-
    Write iam_role_additional_policies as a map from release 19, and taints and block_device_mappings as maps
    from 21.
