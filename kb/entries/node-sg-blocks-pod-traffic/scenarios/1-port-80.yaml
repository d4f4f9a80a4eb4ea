title: No rule admits port 80 between nodes
versions: {terraform: 1.15.5, aws: 6.46.0}
steps:
  - title: The plan has the Service, and only the built-in rules between nodes
    config: [bad]
    run: plan
    keep:
      kubernetes_service_v1.web: [spec]
      module.eks.aws_security_group_rule.node["ingress_nodes_ephemeral"]: ["*_port", self]
    expect:
      actions:
        kubernetes_service_v1.web: create
        module.eks.aws_security_group_rule.node["ingress_nodes_ephemeral"]: create
    scan: []
  - title: "The fix: the plan has a rule for it"
    config: [good]
    run: plan
    keep:
      module.eks.aws_security_group_rule.node["pod_http"]: ["*_port", self]
    expect:
      actions: {'module.eks.aws_security_group_rule.node["pod_http"]': create}
    scan: []
