title: The creator flag and a named entry share a role
versions: {terraform: 1.15.5, aws: 5.100.0}
steps:
  - title: Create the role platform
    config: [bad]
    aws: {service: iam, operation: CreateRole, parameters: {RoleName: platform, AssumeRolePolicyDocument: "{}"}}
  - title: The plan makes two entries for one role. Only real EKS refuses the second
    run: plan
    keep:
      module.eks.aws_eks_access_entry.*: [principal_arn]
    expect:
      output: ['this["cluster_creator"]', role/platform, 'this["platform"]', role/platform]
    scan: [access-entry-duplicate-principal (json)]
  - title: "The fix: one entry"
    config: [good]
    run: plan
    keep:
      module.eks.aws_eks_access_entry.*: [principal_arn]
    expect:
      actions: {'module.eks.aws_eks_access_entry.this["platform"]': create}
    scan: []
