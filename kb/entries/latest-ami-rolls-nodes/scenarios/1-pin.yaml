title: The newest release wins over the pin
versions: {terraform: 1.15.5, aws: 6.46.0}
steps:
  - title: Create a group on its pinned release, while the mock offers a newer one
    config: [good]
    run: apply -auto-approve
  - title: With the flag left at its default, the plan moves the group off its pin
    config: [bad]
    run: plan
    expect:
      output: ['"1.33.0-20241201" -> "1.33.0-20250101"']
      actions:
        module.workers.aws_eks_node_group.this[0]: update
    scan: [latest-ami-rolls-nodes]
  - title: "The fix: with the flag off, the pin holds"
    config: [good]
    run: plan
    expect: {output: [No changes.]}
    scan: []
