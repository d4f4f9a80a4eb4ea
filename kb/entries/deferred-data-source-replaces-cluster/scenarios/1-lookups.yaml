title: Two harmless edits replace the cluster and the node group
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  describe-role:
    - {file: iam.tf, old: 'name = "shop-cluster"', new: "name        = \"shop-cluster\"\n  description = \"Control plane\""}
  retag-vpc:
    - {file: network.tf, old: 'Team = "platform"', new: 'Team = "payments"'}
  retag-subnets:
    - {file: network.tf, old: 'Tier = "private"', new: 'Tier = "private", Team = "platform"'}
  more-depends-on:
    - {old: "name = aws_iam_role.cluster.name", new: "name       = \"shop-cluster\"\n  depends_on = [aws_iam_role.cluster]"}
  through-a-local:
    - {old: "name = aws_iam_role.cluster.name", new: "name = local.role_name"}
    - new: "locals {\n  role_name = aws_iam_role.cluster.name\n}\n"
steps:
  - title: Create the cluster
    config: [bad]
    run: apply -auto-approve
  - title: Give the role a description, and the cluster is replaced
    config: [bad, describe-role]
    run: plan
    expect: &cluster-replaced
      output: ["role_arn*(known after apply) # forces replacement"]
      actions:
        aws_iam_role.cluster: update
        data.aws_iam_role.cluster: read
        module.eks.aws_eks_cluster.this[0]: +/-
    scan: [deferred-data-source-replaces-cluster]
  - title: Tag the subnets instead, and the node group is replaced
    config: [bad, retag-subnets]
    run: plan
    expect:
      actions:
        data.aws_subnets.private: read
        module.eks.aws_eks_cluster.this[0]: update
        "*.aws_eks_node_group.this[0]": +/-
    scan: [deferred-data-source-replaces-cluster]
  - title: A lookup's own depends_on is not transitive, so a tag on the VPC behind the subnets is harmless
    config: [bad, retag-vpc]
    run: plan
    expect:
      output: ["Plan: 0 to add, 1 to change, 0 to destroy."]
    scan: []
  - title: "Wrong fix: a literal name with depends_on is deferred just the same"
    config: [bad, describe-role, more-depends-on]
    run: plan
    expect: *cluster-replaced
    scan: [deferred-data-source-replaces-cluster]
  - title: The same reference through a local is not deferred
    config: [bad, describe-role, through-a-local]
    run: plan
    expect:
      output: ["Plan: 0 to add, 1 to change, 0 to destroy."]
    scan: []
  - title: "The fix: both edits together change only the role and the subnets"
    config: [good, describe-role, retag-subnets]
    run: plan
    expect:
      output: ["Plan: 0 to add, 3 to change, 0 to destroy."]
      actions: {aws_iam_role.cluster: update, "aws_subnet.private[*]": update}
    scan: []
