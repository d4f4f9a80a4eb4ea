title: Getting out of a left-over deposed attachment
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  retag:
    - {old: 'Owner = "platform"', new: 'Owner = "payments"'}
steps:
  - title: Create the role and the node group
    config: [bad]
    run: apply -auto-approve
  - &interrupt
    title: An apply stops between attach and detach (the lab refuses the detach)
    config: [bad, retag]
    mock: {refuse: DetachRolePolicy}
    run: apply -auto-approve
    expect:
      fails: true
      output: [refused by the lab]
      policies: &all
        shop-node: [AmazonEC2ContainerRegistryReadOnly, AmazonEKSWorkerNodePolicy, AmazonEKS_CNI_Policy]
  - title: With the code fixed, the plan still destroys three deposed objects
    config: [good, retag]
    run: plan
    expect:
      output: ["Plan: 0 to add, 0 to change, 3 to destroy."]
      actions: {"aws_iam_role_policy_attachment.node[*] (deposed)": delete}
    scan: [iam-attachment-create-before-destroy]
  - title: "Wrong way out: applying that plan detaches the live policies"
    run: apply tfplan
    expect:
      policy_calls: {shop-node *: [DetachRolePolicy]}
      policies: {shop-node: []}
  - title: Apply again to restore them
    run: apply -auto-approve
    expect: {policies: *all}
  - <<: *interrupt
    title: Interrupt another apply in the same way
    config: [bad]
  - title: "Right way out: fix the code, then forget the attachments, deposed objects included"
    config: [good]
    run: state rm aws_iam_role_policy_attachment.node
    expect:
      output: [Successfully removed 3 resource instance(s).]
      policy_calls: {shop-node *: []}
      policies: *all
  - title: The plan only creates
    run: plan
    expect:
      output: ["Plan: 3 to add, 0 to change, 0 to destroy."]
    scan: []
  - title: The apply attaches what is already attached, and detaches nothing
    run: apply tfplan
    expect:
      policy_calls: {shop-node *: [AttachRolePolicy]}
      policies: *all
  - title: Nothing is left over
    run: plan
    expect: {output: [No changes.]}
    scan: []
