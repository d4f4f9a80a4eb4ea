title: The flag puts both tagged groups in the launch template
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  quick:
    - {old: "  enable_cluster_creator", new: "  create_kms_key = false\n  encryption_config = null\n  enable_irsa = false\n  dataplane_wait_duration = \"1s\"\n  enable_cluster_creator"}
  no-service:
    - {old: 'resource "kubernetes_service_v1" "web" {', new: "resource \"kubernetes_service_v1\" \"web\" {\n  count = 0"}
  retag:
    - {old: "  addons = {", new: "  tags = { Team = \"shop\" }\n  addons = {"}
steps:
  - title: Create the cluster, without the Service
    config: [good, quick, no-service]
    run: apply -auto-approve
  - title: With the flag, the launch template gains a second group. A new tag makes the plan show the groups too
    config: [bad, quick, no-service, retag]
    run: plan
    expect:
      output: [vpc_security_group_ids, + "sg-]
    scan: [duplicate-cluster-tag-security-groups (json)]
