title: The node role is created, and nothing lets it join
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  quick:
    - old: enable_cluster_creator_admin_permissions = true
      new: |-
        enable_cluster_creator_admin_permissions = true
          encryption_config = null
          enable_irsa = false
          dataplane_wait_duration = "1s"
steps:
  - title: The plan has the node role, but gives it neither to the cluster nor to an access entry
    config: [bad, quick]
    run: plan
    expect:
      actions: {"module.eks.aws_iam_role.eks_auto[0]": create}
    scan: []
  - title: Terraform and the mock accept it
    run: apply tfplan
  - title: "The fix: the role gets an EC2 entry and the node policy"
    config: [good, quick]
    run: plan
    expect:
      actions: {aws_eks_access_entry.auto_nodes: create, aws_eks_access_policy_association.auto_nodes: create}
    scan: []
