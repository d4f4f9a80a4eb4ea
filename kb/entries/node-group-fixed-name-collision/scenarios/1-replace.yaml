title: Replacing a group that has a fixed name
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  bigger:
    - {old: m6i.large, new: m6i.xlarge}
steps:
  - title: Create the group
    config: [bad]
    run: apply -auto-approve
  - title: A new instance type plans a second group under the same name, before the first is deleted
    config: [bad, bigger]
    run: plan
    keep:
      module.workers.aws_eks_node_group.this[0]: [node_group_name*]
    expect:
      actions:
        module.workers.aws_eks_node_group.this[0]: +/-
    scan: [node-group-fixed-name-collision]
  - title: "The fix: with the prefix, the new group gets a name of its own"
    config: [good, bigger]
    run: plan
    keep:
      module.workers.aws_eks_node_group.this[0]: [node_group_name*]
    expect:
      output: ['node_group_name_prefix*"workers-"']
      actions:
        module.workers.aws_eks_node_group.this[0]: +/-
    scan: [node-group-replaced-by-input]
