title: A new cluster is planned with no way in
versions: {terraform: 1.15.5, aws: 5.100.0}
steps:
  - title: The plan makes a cluster and a namespace, and no access entry
    config: [bad]
    run: plan
    keep:
      module.eks.aws_eks_cluster.this[0]: [access_config]
      kubernetes_namespace_v1.shop: [metadata]
    expect:
      output: [bootstrap_cluster_creator_admin_permissions = false]
      actions: {"module.eks.aws_eks_cluster.this[0]": create, kubernetes_namespace_v1.shop: create}
    scan: [no-cluster-admin-access (json)]
  - title: "The fix: a named role becomes administrator"
    config: [good]
    run: plan
    keep:
      module.eks.aws_eks_access_*: [principal_arn, access_scope]
    expect:
      actions:
        module.eks.aws_eks_access_entry.this["platform"]: create
        module.eks.aws_eks_access_policy_association.this["platform_admin"]: create
    scan: []
