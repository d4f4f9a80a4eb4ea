title: Upgrading from 18 to 19 closes the public endpoint
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  to-19:
    - {old: '"18.31.2"', new: "\"19.21.0\"\n\n  create_kms_key = false\n  cluster_encryption_config = {}"}
  keep-public:
    - {old: "  enable_irsa", new: "  cluster_endpoint_public_access = true\n  enable_irsa"}
steps:
  - title: Create a cluster on 18.31.2, with the default endpoint settings
    config: [bad, scenarios/upgrade]
    run: apply -auto-approve
  - title: On 19.21.0 the same code turns public access off
    config: [bad, scenarios/upgrade, to-19]
    run: plan
    expect:
      output: [endpoint_public_access*true -> false]
    scan: [private-endpoint-unreachable, policy-attachment-rekeyed]
  - title: "The fix: with the input set, only private access changes"
    config: [bad, scenarios/upgrade, to-19, keep-public]
    run: plan
    expect:
      output: [endpoint_private_access*false -> true]
    scan: [policy-attachment-rekeyed]
