title: The CNI is removed while its nodes still run
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  quick:
    - old: enable_cluster_creator_admin_permissions = true
      new: |-
        enable_cluster_creator_admin_permissions = true
          cluster_encryption_config = {}
          enable_irsa = false
          dataplane_wait_duration = "1s"
steps:
  - title: Create the cluster
    config: [bad, quick]
    run: apply -auto-approve
  - title: The destroy plan deletes the CNI with preserve off
    run: plan -destroy
    expect:
      actions: {'module.eks.aws_eks_addon.this["vpc-cni"]': delete}
    scan: []
  - title: The CNI goes before the node group. The mock has no interfaces to leave behind
    run: apply tfplan
    show: [aws_eks_node_group, vpc-cni]
    expect:
      output: ['aws_eks_addon.this["vpc-cni"]: Destruction complete', "aws_eks_node_group.this[0]: Destroying"]
