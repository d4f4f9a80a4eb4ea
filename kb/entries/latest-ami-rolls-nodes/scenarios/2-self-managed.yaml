title: A new image refreshes a self-managed group
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  pin:
    - {old: "  instance_type", new: "  ami_id = \"ami-0aaaaaaaaaaaaaaaa\"\n  instance_type"}
steps:
  - title: Create a group with no ami_id
    config: [bad, scenarios/self-managed]
    run: apply -auto-approve
    mock: {newest_image: ami-0aaaaaaaaaaaaaaaa}
  - title: A newer image comes out, and the same code moves the group to it
    run: plan
    mock: {newest_image: ami-0bbbbbbbbbbbbbbbb}
    expect:
      output: ['"ami-0aaaaaaaaaaaaaaaa" -> ']
      actions: {"module.workers.aws_autoscaling_group.this[0]": update}
    scan: [latest-ami-rolls-nodes (json)]
  - title: "The fix: with ami_id, the group stays"
    config: [bad, scenarios/self-managed, pin]
    run: plan
    mock: {newest_image: ami-0bbbbbbbbbbbbbbbb}
    expect:
      actions: {"module.workers.aws_launch_template.this[0]": no-op}
    scan: []
