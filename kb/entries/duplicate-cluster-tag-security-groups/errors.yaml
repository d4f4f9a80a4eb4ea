- when:
    text: exactly one securityGroup tagged with | Multiple tagged security groups found
  unless:
    text: "got: []"
  confidence: possible
  priority: 1
  message: Load balancers cannot be kept in step with a node that has both the primary and the node security group, since each carries the cluster's tag.
  fix: Remove attach_cluster_primary_security_group, or set create_node_security_group = false.
  check: Look at the instance behind the error. If it has a karpenter.sh tag, Karpenter chose its security groups; otherwise a launch template did.
