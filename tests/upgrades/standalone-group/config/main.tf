module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "20.2.1"

  cluster_name    = "analytics"
  cluster_version = "1.29"
  vpc_id          = local.vpc_id
  subnet_ids      = local.subnet_ids

  enable_cluster_creator_admin_permissions = true
}

module "notebooks" {
  source  = "terraform-aws-modules/eks/aws//modules/eks-managed-node-group"
  version = "20.2.1"

  name            = "notebooks"
  cluster_name    = module.eks.cluster_name
  cluster_version = module.eks.cluster_version
  subnet_ids      = local.subnet_ids

  cluster_primary_security_group_id = module.eks.cluster_primary_security_group_id
  vpc_security_group_ids            = [module.eks.node_security_group_id]

  ami_type       = "AL2_x86_64"
  instance_types = ["r5.xlarge"]

  taints = [{ key = "notebook", value = "true", effect = "NO_SCHEDULE" }]

  pre_bootstrap_user_data = "sysctl -w vm.swappiness=0\n"
}

output "notebook_role" {
  value = module.notebooks.iam_role_arn
}
