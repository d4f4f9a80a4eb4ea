title: A tag on the VPC strips the cluster's and the nodes' roles
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  retag:
    - {file: network.tf, old: 'Team = "platform"', new: 'Team = "payments"'}
steps:
  - title: Create the cluster
    config: [bad]
    run: apply -auto-approve
    expect:
      policies: &all
        shop-cluster-*: [AmazonEKSClusterPolicy, AmazonEKSVPCResourceController, shop-cluster-*, shop-cluster-ClusterEncryption*]
        general-eks-node-group-*: [AmazonEC2ContainerRegistryReadOnly, AmazonEKSWorkerNodePolicy, AmazonEKS_CNI_Policy]
  - title: With nothing pending, the plan is empty and the fault is hidden
    run: plan
    expect: {output: [No changes.]}
    scan: []
  - title: Change a tag on the VPC, which the depends_on does not even name
    config: [bad, retag]
    run: plan
    expect:
      actions:
        aws_vpc.main: update
        aws_route_table_association.private[*]: no-op
        module.eks.data.aws_partition.current[0]: read
        "*.aws_iam_role_policy_attachment.this[*]": +/-
        module.eks.aws_eks_access_entry.this["cluster_creator"]: -/+
    scan: [module-depends-on-cascade, iam-attachment-create-before-destroy]
  - title: The apply succeeds, and both roles lose their AWS policies
    run: apply tfplan
    expect:
      output: [Apply complete!]
      policy_calls: {"* Amazon*": [AttachRolePolicy, DetachRolePolicy]}
      policies:
        shop-cluster-*: [shop-cluster-*, shop-cluster-ClusterEncryption*]
        general-eks-node-group-*: []
  - title: "Recovery: apply the fix, and the policies come back"
    config: [good, retag]
    run: apply -auto-approve
    expect:
      policy_calls: {"* Amazon*": [AttachRolePolicy]}
      policies: *all
  - title: "The fix: changing the tag again changes only the VPC"
    config: [good]
    run: plan
    expect:
      output: ["Plan: 0 to add, 1 to change, 0 to destroy."]
      actions: {aws_vpc.main: update}
    scan: []
