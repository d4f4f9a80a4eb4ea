title: A call with no version takes the newest release
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  no-version:
    - {old: "  version = \">= 20.0\"\n", new: ""}
  names-of-21:
    - {old: cluster_name, new: name}
    - {old: cluster_version, new: kubernetes_version}
steps:
  - title: With the input names of 21 it plans, until the next major release
    config: [bad, no-version, names-of-21]
    run: plan
    keep:
      module.eks.aws_eks_cluster.this[0]: [version]
    expect:
      actions: {"module.eks.aws_eks_cluster.this[0]": create}
    scan: []
