module "cluster" {
  source = "./modules/cluster"

  name       = "ledger"
  vpc_id     = local.vpc_id
  subnet_ids = local.subnet_ids

  node_groups = {
    general = {
      min_size = 2
      max_size = 6

      desired_size = 2
    }

    # Month-end closing only.
    closing = {
      instance_types = ["r6i.2xlarge"]
      min_size       = 0
      desired_size   = 0
      taints         = [{ key = "job", value = "closing", effect = "NO_SCHEDULE" }]
    }
  }
}

output "endpoint" {
  value = module.cluster.endpoint
}
