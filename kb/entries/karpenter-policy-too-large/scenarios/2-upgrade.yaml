title: A minor upgrade takes the policy past the limit
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  older:
    - {old: 21.19.0, new: 21.18.0}
steps:
  - title: Create the role on 21.18.0, where the policy fits
    config: [bad, older]
    run: apply -auto-approve
  - title: 21.19.0 adds a statement
    config: [bad]
    run: plan
    expect:
      actions: {"module.karpenter.aws_iam_policy.controller[0]": update}
    scan: []
  - title: "The fix: an inline policy takes its place"
    config: [good]
    run: plan
    expect:
      actions:
        module.karpenter.aws_iam_policy.controller[0]: delete
        module.karpenter.aws_iam_role_policy.controller[0]: create
    scan: []
