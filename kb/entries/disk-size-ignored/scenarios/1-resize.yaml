title: Doubling disk_size changes nothing
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  double:
    - {old: "disk_size = 100", new: "disk_size = 200"}
steps:
  - title: Create a group with disk_size = 100
    config: [bad]
    run: apply -auto-approve
  - title: Raise it to 200, and the plan is empty
    config: [bad, double]
    run: plan
    expect: {output: [No changes.]}
    scan: [disk-size-ignored (json)]
  - title: "The fix: the launch template gets its first disk, and the group is updated in place"
    config: [good]
    run: plan
    expect:
      output: [+ block_device_mappings, volume_size*= 100]
      actions:
        module.workers.aws_launch_template.this[0]: update
        module.workers.aws_eks_node_group.this[0]: update
    scan: []
