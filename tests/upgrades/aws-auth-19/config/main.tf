data "aws_caller_identity" "current" {}

data "aws_eks_cluster_auth" "this" {
  name = module.eks.cluster_name
}

provider "kubernetes" {
  host                   = module.eks.cluster_endpoint
  cluster_ca_certificate = base64decode(module.eks.cluster_certificate_authority_data)
  token                  = data.aws_eks_cluster_auth.this.token
}

locals {
  iam   = "arn:aws:iam::${data.aws_caller_identity.current.account_id}"
  teams = ["claims", "quotes"]
}

module "eks" {
  source  = "terraform-aws-modules/eks/aws"
  version = "19.5.1"

  cluster_name    = "insurance"
  cluster_version = "1.27"
  vpc_id          = local.vpc_id
  subnet_ids      = local.subnet_ids

  manage_aws_auth_configmap = true

  aws_auth_roles = [for team in local.teams : {
    rolearn  = "${local.iam}:role/${team}"
    username = "${team}:{{SessionName}}"
    groups   = [team]
  }]

  aws_auth_users    = [{ userarn = "${local.iam}:user/deploy", username = "deploy", groups = ["system:masters"] }]
  aws_auth_accounts = ["444455556666"]

  eks_managed_node_groups = {
    services = {
      instance_types = ["t3.large"]
    }
  }

  fargate_profiles = {
    reports = { selectors = [{ namespace = "reports" }] }
  }
}
