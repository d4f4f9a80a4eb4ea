title: Release 21.0.2 drops a managed group's ami_type
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  # The mock has no Bottlerocket releases to look up.
  no-lookup:
    - {old: "    general = {\n", new: "    general = {\n      use_latest_ami_release_version = false\n"}
steps:
  - title: The group is planned with no AMI type
    config: [bad, no-lookup]
    run: plan
    keep:
      '*.aws_eks_node_group.this[0]': [ami_type, instance_types]
    expect:
      output: ["+ ami_type *= (known after apply)"]
    scan: [ami-architecture-mismatch (json)]
  - title: "The fix: 21.19.0 passes it on"
    config: [good, no-lookup]
    run: plan
    keep:
      '*.aws_eks_node_group.this[0]': [ami_type, instance_types]
    expect:
      output: ['+ ami_type *= "BOTTLEROCKET_ARM_64"']
    scan: []
