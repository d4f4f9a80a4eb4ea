title: Dropping the built-in pools of a cluster that was created on 20
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  empty:
    - {old: '["general-purpose"]', new: "[]"}
  omitted:
    - {old: 'node_pools = ["general-purpose"]', new: ""}
  disabled:
    - {old: "enabled    = true", new: "enabled    = false"}
  removed:
    - old: |2
          cluster_compute_config = {
            enabled    = true
            node_pools = ["general-purpose"]
          }
      new: ""
  renamed:
    - {old: "  cluster_compute_config", new: "  node_iam_role_name = \"shop-nodes\"\n\n  cluster_compute_config"}
steps:
  - title: Create an Auto Mode cluster with a built-in pool
    config: [scenarios/on-20]
    run: apply -auto-approve
  - title: Emptying the list clears the node role, which replaces the cluster
    config: [scenarios/on-20, empty]
    run: plan
    expect:
      actions: {"module.eks.aws_eks_cluster.this[0]": "+/-"}
    scan: [auto-mode-disable-or-empty-pools]
  - title: Turning Auto Mode off does not even plan
    config: [scenarios/on-20, disabled]
    run: plan
    expect: {fails: true, output: [must all be set to either true or false]}
    scan: [auto-mode-disable-or-empty-pools]
  - title: Nor does deleting the block
    config: [scenarios/on-20, removed]
    run: plan
    expect: {fails: true, output: [must all be set to either true or false]}
    scan: [auto-mode-disable-or-empty-pools]
  - title: Renaming the node role replaces the cluster
    config: [scenarios/on-20, renamed]
    run: plan
    expect:
      actions: {"module.eks.aws_eks_cluster.this[0]": "+/-"}
    scan: [auto-mode-disable-or-empty-pools]
  - title: "The fix: on 21, with node_pools left out, the cluster is updated in place"
    config: [scenarios/on-21, omitted]
    versions: {aws: 6.46.0}
    run: plan
    expect:
      actions: {"module.eks.aws_eks_cluster.this[0]": update}
    scan: []
