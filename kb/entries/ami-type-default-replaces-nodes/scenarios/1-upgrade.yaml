title: Upgrading from 20.37.2 to 21.19.0 without the defaults map
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  quick:
    - {old: "  enable_cluster_creator", new: "  dataplane_wait_duration = \"1s\"\n  enable_cluster_creator"}
  release-20:
    - {file: versions.tf, old: "~> 6.46", new: "~> 5.100"}
    - {old: '"21.19.0"', new: '"20.37.2"'}
    - {old: "  name ", new: "  cluster_name "}
    - {old: kubernetes_version, new: cluster_version}
    - old: "  addons = {"
      new: "  eks_managed_node_group_defaults = { ami_type = \"AL2_x86_64\" }\n\n  cluster_addons = {"
steps:
  - title: On 20.37.2, create a group that takes AL2_x86_64 from eks_managed_node_group_defaults
    config: [bad, quick, release-20]
    run: apply -auto-approve
  - title: Upgrade and delete the defaults map, and the group is replaced
    config: [bad, quick]
    versions: {aws: 6.46.0}
    run: plan
    expect:
      output: ['"AL2_x86_64" -> "AL2023_x86_64_STANDARD" # forces replacement']
      actions:
        module.eks.module.eks_managed_node_group["general"].aws_eks_node_group.this[0]: +/-
    scan: [ami-type-default-replaces-nodes]
  - title: "The fix: with ami_type in the group, it is updated in place"
    config: [good, quick]
    run: plan
    expect:
      actions:
        module.eks.module.eks_managed_node_group["general"].aws_eks_node_group.this[0]: update
    scan: []
