module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "~> 19.21"

  cluster_name    = "render"
  cluster_version = "1.28"
  vpc_id          = local.vpc_id
  subnet_ids      = local.subnet_ids

  manage_aws_auth_configmap = true

  aws_auth_roles = [{
    rolearn  = module.karpenter.role_arn
    username = "system:node:{{EC2PrivateDNSName}}"
    groups   = ["system:bootstrappers", "system:nodes"]
  }]

  eks_managed_node_groups = {
    controllers = {
      ami_type       = "AL2_x86_64"
      instance_types = ["m5.large"]
    }
  }

  node_security_group_tags = { "karpenter.sh/discovery" = "render" }
}

module "karpenter" {
  source  = "terraform-aws-modules/eks/aws//modules/karpenter"
  version = "~> 19.21"

  cluster_name                    = module.eks.cluster_name
  irsa_oidc_provider_arn          = module.eks.oidc_provider_arn
  irsa_namespace_service_accounts = ["karpenter:karpenter"]

  iam_role_additional_policies = {
    ssm = "arn:aws:iam::aws:policy/AmazonSSMManagedInstanceCore"
  }
}

output "chart_values" {
  value = {
    role_arn         = module.karpenter.irsa_arn
    instance_profile = module.karpenter.instance_profile_name
    node_role        = module.karpenter.role_name
    queue            = module.karpenter.queue_name
  }
}
