title: A group that has grown to eight nodes gets another instance type
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  small:
    - old: "  enable_cluster_creator_admin_permissions = true\n"
      new: |2
          create_kms_key            = false
          cluster_encryption_config = {}
          enable_irsa               = false
          dataplane_wait_duration   = "1s"

          node_security_group_enable_recommended_rules = false
          enable_cluster_creator_admin_permissions     = true
  before:
    - {old: '["m7i.large"]', new: '["m6i.large"]'}
  grown:
    - {old: "desired_size = 2", new: "desired_size = 8"}
  rename-key:
    - {old: "general = {", new: "default = {"}
steps:
  - title: Create the group with eight nodes, as an autoscaler would leave it
    config: [bad, small, before, grown]
    run: apply -auto-approve
  - title: The new instance type replaces the group with one of two nodes
    config: [bad, small]
    run: plan
    expect:
      output: ["instance_types *= [ # forces replacement", "desired_size = 8 -> 2"]
      actions: {"*.aws_eks_node_group.this[0]": +/-}
    scan: [node-group-replaced-by-input]
  - title: Renaming its key deletes it and creates another
    config: [bad, small, before, rename-key]
    run: plan
    expect:
      actions:
        '*["general"].aws_eks_node_group.this[0]': delete
        '*["default"].aws_eks_node_group.this[0]': create
    scan: [node-group-replaced-by-input]
  - title: "The fix: a second group starts beside the first"
    config: [good, small]
    run: plan
    expect:
      actions:
        '*["general"].aws_eks_node_group.this[0]': no-op
        '*["general-m7i"].aws_eks_node_group.this[0]': create
    scan: []
