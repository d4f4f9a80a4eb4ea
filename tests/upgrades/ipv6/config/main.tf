module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "20.37.2"

  cluster_name    = "gateway"
  cluster_version = "1.32"

  cluster_ip_family = "ipv6"

  vpc_id     = local.vpc_id
  subnet_ids = local.subnet_ids

  create_cni_ipv6_iam_policy               = true
  enable_cluster_creator_admin_permissions = true

  eks_managed_node_group_defaults = { ami_type = "AL2023_ARM_64_STANDARD" }

  eks_managed_node_groups = {
    proxies = {
      instance_types = ["c7g.large"]
    }
  }
}
