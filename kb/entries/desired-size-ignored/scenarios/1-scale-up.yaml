title: Scaling a group up from code
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  small:
    - {old: "min_size     = 3", new: "min_size     = 1"}
    - {old: "max_size     = 6", new: "max_size     = 2"}
  two-nodes:
    - {old: "desired_size = 1", new: "desired_size = 2"}
  known-name:
    - {old: "  ami_type", new: "  use_name_prefix = false\n  ami_type"}
steps:
  - title: Create a group of one node
    config: [bad, known-name, small]
    run: apply -auto-approve
  - title: Ask for two nodes, and the plan is empty
    config: [bad, known-name, small, two-nodes]
    run: plan
    expect: {output: [No changes.]}
    scan: []
  - title: Raise all three sizes, and the plan sends a minimum of 3 with a desired size of 1
    config: [good, known-name]
    run: plan
    expect:
      output: [min_size*1 -> 3]
    scan: [desired-size-ignored]
  - title: "The fix: scale the group through the EKS API first"
    aws:
      service: eks
      operation: UpdateNodegroupConfig
      parameters: {clusterName: shop, nodegroupName: workers, scalingConfig: {desiredSize: 3, maxSize: 6}}
  - title: The new minimum now fits the live size
    run: plan
    expect:
      output: [min_size*1 -> 3]
    scan: []
