title: From CONFIG_MAP to API
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  both:
    - {old: '"CONFIG_MAP"', new: '"API_AND_CONFIG_MAP"'}
  api:
    - {old: '"CONFIG_MAP"', new: '"API"'}
steps:
  - title: Terraform plans a new cluster in CONFIG_MAP mode with no administrator. Only real EKS refuses it
    config: [bad, scenarios/no-entries]
    run: plan
    keep:
      module.eks.aws_eks_cluster.this[0]: [access_config]
    expect:
      output: [bootstrap_cluster_creator_admin_permissions = false]
    scan: [authentication-mode-one-way]
  - title: The mock accepts it, and it stands in for a cluster that an older release made
    run: apply tfplan
  - title: Terraform plans the jump to API. Only real EKS refuses it
    config: [bad, scenarios/no-entries, api]
    run: plan
    expect:
      output: ['"CONFIG_MAP" -> "API"']
    scan: [authentication-mode-one-way]
  - title: Take the step to both modes first
    config: [bad, scenarios/no-entries, both]
    run: apply -auto-approve
  - title: The last step turns aws-auth off, and nothing here has made an access entry
    config: [bad, scenarios/no-entries, api]
    run: plan
    expect:
      output: ['"API_AND_CONFIG_MAP" -> "API"']
    scan: []
