- when:
    text: "upstream timed out (110*while connecting to upstream"
  confidence: possible
  message: The proxy could not connect to a pod. The module's node security group blocks ports below 1025 between nodes.
  fix: Add a rule with self = true for that port to node_security_group_additional_rules.
  check: See whether the upstream's port is below 1025, and whether requests fail only when the two pods are on different nodes.
