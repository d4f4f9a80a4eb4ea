title: On 20.8.5, a left-over platform gives an Amazon Linux group TOML
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  left-over:
    - {old: BOTTLEROCKET_x86_64, new: AL2023_x86_64_STANDARD}
    - old: 'pre_bootstrap_user_data = "echo ready"'
      new: "platform = \"bottlerocket\"\n  bootstrap_extra_args = \"[settings.kubernetes]\\nmax-pods = 110\""
steps:
  - title: The plan succeeds, with user data that Amazon Linux cannot read
    config: [scenarios/release-20, left-over]
    run: plan
    keep:
      module.workers.aws_launch_template.this[0]: [user_data]
      module.workers.aws_eks_node_group.this[0]: [ami_type]
    expect:
      actions:
        module.workers.aws_launch_template.this[0]: create
    scan: [user-data-wrong-os]
