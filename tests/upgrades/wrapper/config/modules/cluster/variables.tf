variable "name" {
  type = string
}

variable "kubernetes_version" {
  type    = string
  default = "1.31"
}

variable "vpc_id" {
  type = string
}

variable "subnet_ids" {
  type = list(string)
}

variable "node_groups" {
  description = "Passed to the EKS module as they are"
  type        = any
}

variable "addons" {
  type = any

  default = {
    coredns = {}
    vpc-cni = { most_recent = true, before_compute = true }
  }
}
