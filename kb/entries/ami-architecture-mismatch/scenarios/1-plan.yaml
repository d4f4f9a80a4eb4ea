title: Terraform accepts Graviton instances with an x86 image
versions: {terraform: 1.15.5, aws: 6.46.0}
steps:
  - title: The plan succeeds; only EKS refuses the pair
    config: [bad]
    run: plan
    expect:
      actions:
        module.workers.aws_eks_node_group.this[0]: create
    scan: [ami-architecture-mismatch (json)]
  - title: "The fix: the Arm image"
    config: [good]
    run: plan
    expect:
      actions:
        module.workers.aws_eks_node_group.this[0]: create
    scan: []
