"""Repositories of any size, grown from an entry's example."""

from pathlib import Path

from kb import catalogue

Files = dict[str, str]
FINDING = "module-depends-on-cascade"


def write(folder: Path, files: Files) -> Path:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def one_file_root() -> str:
    return "\n".join(catalogue.get(FINDING).example("bad").values())


def many_roots(count: int) -> Files:
    example = catalogue.get(FINDING).example("bad")
    return {f"root-{n}/{name}": text for n in range(count) for name, text in example.items()}


def many_files(count: int) -> Files:
    """In one root."""
    return {"main.tf": one_file_root()} | {f"service-{n}.tf": _service(n) for n in range(count)}


def many_resources(count: int) -> Files:
    """In one file, with a node group and a cluster for every few."""
    parts = [one_file_root(), *map(_service, range(count))]
    parts += (_GROUP.replace("NUMBER", str(n)) for n in range(count // 5))
    parts += (_cluster(f"other_{n}", f'"other-{n}"') for n in range(count // 20))
    return {"main.tf": "\n".join(parts)}


def deep_modules(depth: int) -> Files:
    """The cluster's name comes down through every level, and its `depends_on` stands at the top."""
    files = {"main.tf": _VPC + _call(0, '"shop"', "./", "depends_on = [aws_vpc.main]")}
    for level in range(depth):
        inner = _call(level + 1, "local.name", "../") if level + 1 < depth else _cluster("eks", "local.name")
        passing = 'variable "name" {}\nlocals {\n  name = lower(var.name)\n}\n'
        files[f"level-{level}/main.tf"] = passing + inner + "".join(map(_service, range(3)))
    return files


def _call(level: int, name: str, folder: str, more: str = "") -> str:
    return f'module "inner" {{\n  source = "{folder}level-{level}"\n  name = {name}\n  {more}\n}}\n'


def _cluster(label: str, name: str) -> str:
    return _CLUSTER.replace("LABEL", label).replace("NAME", name)


def _service(number: int) -> str:
    return _SERVICE.replace("NUMBER", str(number))


_VPC = 'resource "aws_vpc" "main" {}\n'
_CLUSTER = """
module "LABEL" {
  source  = "terraform-aws-modules/eks/aws"
  version = "20.37.2"

  cluster_name    = NAME
  cluster_version = "1.33"

  eks_managed_node_groups = { general = { ami_type = "AL2023_x86_64_STANDARD" } }
}
"""
_GROUP = """
module "group_NUMBER" {
  source  = "terraform-aws-modules/eks/aws//modules/eks-managed-node-group"
  version = "20.37.2"

  name         = local.service_NUMBER.name
  cluster_name = module.eks.cluster_name
}
"""
_SERVICE = """
locals {
  service_NUMBER = { name = "service-NUMBER", ports = [for n in range(3) : 8080 + n] }
}

resource "aws_iam_role" "service_NUMBER" {
  name = local.service_NUMBER.name
  assume_role_policy = jsonencode({
    Statement = [{ Action = "sts:AssumeRole", Principal = { Service = "pods.eks.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy_attachment" "service_NUMBER" {
  role       = aws_iam_role.service_NUMBER.name
  policy_arn = "arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess"
}

resource "aws_security_group_rule" "service_NUMBER" {
  type              = "ingress"
  protocol          = "tcp"
  from_port         = local.service_NUMBER.ports[0] + NUMBER
  to_port           = local.service_NUMBER.ports[0] + NUMBER
  cidr_blocks       = ["10.0.0.0/8"]
  security_group_id = module.eks.node_security_group_id
}

resource "kubernetes_service_account" "service_NUMBER" {
  metadata {
    name        = local.service_NUMBER.name
    annotations = { "eks.amazonaws.com/role-arn" = aws_iam_role.service_NUMBER.arn }
  }
}
"""
