title: The root module on 21.19.0, and what before_compute really does
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  provider-6:
    - {file: versions.tf, old: "~> 5.100", new: "~> 6.46"}
  change-both:
    - {old: 'WARM_PREFIX_TARGET = "1"', new: 'WARM_PREFIX_TARGET = "2"'}
    - {old: " = 4", new: " = 6"}
  depends-on:
    - {old: "  addons = {", new: "  depends_on = [aws_subnet.private]\n\n  addons = {"}
steps:
  - title: On 21, depends_on on the root module fails on a count
    config: [bad, scenarios/before-compute, provider-6, depends-on]
    run: plan
    expect:
      fails: true
      output: ["Error: Invalid count argument", var.partition]
    scan: [depends-on-unknown-for-each]
  - title: "before_compute is a 30-second head start: the node group overtakes an add-on that takes a minute"
    config: [bad, scenarios/before-compute, provider-6]
    mock: {addon_seconds: 60}
    run: apply -auto-approve
    show: &ordered [aws_eks_addon, time_sleep, aws_eks_node_group]
    expect:
      output:
        - "time_sleep.this[0]: Creation complete after 3"
        - "aws_eks_node_group.this[0]: Creating..."
        - 'before_compute["vpc-cni"]: Creation complete'
  - title: On a later change there is no head start at all
    config: [bad, scenarios/before-compute, provider-6, change-both]
    mock: {addon_seconds: 20}
    run: apply -auto-approve
    show: *ordered
    expect:
      output: ["aws_eks_node_group.this[0]: Modifying...", 'before_compute["vpc-cni"]: Modifications complete']
