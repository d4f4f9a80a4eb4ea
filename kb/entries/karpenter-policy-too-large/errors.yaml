- when:
    text: ["Cannot exceed quota for PolicySize: 6144", karpenter]
  confidence: likely
  message: >-
    Karpenter's controller policy is longer than a managed policy may be. It grows with the module's version,
    the cluster's name and the region's.
  fix: Set enable_inline_policy = true on the Karpenter submodule, which needs 21.8.0. Do not rename the cluster.

- when:
    text: "Cannot exceed quota for PolicySize: 6144"
  unless:
    text: aws_iam_policy. | IAM Policy (
  confidence: possible
  message: A managed policy is too long. Beside an EKS cluster, that is often the Karpenter controller's.
  fix: Set enable_inline_policy = true on the Karpenter submodule, which needs 21.8.0.
  check: Find the resource that the error is about. This applies if it is aws_iam_policy.controller.
