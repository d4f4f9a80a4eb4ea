title: On 20.8.5, a Bottlerocket group without platform gets a MIME document
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  toml:
    - old: 'pre_bootstrap_user_data = "echo ready"'
      new: "platform = \"bottlerocket\"\n  bootstrap_extra_args = \"settings.motd = 'ready'\""
steps:
  - title: The plan succeeds, with user data that Bottlerocket cannot read
    config: [scenarios/release-20]
    run: plan
    expect:
      actions:
        module.workers.aws_launch_template.this[0]: create
    scan: [user-data-wrong-os (json)]
  - title: "The fix: with platform set, the user data is TOML"
    config: [scenarios/release-20, toml]
    run: plan
    expect:
      actions:
        module.workers.aws_launch_template.this[0]: create
    scan: []
