title: A node group with a name of 27 characters
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  top-level-switch:
    - {old: "  eks_managed_node_groups", new: "  iam_role_use_name_prefix = false\n\n  eks_managed_node_groups"}
steps:
  - title: The plan fails
    config: [bad]
    run: plan
    expect: &too-long
      fails: true
      output: ["expected length of name_prefix to be in the range (1 - 38)"]
    scan: [name-prefix-too-long]
  - title: "Wrong fix: the top-level switch does not reach the group"
    config: [bad, top-level-switch]
    run: plan
    expect: *too-long
    scan: [name-prefix-too-long]
  - title: "The fix: a shorter name for the role"
    config: [good]
    run: plan
    expect:
      output: ['name_prefix *= "production-checkout-"']
    scan: []
