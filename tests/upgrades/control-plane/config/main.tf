resource "aws_kms_key" "secrets" {
  description = "Secrets of the clinic cluster"
}

module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "19.19.1"

  cluster_name              = "clinic"
  cluster_version           = "1.28"
  vpc_id                    = local.vpc_id
  subnet_ids                = local.subnet_ids
  cluster_service_ipv4_cidr = "10.100.0.0/16"
  cluster_enabled_log_types = ["audit"]
  cluster_timeouts          = { create = "40m" }
  cluster_tags              = { DataClass = "health" }

  create_kms_key = false

  cluster_encryption_config = {
    provider_key_arn = aws_kms_key.secrets.arn
    resources        = ["secrets"]
  }

  cluster_addons = {
    coredns    = { resolve_conflicts = "PRESERVE", configuration_values = jsonencode({ replicaCount = 3 }) }
    kube-proxy = { addon_version = "v1.28.2-eksbuild.2" }
    vpc-cni    = { most_recent = true, before_compute = true }
  }

  cluster_identity_providers = {
    staff = {
      client_id    = "kubernetes"
      issuer_url   = "https://login.example.com"
      groups_claim = "groups"
    }

    sts = { client_id = "sts.amazonaws.com" }
  }

  cluster_security_group_name = "clinic-api"

  cluster_security_group_additional_rules = {
    office = {
      description = "The office"
      type        = "ingress"
      protocol    = "tcp"
      from_port   = 443
      to_port     = 443
      cidr_blocks = ["192.0.2.0/24"]
    }

    to_nodes = {
      type                       = "egress"
      protocol                   = "tcp"
      from_port                  = 1025
      to_port                    = 65535
      source_node_security_group = true
    }
  }

  node_security_group_additional_rules = {
    webhook = {
      type                          = "ingress"
      protocol                      = "tcp"
      from_port                     = 15017
      to_port                       = 15017
      source_cluster_security_group = true
    }
  }
}

output "issuer" {
  value = module.eks.cluster_oidc_issuer_url
}
