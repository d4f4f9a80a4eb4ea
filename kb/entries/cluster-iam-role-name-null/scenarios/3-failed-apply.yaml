title: Recovering from an apply that replaced the role and failed on the cluster
versions: {terraform: 1.15.5, aws: 3.42.0}
edits:
  release-15-1:
    - {old: 'version = "15.2.0"', new: 'version = "15.1.0"'}
  import-old-role:
    # The name is generated, so the scenario looks it up where a user would paste it.
    - new: |
        data "aws_eks_cluster" "running" {
          name = "shop"
        }

        locals {
          old_role = basename(data.aws_eks_cluster.running.role_arn)
        }

        import {
          to = module.eks.aws_iam_role.cluster[0]
          id = local.old_role
        }
  old-name:
    - {old: "cluster_iam_role_name = null", new: "cluster_iam_role_name = local.old_role"}
steps:
  - title: Create the cluster with 15.1.0
    config: [bad, release-15-1]
    run: apply -auto-approve
  - title: The upgrade creates a new role, then stops (the lab refuses the new cluster)
    config: [bad]
    mock: {refuse: CreateCluster}
    run: apply -auto-approve
    expect:
      fails: true
      output: [error creating EKS Cluster]
      policy_calls: {shop2* shop-elb-*: [DetachRolePolicy]}
  - title: 'It is too late for "": the plan still replaces the cluster, and deletes its old role'
    config: [good]
    run: plan
    expect:
      actions: {"module.eks.aws_eks_cluster.this[0]": +/-, "module.eks.aws_iam_role.cluster[0] (deposed)": delete}
    scan: [cluster-iam-role-name-null]
  - title: Forget the role and the attachments that have deposed objects
    run: >-
      state rm module.eks.aws_iam_role.cluster
      module.eks.aws_iam_role_policy_attachment.cluster_AmazonEKSClusterPolicy
      module.eks.aws_iam_role_policy_attachment.cluster_AmazonEKSServicePolicy
      module.eks.aws_iam_role_policy_attachment.cluster_AmazonEKSVPCResourceControllerPolicy
  - title: Import the old role and pass its full name, and the cluster stays
    config: [bad, import-old-role, old-name]
    run: plan
    expect:
      output: [1 to import]
      actions: {"module.eks.aws_eks_cluster.this[0]": no-op}
    scan: []
  - title: The apply attaches to the old role, and detaches nothing from it
    run: apply tfplan
    expect:
      policy_calls: {shop2* AmazonEKSClusterPolicy: [AttachRolePolicy], shop2* shop-elb-*: [AttachRolePolicy]}
