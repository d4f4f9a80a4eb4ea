title: Cosmetic edits to a running cluster
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  small:
    - old: "  enable_cluster_creator_admin_permissions = true\n"
      new: |2
          create_kms_key            = false
          cluster_encryption_config = {}
          enable_irsa               = false
          dataplane_wait_duration   = "1s"

          node_security_group_enable_recommended_rules = false
          enable_cluster_creator_admin_permissions     = true
  before:
    - {old: "  iam_role_name = \"shop-control-plane\"\n", new: ""}
  rename-call:
    - {old: 'module "eks"', new: 'module "cluster"'}
steps:
  - title: Create the cluster
    config: [bad, small, before]
    run: apply -auto-approve
  - title: Naming the role replaces it, and the cluster with it
    config: [bad, small]
    run: plan
    expect:
      output: ["aws_eks_cluster.this[0] must be replaced", "role_arn*# forces replacement"]
    scan: [cluster-replaced-by-input]
  - title: Renaming the module block deletes the cluster and creates another
    config: [bad, small, before, rename-call]
    run: plan
    expect:
      actions:
        module.eks.aws_eks_cluster.this[0]: delete
        module.cluster.aws_eks_cluster.this[0]: create
    scan: [cluster-replaced-by-input]
  - title: "The fix: a tag changes the role in place"
    config: [good, small]
    run: plan
    expect:
      actions:
        module.eks.aws_iam_role.this[0]: update
        module.eks.aws_eks_cluster.this[0]: no-op
    scan: []
