title: An association is planned without the agent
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
  - title: The plan has the association, and no agent
    config: [bad, quick]
    run: plan
    keep:
      aws_eks_pod_identity_association.checkout: [namespace, service_account]
      module.eks.aws_eks_addon.*: [addon_name]
    expect:
      actions: {aws_eks_pod_identity_association.checkout: create}
    scan: [pod-identity-agent-missing (json)]
  - title: Terraform and the mock accept it
    run: apply tfplan
  - title: "The fix: the agent is created ahead of the nodes"
    config: [good, quick]
    run: plan
    expect:
      actions: {'module.eks.aws_eks_addon.before_compute["eks-pod-identity-agent"]': create}
    scan: []
