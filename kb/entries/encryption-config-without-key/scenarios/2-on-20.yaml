title: The same mistake on 20
versions: {terraform: 1.15.5, aws: 5.100.0}
steps:
  - title: The plan fails with another message
    config: [bad, scenarios/on-20]
    run: plan
    expect: {fails: true, output: [provider_key_arn]}
    scan: [encryption-config-without-key]
