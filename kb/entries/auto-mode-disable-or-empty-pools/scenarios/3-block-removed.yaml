title: Deleting compute_config from a cluster resource of your own, with provider 5
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  removed:
    - {old: "elastic_load_balancing { enabled = true }", new: "elastic_load_balancing { enabled = false }"}
    - {old: "  compute_config { enabled = true }\n", new: ""}
    - {old: "  storage_config {\n    block_storage { enabled = true }\n  }\n", new: ""}
steps:
  - title: Create an Auto Mode cluster
    config: [scenarios/on-20, scenarios/own-cluster]
    run: apply -auto-approve
  - title: The plan drops the block, and never sets enabled to false in it
    config: [scenarios/on-20, scenarios/own-cluster, removed]
    run: plan
    expect:
      output: ["- compute_config {"]
      actions: {aws_eks_cluster.this: update}
    scan: [auto-mode-disable-or-empty-pools]
