- when:
    text: exactly one securityGroup tagged with | Multiple tagged security groups found
  unless:
    text: "got: []"
  confidence: possible
  message: If this is a Karpenter node, it got both the primary and the node security group because karpenter.sh/discovery is on both.
  fix: Move karpenter.sh/discovery from tags to node_security_group_tags, then replace the Karpenter nodes.
  check: Look at the instance behind the error. If it has a karpenter.sh tag, Karpenter chose its security groups; otherwise a launch template did.
