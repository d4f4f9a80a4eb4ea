title: A minor upgrade repeats your rule, and an edited CIDR list repeats itself
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  quick:
    - {old: "  enable_cluster_creator", new: "  create_kms_key = false\n  encryption_config = null\n  enable_irsa = false\n  dataplane_wait_duration = \"1s\"\n  enable_cluster_creator"}
  on-21-6:
    - {old: '"21.19.0"', new: '"21.6.1"'}
  vpn:
    - old: "  addons = {"
      new: |2-
          security_group_additional_rules = {
            vpn = { from_port = 443, to_port = 443, cidr_blocks = ["10.8.0.0/16"] }
          }
          addons = {
  second-range:
    - {old: '["10.8.0.0/16"]', new: '["10.8.0.0/16", "10.9.0.0/16"]'}
  second-rule:
    - {old: "    vpn = {", new: "    office = { from_port = 443, to_port = 443, cidr_blocks = [\"10.9.0.0/16\"] }\n    vpn = {"}
steps:
  - title: Create the cluster on 21.6.1, with your own rule for port 10251
    config: [bad, quick, vpn, on-21-6]
    run: apply -auto-approve
  - title: 21.19.0 plans the same rule under its own key
    config: [bad, quick, vpn]
    run: plan
    keep:
      module.eks.aws_security_group_rule.node["metrics_server"]: ["*"]
      module.eks.aws_security_group_rule.node["ingress_cluster_10251_webhook"]: ["*"]
    expect:
      actions:
        module.eks.aws_security_group_rule.node["ingress_cluster_10251_webhook"]: create
        module.eks.aws_security_group_rule.node["metrics_server"]: no-op
    scan: [security-group-rule-duplicate (json)]
  - title: "The fix: your rule moves to the module's key, and nothing is created"
    config: [good, quick, vpn]
    run: apply -auto-approve
    expect: {output: [Apply complete! Resources*0 added*0 destroyed]}
  - title: Adding a range to a CIDR list creates the new rule before the old one goes
    config: [good, quick, vpn, second-range]
    run: plan
    expect:
      actions: {'module.eks.aws_security_group_rule.cluster["vpn"]': +/-}
    scan: [security-group-rule-duplicate]
  - title: The apply fails
    run: apply tfplan
    expect: {fails: true, output: [InvalidPermission.Duplicate]}
    scan: [security-group-rule-duplicate]
  - title: "The fix: the new range gets a rule of its own"
    config: [good, quick, vpn, second-rule]
    run: apply -auto-approve
    expect: {output: [Apply complete! Resources*1 added*0 destroyed]}
