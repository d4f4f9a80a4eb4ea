title: Before 21.7.0 no rule admits the metrics-server add-on's port
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  upgrade:
    - {old: '"21.6.1"', new: '"21.7.0"'}
steps:
  - title: On 21.6.1 the plan has the add-on, and no rule for port 10251
    config: [bad, scenarios/metrics-server]
    run: plan
    keep:
      module.eks.aws_eks_addon.this["metrics-server"]: [addon_name]
      module.eks.aws_security_group_rule.node["*_webhook"]: ["*_port"]
    expect:
      actions: {'module.eks.aws_eks_addon.this["metrics-server"]': create}
    scan: []
  - title: 21.7.0 has the rule
    config: [bad, scenarios/metrics-server, upgrade]
    run: plan
    keep:
      module.eks.aws_security_group_rule.node["ingress_cluster_10251_webhook"]: ["*_port"]
    expect:
      actions: {'module.eks.aws_security_group_rule.node["ingress_cluster_10251_webhook"]': create}
    scan: []
