title: The first plan of a new environment
versions: {terraform: 1.15.5, aws: 6.46.0}
steps:
  - title: The data source is read before the cluster exists
    config: [bad]
    run: plan
    expect: {fails: true, output: ["reading EKS Cluster (shop): couldn't find resource"]}
    scan: [eks-data-source-before-cluster]
  - title: "The fix: with the module's outputs, the plan succeeds"
    config: [good]
    run: plan
    expect:
      actions: {"module.eks.aws_eks_cluster.this[0]": create, kubernetes_namespace_v1.shop: create}
    scan: []
