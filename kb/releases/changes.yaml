# What releases do to a cluster that is already running, which their facts cannot tell. See docs/upgrading.md.

worker-group-names:
  release: 16.0.0
  kind: replaces
  severity: high
  when: a worker group sets asg_recreate_on_change
  message: The Auto Scaling group is replaced, without a drain, because its name loses the random suffix.
  fix: Drain its nodes before the apply.
  covers: [asg_recreate_on_change]

worker-template-is-a-path:
  release: 16.0.0
  kind: fails
  severity: high
  when: a worker group sets userdata_template_file
  message: The plan fails, because userdata_template_file now takes the path of a template, not its text.
  fix: Pass the path, without file().

node-group-names:
  release: 17.0.0
  kind: replaces
  severity: high
  pitfall: node-group-replaced-by-input
  when: a managed node group has no name
  message: Managed node groups are replaced, because their names lose the random suffix.
  fix: Set name in each group to the full name that it has now.
  tasks:
    - phase: before
      text: Look up the full name of each managed node group.
      command: aws eks list-nodegroups --cluster-name CLUSTER

fargate-selectors:
  release: 17.0.0
  kind: fails
  severity: high
  when: a Fargate profile sets namespace
  message: The plan fails, because a Fargate profile now takes a list of selectors.
  fix: Move namespace and labels into selectors = [{ ... }].
  covers: [namespace, labels]

private-access-rule:
  release: 17.0.3
  kind: replaces
  severity: medium
  when: cluster_create_endpoint_private_access_sg_rule is set
  message: >-
    The rule that admits your networks to the private endpoint gets a new address. It is deleted and created
    in no set order, so the apply can fail on a duplicate.
  fix: Apply from outside those networks, and apply again if it fails.

cluster-role-renamed:
  release: 18.0.0
  kind: replaces
  severity: critical
  pitfall: v18-upgrade-replaces-cluster
  when: the cluster was created before 18
  message: The cluster is replaced, because its role and security group get new names.
  fix: Keep the old names and move the role, as the checklist shows. Never apply a plan that replaces the cluster.
  tasks:
    - phase: edit
      text: Keep the cluster's role and security group. These settings stay for as long as the cluster lives.
      settings: |
        prefix_separator                   = ""
        iam_role_name                      = CLUSTER_NAME
        cluster_security_group_name        = CLUSTER_NAME
        cluster_security_group_description = "EKS cluster security group."
    - phase: state
      text: Move the cluster's role and its policy attachments to their new addresses.
      command: terraform state mv 'module.eks.aws_iam_role.cluster[0]' 'module.eks.aws_iam_role.this[0]'

nodes-rebuilt:
  release: 18.0.0
  kind: replaces
  severity: critical
  pitfall: v18-upgrade-replaces-cluster
  when: the module makes node groups, worker groups or Fargate profiles
  message: >-
    Every node group and Fargate profile is deleted while its successor is created, with a new role and
    security group, so workloads go down.
  fix: Have Terraform forget the old ones, and let the new ones start beside them.
  tasks:
    - phase: state
      text: >-
        Have Terraform forget the old nodes, with their roles and security group, so that they keep serving.
        Give the new groups and profiles other names than the old.
    - phase: after
      text: >-
        Let the old and the new node security groups reach each other, then drain the old nodes. Delete what
        Terraform forgot by hand: the groups and profiles, then their templates, roles and security group.

aws-auth-deleted:
  release: 18.0.0
  kind: drops
  severity: critical
  pitfall: aws-auth-dropped-on-upgrade
  when: manage_aws_auth is on, as it is by default
  message: The aws-auth ConfigMap is deleted, which locks out the nodes and everyone but the cluster's creator.
  fix: Have Terraform forget it. From 18.20.0, manage_aws_auth_configmap takes it over again.
  tasks:
    - phase: before
      text: Save a copy of aws-auth.
      command: kubectl -n kube-system get configmap aws-auth -o yaml > aws-auth.yaml
    - phase: edit
      text: >-
        From 18.20.0, set manage_aws_auth_configmap = true. It overwrites the map, so list every mapping of your
        copy in aws_auth_roles and aws_auth_users, with the old node role until its nodes are gone.
    - phase: state
      text: Have Terraform forget the aws-auth ConfigMap.
      command: terraform state rm module.eks.kubernetes_config_map.aws_auth

kubeconfig-deleted:
  release: 18.0.0
  kind: drops
  severity: low
  when: write_kubeconfig is on, as it is by default
  message: The kubeconfig file that the module wrote is deleted.
  fix: Run aws eks update-kubeconfig wherever that file is used.

control-plane-logs:
  release: 18.0.0
  kind: changes
  severity: low
  when: cluster_enabled_log_types is not set
  message: The audit, API and authenticator logs are switched on, which CloudWatch charges for.
  fix: To keep them off, set cluster_enabled_log_types = [].
  covers: [cluster_enabled_log_types]

oidc-provider-created:
  release: 18.4.0
  kind: changes
  severity: medium
  when: enable_irsa is not set
  message: The module creates an IAM OIDC provider for the cluster, which fails if you made one yourself.
  fix: If the cluster has one, set enable_irsa = false.
  covers: [enable_irsa]

group-security-groups:
  release: 19.0.0
  kind: rolls
  severity: high
  pitfall: v19-node-group-sg-removal
  when: a node group does not set create_security_group = false
  message: >-
    Nodes roll, because each group loses its own security group, with any rules in it. Deleting that security
    group fails while a node still has it.
  fix: Switch it off while still on 18, in an apply of its own.
  covers: [create_security_group, security_group_name, security_group_use_name_prefix,
           security_group_description, security_group_rules, security_group_tags, vpc_id]
  tasks:
    - phase: before
      apply: true
      text: >-
        Still on 18, set create_security_group = false in each node group, after moving any security_group_rules
        to node_security_group_additional_rules. Give self-managed groups an instance_refresh. Apply, and wait
        until every node has been replaced.

attachments-rekeyed:
  release: 19.0.0
  kind: drops
  severity: critical
  pitfall: policy-attachment-rekeyed
  when: the module makes the cluster's role, or a role with iam_role_additional_policies
  message: >-
    Roles can lose their policies while the apply reports success. The attachments get new addresses, and
    detaching the old one can undo attaching the new one.
  fix: Move each attachment, as the checklist shows.
  tasks:
    - phase: state
      text: >-
        Move the policy attachments to their new keys. The keys of your iam_role_additional_policies maps must be
        those of the new addresses, or the move does not help.
      command: |-
        terraform state mv \
          'module.eks.aws_iam_role_policy_attachment.this["arn:aws:iam::aws:policy/AmazonEKSClusterPolicy"]' \
          'module.eks.aws_iam_role_policy_attachment.this["AmazonEKSClusterPolicy"]'

endpoint-private:
  release: 19.0.0
  kind: changes
  severity: critical
  pitfall: private-endpoint-unreachable
  when: cluster_endpoint_public_access is not set
  message: The public API endpoint is switched off, which locks out people and pipelines outside the VPC.
  fix: Set cluster_endpoint_public_access = true.
  covers: [cluster_endpoint_public_access]

endpoint-inside:
  release: 19.0.0
  kind: changes
  severity: medium
  pitfall: private-endpoint-unreachable
  when: cluster_endpoint_private_access is not set
  message: >-
    The private API endpoint is switched on. Clients inside the VPC then reach that one, whose security group
    admits only the nodes.
  fix: Admit them in cluster_security_group_additional_rules, or set cluster_endpoint_private_access = false.
  covers: [cluster_endpoint_private_access]

secrets-encrypted:
  release: 19.0.0
  kind: changes
  severity: high
  pitfall: kms-key-admin-is-caller
  when: cluster_encryption_config is not set
  message: A KMS key is created and the cluster's secrets are encrypted with it, which cannot be undone.
  fix: To stay as you are, set create_kms_key = false and cluster_encryption_config = {}.
  covers: [create_kms_key, cluster_encryption_config]

own-key-ignored:
  release: 19.0.0
  kind: changes
  severity: critical
  pitfall: kms-key-swap-on-live-cluster
  when: secrets are encrypted with your own key, and create_kms_key is not set
  message: >-
    The module makes a new KMS key and points the cluster role's policy at it, while the cluster goes on
    using yours.
  fix: Set create_kms_key = false.

default-launch-template:
  release: 19.0.0
  kind: fails
  severity: high
  pitfall: default-launch-template-drops-settings
  when: a managed group sets create_launch_template = false
  message: >-
    The group loses its launch template setting, because an empty launch_template_name no longer means the
    default of EKS, and your own template is no longer found by name.
  fix: Set use_custom_launch_template = false for the default of EKS, or launch_template_id for your own.

cluster-id-null:
  release: 19.0.0
  kind: changes
  severity: high
  pitfall: cluster-id-output-empty
  when: the cluster_id output is used
  message: The cluster_id output becomes null instead of the cluster's name.
  fix: Use the cluster_name output, which exists from 18.31.0.

node-rules-recommended:
  release: 19.0.0
  kind: changes
  severity: low
  when: the module makes the node security group
  message: >-
    The node security group opens all egress, the high ports between nodes, and common webhook ports from
    the control plane.
  fix: >-
    To decide the rules yourself, set node_security_group_enable_recommended_rules = false and add egress rules,
    since those of 18 are deleted either way.

addon-conflicts-overwritten:
  release: 19.0.0
  kind: changes
  severity: medium
  when: an add-on does not set resolve_conflicts
  message: An add-on's update now overwrites edits that were made in the cluster.
  fix: Set resolve_conflicts = "PRESERVE" in each add-on that has any.
  covers: [resolve_conflicts]

faster-node-updates:
  release: 19.0.0
  kind: changes
  severity: low
  when: a managed group does not set update_config
  message: A managed group now updates a third of its nodes at a time.
  fix: For one at a time, set update_config = { max_unavailable = 1 }.
  covers: [update_config]

instance-refresh:
  release: 19.0.0
  kind: rolls
  severity: high
  pitfall: latest-ami-rolls-nodes
  when: a self-managed group does not set instance_refresh
  message: Self-managed nodes are now replaced, without a drain, whenever their launch template changes.
  fix: Run the node termination handler, or set instance_refresh = {}.
  covers: [instance_refresh]

karpenter-event-rules:
  release: 19.0.0
  kind: replaces
  severity: low
  when: the Karpenter submodule handles Spot interruptions
  message: Karpenter's event rules are replaced under new names, so it can miss an interruption during the apply.
  fix: Apply when losing a Spot node without a drain is bearable.

spot-request-tags:
  release: 19.4.2
  since: 19.2.0
  kind: rolls
  severity: medium
  when: a node group does not set tag_specifications
  message: Nodes roll once, because their launch template stops tagging Spot requests.
  fix: Apply when the nodes may roll.
  covers: [tag_specifications]

aws-auth-leaves:
  release: 20.0.0
  kind: drops
  severity: critical
  pitfall: aws-auth-dropped-on-upgrade
  when: manage_aws_auth_configmap or create_aws_auth_configmap is on
  message: The aws-auth mappings are deleted, which locks out every person, pipeline and node that relies on them.
  fix: Have Terraform forget them, and create access entries before any mapping goes.
  tasks:
    - phase: before
      text: Save a copy of aws-auth.
      command: kubectl -n kube-system get configmap aws-auth -o yaml > aws-auth.yaml
    - phase: state
      text: Have Terraform forget aws-auth, so that it keeps working. Keep the Kubernetes provider for this apply.
      command: terraform state rm module.eks.kubernetes_config_map_v1_data.aws_auth
    - phase: after
      apply: true
      text: >-
        Add access_entries for each role and user of your copy that EKS does not list yet, apply, and test each.
        For system:masters, associate AmazonEKSClusterAdminPolicy. Remove no mapping before this.
      command: aws eks list-access-entries --cluster-name CLUSTER
    - phase: after
      apply: true
      text: >-
        Only if you want to be rid of aws-auth, and once every role has an entry, set authentication_mode = "API"
        and apply. That cannot be undone. A call of the aws-auth submodule can go after that.

authentication-mode:
  release: 20.0.0
  kind: changes
  severity: medium
  pitfall: authentication-mode-one-way
  when: the cluster was created before 20
  message: >-
    The cluster's authentication mode becomes API_AND_CONFIG_MAP, which cannot be undone. aws-auth keeps working.
  fix: >-
    Do not set API in the same apply, nor enable_cluster_creator_admin_permissions for the cluster's creator,
    whom EKS gives an entry itself.
  tasks:
    - phase: before
      text: Check the cluster's mode. If it is API already, write authentication_mode = "API" when you upgrade.
      command: aws eks describe-cluster --name CLUSTER --query cluster.accessConfig.authenticationMode

self-managed-access-entry:
  release: 20.0.0
  kind: fails
  severity: high
  when: a self-managed group sets create_iam_instance_profile = false, and no iam_role_arn
  message: The plan fails, because the group now gets an access entry, and the module does not know its role.
  fix: Set iam_role_arn in one group of each role, and create_access_entry = false in the others.

key-policy-opens:
  release: 20.0.0
  kind: changes
  severity: medium
  pitfall: kms-key-admin-is-caller
  when: the module makes the KMS key, and kms_key_enable_default_policy is not set
  message: The KMS key's policy starts to admit anyone in the account whose IAM policy allows it.
  fix: That guards against a lock-out. To keep the narrow policy, set kms_key_enable_default_policy = false.
  covers: [kms_key_enable_default_policy]

addons-preserved:
  release: 20.0.0
  kind: changes
  severity: low
  when: an add-on does not set preserve
  message: Deleting an add-on now leaves its pods running in the cluster.
  fix: To have them removed, set preserve = false.
  covers: [preserve]

karpenter-irsa-off:
  release: 20.0.0
  kind: drops
  severity: critical
  pitfall: karpenter-controller-no-credentials
  when: the Karpenter submodule makes the controller's role
  message: Karpenter loses its credentials and launches no nodes, because its role stops trusting IRSA.
  fix: Set enable_irsa = true.

karpenter-roles-renamed:
  release: 20.0.0
  kind: replaces
  severity: high
  when: the Karpenter submodule makes the controller's role
  message: Karpenter's role and policy are replaced, because their default names and descriptions change.
  fix: Keep the old ones, as the checklist shows.
  covers: [irsa_name, irsa_description, irsa_policy_name]
  tasks:
    - phase: edit
      text: Keep the names of Karpenter's role and policy, in the submodule's call.
      settings: |
        iam_role_name          = "KarpenterIRSA-${CLUSTER_NAME}"
        iam_role_description   = "Karpenter IAM role for service account"
        iam_policy_name        = "KarpenterIRSA-${CLUSTER_NAME}"
        iam_policy_description = "Karpenter IAM role for service account"

karpenter-instance-profile:
  release: 20.0.0
  kind: drops
  severity: high
  when: the Karpenter submodule does not set create_instance_profile
  message: The instance profile that Karpenter's nodes were launched with is deleted.
  fix: Set create_instance_profile = true until no node uses it.
  covers: [create_instance_profile]

karpenter-policy-for-beta:
  release: 20.0.0
  kind: changes
  severity: high
  when: the Karpenter submodule makes the controller's role
  message: The controller's policy is rewritten for Karpenter 0.32, so an older one cannot launch nodes.
  fix: Move the chart to 0.32 or later first.

attachments-keyed-by-name:
  release: 20.8.0
  kind: drops
  severity: critical
  pitfall: policy-attachment-rekeyed
  when: the cluster uses IPv6, or is in China or GovCloud
  message: >-
    Node roles can lose their policies while the apply reports success. The attachments get new keys, and the
    module's own moved blocks miss the IPv6 CNI policy and every partition but aws.
  fix: Move each attachment, as the checklist shows.
  tasks:
    - phase: state
      text: Move the node roles' policy attachments from their ARNs to their names.

bootstrap-arguments:
  release: 20.8.3
  kind: rolls
  severity: high
  when: a group is self-managed or sets enable_bootstrap_user_data, on Amazon Linux 2 or Bottlerocket
  message: Nodes roll once, because the user data that the module writes now names the service CIDR or DNS address.
  fix: No input keeps the old text. Apply when the nodes may roll.

user-data-by-ami-type:
  release: 20.9.0
  kind: rolls
  severity: high
  pitfall: user-data-input-ignored
  when: a group has user data, and its ami_type is for another system than its platform
  message: Nodes roll onto other user data, because ami_type now chooses its format instead of platform.
  fix: Check that the group's scripts and arguments are the ones that its system reads.

ami-type-default:
  release: 21.0.0
  kind: replaces
  severity: high
  pitfall: ami-type-default-replaces-nodes
  when: a managed group sets neither ami_type nor ami_id
  message: Nodes that run Amazon Linux 2 are replaced, because no ami_type now means AL2023_x86_64_STANDARD.
  fix: Set ami_type in each group to the type that it runs now.
  covers: [ami_type]
  tasks:
    - phase: before
      text: Look up the AMI type of each managed group that sets none. The rewrite takes it as --ami-type.
      command: aws eks describe-nodegroup --cluster-name CLUSTER --nodegroup-name GROUP --query nodegroup.amiType

user-data-for-al2023:
  release: 21.0.0
  kind: rolls
  severity: high
  pitfall: ami-type-default-replaces-nodes
  when: a group without ami_type is self-managed, or has user data for its own ami_id
  message: >-
    Nodes roll onto the user data of AL2023, because no ami_type now means AL2023_x86_64_STANDARD. They get
    that image too, unless ami_id names another, which cannot read it.
  fix: Set ami_type in each group to the type that its image is, or was built from.

null-ami-id:
  release: 21.0.3
  kind: replaces
  severity: high
  pitfall: node-group-replaced-by-input
  when: a managed group has ami_id = null, as from an optional attribute
  message: >-
    A null ami_id no longer keeps ami_type and the Kubernetes version from reaching EKS. A group that runs
    another type is replaced, and one that runs an older version rolls.
  fix: Look at what each runs with aws eks describe-nodegroup, and write that in ami_type and kubernetes_version.

custom-ami-type:
  release: 21.0.0
  kind: fails
  severity: high
  when: a managed group sets ami_type = "CUSTOM", and no user_data_template_path
  message: The plan fails, because the module has no user data for the AMI type CUSTOM.
  fix: Name the type that the image was built from. Beside an ami_id, it only chooses the user data.

latest-ami:
  release: 21.0.0
  kind: rolls
  severity: high
  pitfall: latest-ami-rolls-nodes
  when: a managed group does not set use_latest_ami_release_version
  message: Nodes roll onto the newest AWS image, now and whenever another comes out. ami_release_version is ignored.
  fix: Set use_latest_ami_release_version = false in each group.
  covers: [use_latest_ami_release_version]

hop-limit:
  release: 21.0.0
  kind: rolls
  severity: high
  pitfall: imds-hop-limit-one
  when: a node group does not set the metadata hop limit
  message: Nodes roll onto a metadata hop limit of 1, and pods that use the node's role lose their credentials.
  fix: Set http_put_response_hop_limit = 2 in each group's metadata_options.
  covers: [metadata_options]

metadata-tokens:
  release: 21.0.0
  kind: rolls
  severity: high
  when: a node group sets metadata_options without http_tokens
  message: Nodes roll, and then require IMDSv2, because metadata_options now fills in http_tokens.
  fix: If anything still uses IMDSv1, set http_tokens = "optional".

detailed-monitoring:
  release: 21.0.0
  kind: rolls
  severity: medium
  when: a node group does not set enable_monitoring
  message: Nodes roll, and lose detailed CloudWatch monitoring.
  fix: Set enable_monitoring = true in each group.
  covers: [enable_monitoring]

efa-interfaces:
  release: 21.0.0
  kind: rolls
  severity: high
  when: a node group sets enable_efa_support
  message: >-
    EFA nodes roll. Their rules move to a security group of their own, enable_efa_only becomes the default, and
    the module no longer picks a subnet for them.
  fix: Give each such group the one subnet that it runs in now, in subnet_ids.
  covers: [enable_efa_only]

placement-strategy:
  release: 21.0.0
  kind: replaces
  severity: high
  when: a managed group makes a placement group, with a placement_group_strategy other than cluster
  message: The placement group is replaced, because the module now makes only those of the strategy cluster.
  fix: Move it to an aws_placement_group of your own, name that in placement, and set create_placement_group = false.
  covers: [placement_group_strategy]

self-managed-minimum:
  release: 21.0.0
  kind: changes
  severity: medium
  when: a self-managed group does not set min_size
  message: A self-managed group can no longer scale to zero, because min_size now defaults to 1.
  fix: Set min_size = 0.
  covers: [min_size]

vpc-controller-policy:
  release: 21.0.0
  kind: drops
  severity: medium
  pitfall: vpc-resource-controller-policy-dropped
  when: the module makes the cluster's role
  message: >-
    AmazonEKSVPCResourceController is detached from the cluster's role. Windows pods, and pods with their own
    security groups, then get no address.
  fix: If you have either, add it to iam_role_additional_policies and move the attachment.
  tasks:
    - phase: edit
      text: To keep AmazonEKSVPCResourceController, add it to the cluster's own policies.
      settings: |
        iam_role_additional_policies = {
          AmazonEKSVPCResourceController = "arn:aws:iam::aws:policy/AmazonEKSVPCResourceController"
        }
    - phase: state
      text: If you keep AmazonEKSVPCResourceController, move its attachment.
      command: |-
        terraform state mv \
          'module.eks.aws_iam_role_policy_attachment.this["AmazonEKSVPCResourceController"]' \
          'module.eks.aws_iam_role_policy_attachment.additional["AmazonEKSVPCResourceController"]'

aws-auth-submodule-gone:
  release: 21.0.0
  kind: fails
  severity: high
  pitfall: aws-auth-dropped-on-upgrade
  when: the aws-auth submodule is called
  message: The aws-auth submodule is gone, so terraform init fails if its call is raised too.
  fix: Leave that call on 20, where it keeps working. Deleting it deletes the mappings.
  tasks:
    - phase: after
      apply: true
      text: >-
        To retire the aws-auth submodule, first add access_entries for each of its roles and users, apply, and
        test each. Remove its call only in a later apply.

empty-encryption-config:
  release: 21.0.0
  kind: changes
  severity: high
  pitfall: encryption-config-without-key
  when: cluster_encryption_config is empty
  message: >-
    An empty encryption_config no longer means off. The cluster gets a KMS key for good, or the plan fails
    if create_kms_key is false.
  fix: Set encryption_config = null, which works from 21.0.4.

addons-float:
  release: 21.0.0
  kind: changes
  severity: medium
  pitfall: addon-defaults-changed
  when: an add-on sets neither addon_version nor most_recent
  message: Add-ons are upgraded to their newest version, now and whenever another comes out.
  fix: Set most_recent = false or addon_version in each.
  covers: [most_recent]

addons-refuse-conflicts:
  release: 21.0.0
  kind: changes
  severity: low
  pitfall: addon-defaults-changed
  when: an add-on does not set resolve_conflicts_on_create
  message: An add-on that has to be created again now fails on a conflict instead of overwriting it.
  fix: Set resolve_conflicts_on_create = "OVERWRITE" in each.
  covers: [resolve_conflicts_on_create]

karpenter-irsa-gone:
  release: 21.0.0
  kind: drops
  severity: critical
  pitfall: karpenter-controller-no-credentials
  when: the Karpenter submodule sets enable_irsa
  message: A Karpenter controller that uses IRSA loses its credentials, because its role trusts only Pod Identity.
  fix: >-
    Move it to Pod Identity first. To stay on IRSA, as it must on Fargate, pass the trust statement in
    iam_role_source_assume_policy_documents.
  tasks:
    - phase: before
      apply: true
      text: >-
        Unless Karpenter stays on IRSA: still on 20, add the eks-pod-identity-agent add-on, and set
        create_pod_identity_association = true with the chart's namespace and service_account. Apply, take the
        role's annotation out of the chart, and check that the restarted controller launches a node.

karpenter-association:
  release: 21.0.0
  kind: changes
  severity: medium
  pitfall: karpenter-controller-no-credentials
  when: the Karpenter submodule does not set create_pod_identity_association
  message: A Pod Identity association is created for Karpenter, which fails if its service account has one.
  fix: If it has, or stays on IRSA, set create_pod_identity_association = false.
  covers: [create_pod_identity_association]

karpenter-policy-for-v1:
  release: 21.0.0
  kind: changes
  severity: high
  when: the Karpenter submodule does not set enable_v1_permissions
  message: The controller's policy is rewritten for Karpenter 1, so an older one cannot launch nodes.
  fix: Move the chart to 1.0 or later first, with enable_v1_permissions = true.
