title: Release 20.31.6 meets AWS provider 6
versions: {terraform: 1.15.5, aws: 6.46.0}
steps:
  - title: The open constraint admits provider 6, and validation fails with no node group at all
    config: [bad]
    run: validate
    expect:
      fails: true
      output: [Unsupported block type, elastic_gpu_specifications]
    scan: [aws-provider-major-mismatch]
  - title: "The fix: held to provider 5, the same module is valid"
    config: [good]
    versions: {aws: 5.100.0}
    run: validate
