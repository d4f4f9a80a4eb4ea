title: A clean checkout of code that was written for 20
# Terraform 1.15 rejects the arguments while it fetches the modules, before the lab records anything.
versions: {opentofu: 1.11.5, aws: 6.46.0}
steps:
  - title: The open constraint now gives release 21, which rejects the inputs
    config: [bad]
    run: validate
    expect:
      fails: true
      output: [Unsupported argument, cluster_name]
    scan: [module-input-wrong-major]
  - title: "The fix: held to 20, the same code is valid"
    config: [good]
    versions: {aws: 5.100.0}
    run: validate
