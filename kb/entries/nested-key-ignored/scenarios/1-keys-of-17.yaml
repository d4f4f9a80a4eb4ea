title: A node group keeps the key names of release 17
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  show-labels:
    - new: |
        output "labels" {
          value = jsonencode(module.eks.eks_managed_node_groups["general"].node_group_labels)
        }
steps:
  - title: The plan succeeds, with one node and no labels
    config: [bad, show-labels]
    run: plan
    keep:
      '*.aws_eks_node_group.this[0]': [scaling_config, labels]
    expect:
      output: [desired_size = 1, "max_size*= 3", 'labels = "null"']
    scan: [nested-key-ignored (json)]
  - title: "The fix: the sizes and the label arrive"
    config: [good, show-labels]
    run: plan
    keep:
      '*.aws_eks_node_group.this[0]': [scaling_config, labels]
    expect:
      output: [desired_size = 6, "max_size*= 12", "labels = jsonencode(", 'workload = "checkout"']
    scan: []
