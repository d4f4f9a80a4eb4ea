title: An IRSA role moves from release 5 of the IAM module to 6
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  release-6:
    - {old: "service-accounts-eks", new: "service-accounts"}
    - {old: 5.60.0, new: 6.5.0}
    - {old: "role_name =", new: "name ="}
  keep-name:
    - {old: "  oidc_providers", new: "  use_name_prefix = false\n\n  oidc_providers"}
steps:
  - title: Create the role with 5.60.0
    config: [scenarios/irsa]
    run: apply -auto-approve
  - title: "Wrong fix: following only the renames replaces the role under a new ARN"
    config: [scenarios/irsa, release-6]
    run: plan
    expect:
      actions: {"module.ebs_csi_role.aws_iam_role.this[0]": -/+}
    scan: [module-version-unpinned]
  - title: "The fix: with use_name_prefix = false, the role stays"
    config: [scenarios/irsa, release-6, keep-name]
    run: plan
    expect:
      output: [No changes.]
    scan: []
