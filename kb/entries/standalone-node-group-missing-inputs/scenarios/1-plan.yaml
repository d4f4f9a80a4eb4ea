title: The submodule without the cluster's service CIDR
versions: {terraform: 1.15.5, aws: 6.46.0}
steps:
  - title: The plan fails a precondition
    config: [bad]
    run: plan
    expect: {fails: true, output: [Resource precondition failed, "`cluster_service_cidr` is required"]}
    scan: [standalone-node-group-missing-inputs]
  - title: "The fix: with the cluster's outputs passed, the group is planned"
    config: [good]
    run: plan
    expect:
      actions:
        module.workers.aws_eks_node_group.this[0]: create
    scan: []
