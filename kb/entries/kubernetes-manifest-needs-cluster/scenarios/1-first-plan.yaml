title: The first plan of a new environment
versions: {terraform: 1.15.5, aws: 6.46.0, helm: 3.1.2}
edits:
  wait:
    - {old: "  manifest = {", new: "  depends_on = [module.eks]\n\n  manifest = {"}
steps:
  - title: The manifest cannot be planned without a cluster, even with depends_on
    config: [bad, wait]
    run: plan
    expect: {fails: true, output: [Failed to construct REST client, no client config]}
    scan: [kubernetes-manifest-needs-cluster]
  - title: "The fix: the same object in a local chart plans with the cluster"
    config: [good]
    run: plan
    expect:
      actions: {"module.eks.aws_eks_cluster.this[0]": create, helm_release.ingress_parameters: create}
    scan: []
