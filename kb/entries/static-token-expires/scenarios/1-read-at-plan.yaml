title: The token is made while planning
versions: {terraform: 1.15.5, aws: 6.46.0}
steps:
  - title: The token is read before the cluster even exists
    config: [bad]
    run: plan
    show: [data.aws_eks_cluster_auth.this]
    expect:
      output: ["data.aws_eks_cluster_auth.this: Read complete"]
      actions: {"module.eks.aws_eks_cluster.this[0]": create}
    scan: []
