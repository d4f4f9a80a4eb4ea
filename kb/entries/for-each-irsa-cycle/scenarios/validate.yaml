title: terraform validate on both examples
versions: {terraform: 1.15.5, aws: 5.100.0}
steps:
  - title: Validation is enough to show the cycle
    config: [bad]
    run: validate
    expect:
      fails: true
      output: ["Error: Cycle", module.eks (close)]
    scan: [for-each-irsa-cycle]
  - title: The fixed example is valid
    config: [good]
    run: validate
