title: The size of the controller policy, by release, name and region
versions: {terraform: 1.15.5, aws: 6.46.0}
steps:
  - title: Create nine policies and count their characters. The mock has no quota
    config: [scenarios/sizes]
    run: apply -auto-approve -parallelism=30
    expect: {output: [characters]}
