title: A launch template with an image and no user data
versions: {terraform: 1.15.5, aws: 6.46.0}
steps:
  - title: The plan succeeds, with nothing that joins the nodes to the cluster
    config: [bad]
    run: plan
    expect:
      actions:
        module.workers.aws_launch_template.this[0]: create
    scan: [custom-ami-without-bootstrap (json)]
  - title: "The fix: the module writes the bootstrap"
    config: [good]
    run: plan
    expect:
      actions:
        module.workers.aws_launch_template.this[0]: create
    scan: []
