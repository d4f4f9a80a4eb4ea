title: The upgrade to 21 lowers the hop limit
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  upgrade:
    - {old: 20.37.2, new: 21.19.0}
    - {old: "cluster_version     ", new: "kubernetes_version  "}
    - {file: versions.tf, old: "5.100", new: "6.46"}
  two-hops:
    - {old: "  ami_type", new: "  metadata_options = { http_put_response_hop_limit = 2 }\n\n  ami_type"}
  policy:
    - old: "  ami_type"
      new: "  iam_role_additional_policies = { dns = \"arn:aws:iam::aws:policy/AmazonRoute53FullAccess\" }\n\n  ami_type"
steps:
  - title: Create a node group on 20.37.2
    config: [scenarios/node-group]
    run: apply -auto-approve
  - title: On 21.19.0 the same settings give a new launch template version with one hop
    config: [scenarios/node-group, upgrade]
    versions: {aws: 6.46.0}
    run: plan
    expect:
      output: ["http_put_response_hop_limit = 2 -> 1"]
      actions: {"module.workers.aws_eks_node_group.this[0]": update}
    scan: []
  - title: A policy for pods on the node role plans without complaint, though they will not reach it
    config: [scenarios/node-group, upgrade, policy]
    run: plan
    expect:
      output: [AmazonRoute53FullAccess, "http_put_response_hop_limit = 2 -> 1"]
    scan: [imds-hop-limit-one]
  - title: "The stopgap: with the limit written out, the launch template stays as it is"
    config: [scenarios/node-group, upgrade, two-hops]
    run: plan
    expect:
      actions: {"module.workers.aws_launch_template.this[0]": no-op}
    scan: []
