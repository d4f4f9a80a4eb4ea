title: A node group that must wait for the CNI add-on
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  tune-cni:
    - {old: 'WARM_PREFIX_TARGET = "1"', new: 'WARM_PREFIX_TARGET = "2"'}
  resize:
    - {old: "max_size               = 4", new: "max_size               = 6"}
  upgrade:
    - old: "node-group\"\n  version = \"19.21.0\"\n"
      new: "node-group\"\n  version = \"20.8.3\"\n\n  cluster_service_cidr = \"172.20.0.0/16\"\n"
steps:
  - title: The first plan fails
    config: [bad]
    run: plan
    expect: &invalid-for-each
      fails: true
      output: ["Error: Invalid for_each argument", local.iam_role_policy_prefix]
    scan: [depends-on-unknown-for-each]
  - title: "The fix: with a reference, the node group waits for a slow add-on"
    config: [good]
    mock: {addon_seconds: 20}
    run: apply -auto-approve
    show: &both [aws_eks_addon, aws_eks_node_group]
    expect:
      output: ["aws_eks_addon.vpc_cni: Creation complete", "aws_eks_node_group.this[0]: Creating..."]
  - title: Later, a change to both is two updates in place
    config: [good, tune-cni, resize]
    run: plan
    expect:
      output: ["Plan: 0 to add, 2 to change, 0 to destroy."]
    scan: []
  - title: The node group waits for the add-on again
    mock: {addon_seconds: 20}
    run: apply tfplan
    show: *both
    expect:
      output: ["aws_eks_addon.vpc_cni: Modifications complete", "aws_eks_node_group.this[0]: Modifying..."]
  - title: depends_on added to a running cluster looks harmless
    config: [bad, tune-cni, resize]
    run: plan
    expect: {output: [No changes.]}
    scan: []
  - title: It fails the next plan that changes the add-on
    config: [bad, resize]
    run: plan
    expect: *invalid-for-each
    scan: [depends-on-unknown-for-each]
  - title: "Wrong fix: on 20.8.3 the same plan works, and replaces the node role's attachments"
    config: [bad, resize, upgrade]
    run: plan
    expect:
      actions: {'module.workers.aws_iam_role_policy_attachment.this["AmazonEKSWorkerNodePolicy"]': +/-}
    scan: [module-depends-on-cascade, iam-attachment-create-before-destroy]
