title: Turning Auto Mode on for an existing cluster
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  quick:
    - old: enable_cluster_creator_admin_permissions = true
      new: |-
        enable_cluster_creator_admin_permissions = true
          cluster_encryption_config = {}
          enable_irsa = false
          dataplane_wait_duration = "1s"
  not-yet:
    - old: |2
          cluster_compute_config = {
            enabled    = true
            node_pools = ["general-purpose"]
          }
      new: ""
  upgrade:
    - {old: 20.37.2, new: 21.19.0}
    - {old: cluster_name, new: name}
    - {old: cluster_version, new: kubernetes_version}
    - {old: cluster_addons, new: addons}
    - {old: cluster_compute_config, new: compute_config}
    - {old: "cluster_encryption_config = {}", new: encryption_config = null}
    - {file: versions.tf, old: "5.100", new: "6.46"}
steps:
  - title: Create the cluster without Auto Mode
    config: [bad, quick, not-yet]
    run: apply -auto-approve
  - title: Adding cluster_compute_config replaces it
    config: [bad, quick]
    run: plan
    expect:
      output: ["bootstrap_self_managed_addons = true -> false # forces replacement"]
      actions: {"module.eks.aws_eks_cluster.this[0]": +/-}
    scan: [auto-mode-enable-replaces-cluster]
  - title: "The fix: with the flag kept at true, the cluster is updated in place"
    config: [good, quick]
    run: plan
    expect:
      actions: {"module.eks.aws_eks_cluster.this[0]": update}
    scan: []
  - title: So it is on 21, which ignores the flag
    config: [bad, quick, upgrade]
    versions: {aws: 6.46.0}
    run: plan
    expect:
      actions: {"module.eks.aws_eks_cluster.this[0]": update}
    scan: []
