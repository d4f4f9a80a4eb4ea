title: Two ways to keep the add-on inside the module
versions: {terraform: 1.15.5, aws: 5.100.0}
steps:
  - title: for_each on a wrapper that holds one cluster and its role
    config: [bad, scenarios/wrapper]
    run: apply -auto-approve
    show: ["ebs_csi_role*aws_iam_role.this", aws_eks_addon]
    expect:
      output:
        - '["blue"].module.ebs_csi_role.aws_iam_role.this[0]: Creation complete'
        - '["blue"].module.eks.aws_eks_addon.this["aws-ebs-csi-driver"]: Creating...'
  - title: With Pod Identity the role does not refer to the cluster, so there is no cycle
    config: [bad, scenarios/pod-identity]
    run: validate
