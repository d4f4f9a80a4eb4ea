title: Release 21.0.0 moves the OIDC provider to another host
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  release-21-0-0:
    - {old: 21.0.1, new: 21.0.0}
steps:
  - title: Create the cluster with 21.0.1
    config: [bad, scenarios/oidc]
    run: apply -auto-approve
    mock: {issuer_host: oidc.eks.eu-west-1.amazonaws.com}
  - title: On 21.0.0 the provider is replaced
    config: [bad, scenarios/oidc, release-21-0-0]
    run: plan
    expect:
      output: ["oidc-eks.*# forces replacement"]
    scan: [known-bad-release]
