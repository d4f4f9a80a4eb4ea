module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "20.20.0"

  cluster_name    = "media"
  cluster_version = "1.30"
  vpc_id          = local.vpc_id
  subnet_ids      = local.subnet_ids

  enable_cluster_creator_admin_permissions = true

  self_managed_node_groups = {
    # No ami_type: this release's default is Amazon Linux 2.
    workers = {
      instance_type           = "c6i.2xlarge"
      pre_bootstrap_user_data = "mkdir -p /var/cache/media\n"
    }

    transcode = {
      ami_type = "AL2023_x86_64_STANDARD"
      min_size = 0
      max_size = 10

      use_mixed_instances_policy = true

      mixed_instances_policy = {
        instances_distribution = {
          on_demand_percentage_above_base_capacity = 0
          spot_allocation_strategy                 = "capacity-optimized"
        }

        override = [{ instance_type = "c6i.4xlarge" }, { instance_type = "c5.4xlarge" }]
      }
    }
  }

  fargate_profile_defaults = {
    iam_role_additional_policies = {
      logs = "arn:aws:iam::aws:policy/CloudWatchAgentServerPolicy"
    }
  }

  fargate_profiles = {
    system = { selectors = [{ namespace = "kube-system", labels = { k8s-app = "kube-dns" } }] }

    thumbnails = {
      name       = "thumbs"
      selectors  = [{ namespace = "thumbnails-*" }]
      subnet_ids = [local.subnet_ids[0]]
    }
  }
}
