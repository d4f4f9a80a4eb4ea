- when:
    text: [cluster_service_cidr, is required when]
  confidence: certain
  message: A node group submodule is called without the cluster's service CIDR.
  fix: Pass the cluster's cluster_service_cidr output. It is not the VPC's CIDR.
