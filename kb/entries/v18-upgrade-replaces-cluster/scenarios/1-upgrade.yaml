title: A cluster created with 15.1.0 is upgraded to 18.31.2
versions: {terraform: 1.15.5, aws: 3.74.1}
edits:
  release-15:
    - {old: 18.31.2, new: 15.1.0}
    - {old: "  subnet_ids ", new: "  manage_aws_auth  = false\n  write_kubeconfig = false\n  subnets "}
  no-move:
    - new: ""
      old: |
        moved {
          from = module.eks.aws_iam_role.cluster[0]
          to   = module.eks.aws_iam_role.this[0]
        }
  keep-default-description:
    - {old: "  cluster_security_group_description = \"EKS cluster security group.\"\n", new: ""}
steps:
  - title: Create the cluster with 15.1.0
    config: [bad, no-move, release-15]
    run: apply -auto-approve
  - title: With only the rejected inputs changed, the cluster is replaced
    config: [bad, no-move]
    run: plan
    expect:
      actions:
        module.eks.aws_iam_role.cluster[0]: delete
        module.eks.aws_eks_cluster.this[0]: "+/-"
    scan: [v18-upgrade-replaces-cluster]
  - title: "Wrong fix: the role is moved but still renamed"
    config: [bad]
    run: plan
    expect:
      actions: {"module.eks.aws_eks_cluster.this[0]": "+/-"}
    scan: [v18-upgrade-replaces-cluster]
  - title: "Wrong fix: without the old description, the security group replaces the cluster"
    config: [good, keep-default-description]
    run: plan
    expect:
      actions: {"module.eks.aws_eks_cluster.this[0]": "+/-"}
    scan: [v18-upgrade-replaces-cluster, policy-attachment-rekeyed]
  - title: "The fix: the cluster, its role and its security group stay"
    config: [good]
    run: plan
    expect:
      actions:
        module.eks.aws_iam_role.this[0]: update
        module.eks.aws_security_group.cluster[0]: update
        module.eks.aws_eks_cluster.this[0]: update
    scan: [policy-attachment-rekeyed]
