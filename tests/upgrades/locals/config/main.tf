variable "pools" {
  type = map(object({
    instance_types = list(string)
    ami_type       = optional(string, "AL2_x86_64")
    spot           = optional(bool, false)
    dedicated      = optional(bool, false)
  }))

  default = {
    ingest = { instance_types = ["c6i.xlarge"], spot = true }
    index  = { instance_types = ["r7g.xlarge"], ami_type = "AL2_ARM_64", dedicated = true }
  }
}

locals {
  common = {
    min_size = 1
    max_size = 8

    block_device_mappings = [{
      device_name = "/dev/xvda"
      ebs         = { volume_size = 100, volume_type = "gp3" }
    }]
  }

  pools = { for name, pool in var.pools : name => merge(local.common, {
    ami_type       = pool.ami_type
    instance_types = pool.instance_types
    capacity_type  = pool.spot ? "SPOT" : "ON_DEMAND"
    labels         = { pool = name }
    taints         = pool.dedicated ? [{ key = "pool", value = name, effect = "NO_SCHEDULE" }] : []
  }) }

  # One group for each zone, so that a volume always finds a node.
  zonal = { for index, subnet in local.subnet_ids : "storage-${index}" => {
    ami_type          = "BOTTLEROCKET_x86_64"
    platform          = "bottlerocket"
    subnet_ids        = [subnet]
    enable_monitoring = false

    bootstrap_extra_args = <<-TOML
      [settings.kernel.sysctl]
      "vm.max_map_count" = "262144"
    TOML
  } }
}

module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "20.8.5"

  cluster_name    = "search"
  cluster_version = "1.29"
  vpc_id          = local.vpc_id
  subnet_ids      = local.subnet_ids

  enable_cluster_creator_admin_permissions = true

  eks_managed_node_group_defaults = {
    instance_types = ["i4i.large"]

    metadata_options = {
      http_endpoint = "enabled"
      http_tokens   = "required"
    }
  }

  eks_managed_node_groups = merge(local.pools, local.zonal)
}

output "node_roles" {
  value = { for name, group in module.eks.eks_managed_node_groups : name => group.iam_role_arn }
}
