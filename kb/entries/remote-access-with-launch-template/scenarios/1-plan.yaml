title: Terraform accepts remote_access beside a launch template
versions: {terraform: 1.15.5, aws: 6.46.0}
steps:
  - title: The plan succeeds; only EKS refuses the pair
    config: [bad]
    run: plan
    expect:
      actions:
        module.workers.aws_eks_node_group.this[0]: create
    scan: [remote-access-with-launch-template (json)]
  - title: "The fix: the key goes into the launch template"
    config: [good]
    run: plan
    expect:
      actions:
        module.workers.aws_eks_node_group.this[0]: create
    scan: []
