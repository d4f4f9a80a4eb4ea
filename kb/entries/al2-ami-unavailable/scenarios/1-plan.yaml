title: Terraform does not check the AMI type against the version
versions: {terraform: 1.15.5, aws: 5.100.0}
steps:
  - title: The plan for Amazon Linux 2 on 1.33 succeeds; only EKS refuses it
    config: [bad]
    run: plan
    keep:
      '*.aws_eks_node_group.this[0]': [ami_type, version]
    expect:
      actions:
        module.eks.module.eks_managed_node_group["general"].aws_eks_node_group.this[0]: create
    scan: [al2-ami-unavailable]
  - title: "The fix: the same group on AL2023"
    config: [good]
    run: plan
    keep:
      '*.aws_eks_node_group.this[0]': [ami_type, version]
    expect:
      actions:
        module.eks.module.eks_managed_node_group["general"].aws_eks_node_group.this[0]: create
    scan: []
