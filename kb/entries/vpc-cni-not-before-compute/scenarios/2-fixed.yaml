title: With before_compute the CNI comes first
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  quick:
    - old: enable_cluster_creator_admin_permissions = true
      new: |-
        enable_cluster_creator_admin_permissions = true
          encryption_config = null
          enable_irsa = false
          dataplane_wait_duration = "5s"
steps:
  - title: The CNI is started before the node group
    config: [good, quick]
    run: apply -auto-approve
    show: [aws_eks_node_group, vpc-cni]
    expect:
      output: ['aws_eks_addon.before_compute["vpc-cni"]: Creating', "aws_eks_node_group.this[0]: Creating"]
