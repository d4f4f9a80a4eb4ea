title: A tag on the role strips its policies
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  retag:
    - {old: 'Owner = "platform"', new: 'Owner = "payments"'}
  opt-out:
    - old: "  policy_arn = each.value.arn\n"
      new: "  policy_arn = each.value.arn\n\n  lifecycle {\n    create_before_destroy = false\n  }\n"
steps:
  - title: Create the role and the node group
    config: [bad]
    run: apply -auto-approve
    expect:
      policies: &all
        shop-node: [AmazonEC2ContainerRegistryReadOnly, AmazonEKSWorkerNodePolicy, AmazonEKS_CNI_Policy]
  - title: Change a tag on the role, and every attachment is replaced, creating first
    config: [bad, retag]
    run: plan
    expect:
      actions: {aws_iam_role.node: update, "aws_iam_role_policy_attachment.node[*]": +/-}
    scan: [iam-attachment-create-before-destroy]
  - title: The apply succeeds, and the role has no policies
    run: apply tfplan
    show: [aws_iam_role_policy_attachment]
    expect:
      output: [Apply complete!]
      policy_calls: {shop-node *: [AttachRolePolicy, DetachRolePolicy]}
      policies: {shop-node: []}
  - title: "Recovery: the next plan finds the attachments missing"
    run: plan
    expect:
      actions: {"aws_iam_role_policy_attachment.node[*]": create}
    scan: []
  - title: Applying it brings the policies back
    run: apply tfplan
    expect: {policies: *all}
  - title: "Wrong fix: create_before_destroy = false is overruled when the tag changes again"
    config: [bad, opt-out]
    run: plan
    expect:
      actions: {"aws_iam_role_policy_attachment.node[*]": +/-}
    scan: [iam-attachment-create-before-destroy]
  - title: "The fix: the same tag change touches only the role"
    config: [good]
    run: plan
    expect:
      output: ["Plan: 0 to add, 1 to change, 0 to destroy."]
    scan: []
  - title: The policies stay
    run: apply tfplan
    expect:
      policy_calls: {shop-node *: []}
      policies: *all
  - title: Even with the fix, -replace on an attachment sets the trap off
    run: plan -replace='aws_iam_role_policy_attachment.node["AmazonEKS_CNI_Policy"]'
    expect:
      actions: {'aws_iam_role_policy_attachment.node["AmazonEKS_CNI_Policy"]': +/-}
    scan: [iam-attachment-create-before-destroy]
  - title: That policy is gone
    run: apply tfplan
    expect:
      policies: {shop-node: [AmazonEC2ContainerRegistryReadOnly, AmazonEKSWorkerNodePolicy]}
