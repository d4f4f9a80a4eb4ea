title: Renaming a key detaches the policy
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  small:
    - {old: "module \"eks\" {", new: "module \"eks\" {\n  dataplane_wait_duration = \"1s\"\n  cluster_encryption_config = {}"}
  old-key:
    - {old: "ssm =", new: "extra ="}
steps:
  - title: Create the cluster with the old key
    config: [bad, small, old-key]
    run: apply -auto-approve
  - title: "The fix: with a moved block, nothing is attached or detached"
    config: [good, small]
    run: plan
    expect:
      output: [has moved to, "Plan: 0 to add, 0 to change, 0 to destroy."]
    scan: []
  - title: Without it, one attachment is both created and destroyed
    config: [bad, small]
    run: plan
    expect:
      actions: {'*.additional["extra"]': delete, '*.additional["ssm"]': create}
    scan: [policy-attachment-rekeyed]
  - title: The two steps race. To make the detach come last, the lab holds it back
    run: apply tfplan
    mock: {refuse: DetachRolePolicy}
    expect: {fails: true, output: [DetachRolePolicy]}
  - title: The detach succeeds, and the role has lost a policy that the code still lists
    run: apply -auto-approve
    expect:
      output: [Apply complete!]
      policies:
        general-eks-node-group-*: [AmazonEC2ContainerRegistryReadOnly, AmazonEKSWorkerNodePolicy, AmazonEKS_CNI_Policy]
