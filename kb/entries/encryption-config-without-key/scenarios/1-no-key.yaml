title: An empty object no longer means off
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  small:
    - {old: "module \"eks\" {", new: "module \"eks\" {\n  dataplane_wait_duration = \"1s\""}
  default-key:
    - {old: create_kms_key    = false, new: ""}
steps:
  - title: The plan fails for want of a key
    config: [bad]
    run: plan
    expect: {fails: true, output: [key_arn]}
    scan: [encryption-config-without-key]
  - title: "The fix: null creates the cluster with no key of yours"
    config: [good, small]
    run: apply -auto-approve
    expect: {output: [Apply complete!]}
  - title: With create_kms_key at its default, the empty object adds a key to that cluster
    config: [bad, small, default-key]
    run: plan
    expect:
      output: [+ encryption_config]
      actions:
        module.eks.aws_eks_cluster.this[0]: update
        module.eks.module.kms.aws_kms_key.this[0]: create
    scan: [encryption-config-without-key (json)]
