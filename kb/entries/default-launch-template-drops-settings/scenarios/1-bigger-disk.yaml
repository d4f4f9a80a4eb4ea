title: One group leaves the module's launch template to get a bigger disk
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  quick:
    - {old: "  enable_cluster_creator", new: "  dataplane_wait_duration = \"1s\"\n  enable_cluster_creator"}
  one-hop:
    - {old: "hop_limit = 2", new: "hop_limit = 1"}
  idiom-of-18:
    - {old: "use_custom_launch_template = false", new: "create_launch_template = false"}
steps:
  - title: Plan a cluster with one group on each kind of template
    config: [bad, quick]
    run: plan
    expect:
      actions:
        module.eks.module.eks_managed_node_group["general"].aws_launch_template.this[0]: create
    scan: []
  - title: Create it
    run: apply tfplan
  - title: Change the metadata options of the group on the default template, and the plan is empty
    config: [bad, quick, one-hop]
    run: plan
    expect: {output: [No changes.]}
    scan: []
  - title: The switch from release 18 does not even plan
    config: [bad, quick, idiom-of-18]
    run: plan
    expect: {fails: true, output: [cannot be shorter than 1 character]}
    scan: [default-launch-template-drops-settings]
  - title: "The fix: the group gets a launch template, and is replaced once"
    config: [good, quick]
    run: plan
    expect:
      actions:
        module.eks.module.eks_managed_node_group["builds"].aws_launch_template.this[0]: create
        module.eks.module.eks_managed_node_group["builds"].aws_eks_node_group.this[0]: +/-
    scan: [node-group-replaced-by-input]
