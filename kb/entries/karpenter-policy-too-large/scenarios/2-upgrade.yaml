title: A minor upgrade takes the policy past the limit
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  older:
    - {old: 21.19.0, new: 21.18.0}
  sydney:
    - {old: "  cluster_name", new: "  region = \"ap-southeast-2\"\n  enable_spot_termination = false\n  cluster_name"}
steps:
  - title: Create the role on 21.18.0, in ap-southeast-2 and with no queue, where the policy fits
    config: [bad, sydney, older]
    run: apply -auto-approve
  - title: 21.19.0 adds a statement
    config: [bad, sydney]
    run: plan
    keep:
      module.karpenter.aws_iam_policy.controller[0]: [policy]
    expect:
      actions: {"module.karpenter.aws_iam_policy.controller[0]": update}
    scan: [karpenter-policy-too-large (json)]
  - title: "The fix: an inline policy takes its place"
    config: [good, sydney]
    run: plan
    expect:
      actions:
        module.karpenter.aws_iam_policy.controller[0]: delete
        module.karpenter.aws_iam_role_policy.controller[0]: create
    scan: []
