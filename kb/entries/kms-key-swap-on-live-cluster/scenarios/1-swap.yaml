title: The key change that never happens
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  small:
    - {old: "module \"eks\" {", new: "module \"eks\" {\n  dataplane_wait_duration = \"1s\""}
  drop-old-key:
    - {old: provider_key_arn = aws_kms_key.secrets.arn, new: ""}
    - old: |
        resource "aws_kms_key" "secrets" {
          description         = "Secrets of the shop cluster"
          enable_key_rotation = true
        }
      new: ""
  no-encryption:
    - old: |-
        encryption_config = {
            provider_key_arn = aws_kms_key.secrets.arn
          }
      new: encryption_config = null
steps:
  - title: Create the cluster with a key of your own
    config: [good, small]
    run: apply -auto-approve
  - title: With create_kms_key on, the plan shows an ordinary update
    config: [bad, small]
    run: plan
    expect:
      output: ["key_arn = * -> (known after apply)"]
      actions: {"module.eks.aws_eks_cluster.this[0]": update}
    scan: [kms-key-swap-on-live-cluster]
  - title: The apply reports success
    run: apply tfplan
    expect: {output: [Apply complete!]}
  - title: The cluster still has the old key, which a tidy-up would now delete
    config: [bad, small, drop-old-key]
    run: plan
    expect:
      output: ['key_arn = "arn:*" -> "arn:']
      actions: {"module.eks.aws_eks_cluster.this[0]": update, aws_kms_key.secrets: delete}
    scan: [kms-key-swap-on-live-cluster]
  - title: "Wrong fix: turning encryption off replaces the cluster"
    config: [bad, small, no-encryption]
    run: plan
    expect:
      output: ["aws_eks_cluster.this[0] must be replaced"]
    scan: [cluster-replaced-by-input]
  - title: "The fix: the cluster is left alone, and the unused key goes"
    config: [good, small]
    run: plan
    expect:
      actions:
        module.eks.aws_eks_cluster.this[0]: no-op
        module.eks.module.kms.aws_kms_key.this[0]: delete
        aws_kms_key.secrets: no-op
    scan: []
