module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "19.16.0"

  cluster_name    = "telemetry"
  cluster_version = "1.28"
  vpc_id          = local.vpc_id
  subnet_ids      = local.subnet_ids

  # With no managed group, EKS does not create aws-auth.
  create_aws_auth_configmap = true
  manage_aws_auth_configmap = true

  self_managed_node_group_defaults = {
    instance_type = "m5.xlarge"

    autoscaling_group_tags = { "k8s.io/cluster-autoscaler/enabled" = "true" }
  }

  self_managed_node_groups = {
    collectors = {
      max_size             = 5
      bootstrap_extra_args = "--kubelet-extra-args '--node-labels=role=collector'"
    }

    edge = {
      platform = "bottlerocket"
      ami_id   = "ami-05d1c0ffee0000002"
    }
  }
}
