title: terraform validate on both examples, with helm 3.1.2
versions: {terraform: 1.15.5, aws: 6.46.0, helm: 3.1.2}
steps:
  - title: Provider 3 rejects the blocks
    config: [bad]
    run: validate
    expect: {fails: true, output: [Unsupported block type]}
    scan: [helm-provider-3-syntax]
  - title: The fixed example is valid
    config: [good]
    run: validate
