title: The same with OpenTofu
versions: {opentofu: 1.11.5, aws: 5.100.0}
steps:
  - title: OpenTofu finds the same cycle
    config: [bad]
    run: validate
    expect:
      fails: true
      output: ["Error: Cycle", module.eks (close)]
    scan: [for-each-irsa-cycle]
  - title: And accepts the fix
    config: [good]
    run: validate
