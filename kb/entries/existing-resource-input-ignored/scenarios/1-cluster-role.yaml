title: A role from the security team is passed to a new cluster
versions: {terraform: 1.15.5, aws: 5.100.0}
steps:
  - title: The module creates a role of its own and uses that
    config: [bad]
    run: plan
    keep:
      module.eks.aws_eks_cluster.this[0]: [role_arn]
      module.eks.aws_iam_role.this[0]: [name_prefix]
    expect:
      output: ["+ role_arn *= (known after apply)"]
      actions: {"module.eks.aws_iam_role.this[0]": create}
    scan: [existing-resource-input-ignored (json)]
  - title: "The fix: the cluster gets the role that was passed"
    config: [good]
    run: plan
    keep:
      module.eks.aws_eks_cluster.this[0]: [role_arn]
    expect:
      output: ['+ role_arn *= "arn:aws:iam::123456789012:role/platform/eks-control-plane"']
    scan: []
