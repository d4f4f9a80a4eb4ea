title: Terraform passes system:masters on to EKS
versions: {terraform: 1.15.5, aws: 5.100.0}
steps:
  - title: The plan succeeds. Only real EKS refuses the group
    config: [bad]
    run: plan
    keep:
      module.eks.aws_eks_access_entry.*: [principal_arn, kubernetes_groups]
    expect:
      actions: {'module.eks.aws_eks_access_entry.this["platform"]': create}
    scan: [access-entry-system-group]
