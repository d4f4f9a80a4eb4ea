module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "20.31.6"

  cluster_name    = "intranet"
  cluster_version = "1.29"
  vpc_id          = local.vpc_id
  subnet_ids      = local.subnet_ids

  enable_cluster_creator_admin_permissions = true

  eks_managed_node_groups = {
    apps = {
      instance_types          = ["m5.large"]
      pre_bootstrap_user_data = "yum install -y amazon-efs-utils\n"
    }

    plain = {
      use_custom_launch_template = false
      disk_size                  = 50
    }

    # With an image of its own, EKS gives this group the type CUSTOM.
    hardened = {
      ami_id                     = "ami-05d1c0ffee0000001"
      enable_bootstrap_user_data = true
      bootstrap_extra_args       = "--kubelet-extra-args '--max-pods=58'"
    }
  }
}
