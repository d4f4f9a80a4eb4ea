module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "~> 20.24.0"

  cluster_name    = var.name
  cluster_version = var.kubernetes_version
  vpc_id          = var.vpc_id
  subnet_ids      = var.subnet_ids

  enable_cluster_creator_admin_permissions = true

  cluster_addons = var.addons

  eks_managed_node_group_defaults = {
    ami_type       = "AL2023_x86_64_STANDARD"
    instance_types = ["m6i.large"]

    iam_role_additional_policies = {
      logs = "arn:aws:iam::aws:policy/CloudWatchAgentServerPolicy"
    }
  }

  eks_managed_node_groups = var.node_groups

  tags = { Cluster = var.name }
}

output "endpoint" {
  value = module.eks.cluster_endpoint
}
