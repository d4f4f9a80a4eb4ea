title: The CNI waits for the nodes, and moving it on a live cluster
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  quick:
    - old: enable_cluster_creator_admin_permissions = true
      new: |-
        enable_cluster_creator_admin_permissions = true
          encryption_config = null
          enable_irsa = false
          dataplane_wait_duration = "1s"
  moved:
    - new: |
        moved {
          from = module.eks.aws_eks_addon.this["vpc-cni"]
          to   = module.eks.aws_eks_addon.before_compute["vpc-cni"]
        }
steps:
  - title: The plan creates a cluster with no add-ons of its own
    config: [bad, quick]
    run: plan
    keep:
      module.eks.aws_eks_cluster.this[0]: [bootstrap_self_managed_addons]
      module.eks.aws_eks_addon.this["vpc-cni"]: [addon_name]
      '*.aws_eks_node_group.this[0]': [node_group_name_prefix]
    expect:
      actions: {'module.eks.aws_eks_addon.this["vpc-cni"]': create}
    scan: [vpc-cni-not-before-compute]
  - title: The CNI is not started until the node group is complete. The mock's nodes do not need it; real ones do
    run: apply tfplan
    show: [aws_eks_node_group, vpc-cni]
    expect:
      output: ["aws_eks_node_group.this[0]: Creation complete", 'aws_eks_addon.this["vpc-cni"]: Creating']
  - title: On a live cluster the fix alone deletes the add-on and creates it again
    config: [good, quick]
    run: plan
    expect:
      actions:
        module.eks.aws_eks_addon.this["vpc-cni"]: delete
        module.eks.aws_eks_addon.before_compute["vpc-cni"]: create
    scan: []
  - title: With a moved block nothing changes
    config: [good, quick, moved]
    run: plan
    expect: {output: ["Plan: 0 to add, 0 to change, 0 to destroy."]}
    scan: []
