title: Deleting the line is a step back
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  small:
    - {old: "module \"eks\" {", new: "module \"eks\" {\n  dataplane_wait_duration = \"1s\"\n  cluster_encryption_config = {}"}
  no-mode:
    - {old: 'authentication_mode = "API"', new: ""}
steps:
  - title: Create the cluster in API mode
    config: [good, small]
    run: apply -auto-approve
  - title: Without the line, Terraform plans a step back. Only real EKS refuses it
    config: [good, small, no-mode]
    run: plan
    expect:
      output: ['"API" -> "API_AND_CONFIG_MAP"']
    scan: [authentication-mode-one-way]
