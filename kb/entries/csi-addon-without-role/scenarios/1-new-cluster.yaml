title: The driver is installed with no role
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
  - title: The plan creates the add-on, and no role or policy for it
    config: [bad, quick]
    run: plan
    keep:
      module.eks.aws_eks_addon.this["aws-ebs-csi-driver"]: ["*"]
    expect:
      actions: {'module.eks.aws_eks_addon.this["aws-ebs-csi-driver"]': create}
    scan: [csi-addon-without-role (json)]
  - title: Terraform and the mock accept it
    run: apply tfplan
  - title: "The fix: the add-on carries an association"
    config: [good, quick]
    run: plan
    expect:
      output: [pod_identity_association, ebs-csi-controller-sa]
    scan: []
