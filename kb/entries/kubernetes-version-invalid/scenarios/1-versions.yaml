title: Terraform plans whatever version it is given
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
  bare-number:
    - {old: '"1.33"', new: "1.30"}
  skip-one:
    - {old: '"1.33"', new: '"1.35"'}
  one-step:
    - {old: '"1.33"', new: '"1.34"'}
steps:
  - title: An unquoted 1.30 is planned as 1.3
    config: [good, small, bare-number]
    run: plan
    expect:
      output: ['+ version *= "1.3"']
    scan: [kubernetes-version-invalid (json)]
  - title: "The fix: a quoted version arrives as written"
    config: [good, small]
    run: apply -auto-approve
    expect:
      output: ['+ version *= "1.33"']
  - title: Nothing in the plan objects to skipping 1.34
    config: [good, small, skip-one]
    run: plan
    expect:
      output: ['"1.33" -> "1.35"']
    scan: [kubernetes-version-invalid]
  - title: "The fix: one minor version at a time"
    config: [good, small, one-step]
    run: plan
    expect:
      output: ['"1.33" -> "1.34"']
    scan: []
