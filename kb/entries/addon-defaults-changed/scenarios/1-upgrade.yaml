title: What the add-ons of a cluster from 20 get on 21
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  quick:
    - old: enable_cluster_creator_admin_permissions = true
      new: |-
        enable_cluster_creator_admin_permissions = true
          encryption_config = null
          enable_irsa = false
          dataplane_wait_duration = "1s"
  same-nodes:
    - {old: '["m6i.large"]', new: "[\"m6i.large\"]\n      use_latest_ami_release_version = false"}
  installed-version:
    - {old: v1.12.3-eksbuild.1, new: v0.9.0-eksbuild.1}
steps:
  - title: Create the cluster on 20.37.2, with CoreDNS one version behind the mock's newest
    config: [scenarios/on-20]
    run: apply -auto-approve
  - title: CoreDNS is upgraded with OVERWRITE, and the other two are adopted with NONE
    config: [bad, quick, same-nodes]
    versions: {aws: 6.46.0}
    run: plan
    expect:
      output: ['"NONE"', '"v0.9.0-eksbuild.1" -> ', '"PRESERVE" -> "OVERWRITE"']
    scan: [addon-defaults-changed, nested-key-ignored (json)]
  - title: "The fix: CoreDNS keeps its version and PRESERVE, and the other two are adopted with OVERWRITE"
    config: [good, quick, same-nodes, installed-version]
    run: plan
    expect:
      output: ['resolve_conflicts_on_create = "OVERWRITE"']
    scan: []
