module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "20.37.2"

  cluster_name    = "batch"
  cluster_version = "1.33"
  vpc_id          = local.vpc_id
  subnet_ids      = local.subnet_ids

  enable_cluster_creator_admin_permissions = true

  cluster_addons = {
    eks-pod-identity-agent = {}
  }

  eks_managed_node_groups = {
    karpenter = {
      ami_type       = "BOTTLEROCKET_ARM_64"
      instance_types = ["m7g.large"]
      labels         = { "karpenter.sh/controller" = "true" }
    }
  }
}

module "karpenter" {
  source  = "terraform-aws-modules/eks/aws//modules/karpenter"
  version = "20.37.2"

  cluster_name          = module.eks.cluster_name
  enable_v1_permissions = true

  enable_pod_identity             = true
  create_pod_identity_association = true

  # The EC2NodeClass names this role.
  node_iam_role_use_name_prefix = false
  node_iam_role_name            = "batch-karpenter-node"

  iam_policy_statements = [{
    sid       = "UseTheVolumeKey"
    actions   = ["kms:CreateGrant"]
    resources = ["*"]

    conditions = [{ test = "Bool", variable = "kms:GrantIsForAWSResource", values = ["true"] }]
  }]
}

output "queue" {
  value = module.karpenter.queue_name
}
