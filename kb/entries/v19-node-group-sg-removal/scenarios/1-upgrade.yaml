title: A self-managed group goes from 18.31.2 to 19.21.0
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  # The mock runs no instances, so the Auto Scaling group is left out.
  group-only:
    - {old: "    general = {", new: "    general = {\n      create_autoscaling_group = false"}
  release-19:
    - {old: 18.31.2, new: 19.21.0}
steps:
  - title: Create the group's launch template and security group with 18.31.2
    config: [bad, group-only]
    run: apply -auto-approve
  - title: The upgrade deletes the group's security group
    config: [bad, group-only, release-19]
    run: plan
    expect:
      actions: {'*["general"].aws_security_group.this[0]': delete}
    scan: [v19-node-group-sg-removal, policy-attachment-rekeyed, private-endpoint-unreachable]
