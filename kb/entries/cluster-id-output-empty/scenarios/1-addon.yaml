title: An add-on names its cluster by cluster_id
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  small:
    - old: "  enable_cluster_creator_admin_permissions = true\n"
      new: |2
          create_kms_key            = false
          cluster_encryption_config = {}
          enable_irsa               = false
          dataplane_wait_duration   = "1s"

          node_security_group_enable_recommended_rules = false
          enable_cluster_creator_admin_permissions     = true
steps:
  - title: The first plan succeeds, because the output is not yet known
    config: [bad, small]
    run: plan
    expect:
      actions: {aws_eks_addon.pod_identity: create}
    scan: [cluster-id-output-empty (json)]
  - title: The apply creates the cluster, and then fails
    run: apply tfplan
    expect:
      fails: true
      output: ['"cluster_name" is required']
    scan: [cluster-id-output-empty]
  - title: "The fix: with cluster_name, the add-on is planned"
    config: [good, small]
    run: plan
    expect:
      output: ['cluster_name*= "shop"', "Plan: 1 to add, 0 to change, 0 to destroy."]
    scan: []
