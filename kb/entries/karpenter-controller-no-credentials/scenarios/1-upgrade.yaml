title: The upgrade to 21 takes IRSA out of the role's trust policy
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  irsa:
    - old: enable_v1_permissions = true
      new: |-
        enable_spot_termination = false
          enable_v1_permissions = true
          enable_irsa = true
          irsa_oidc_provider_arn = "arn:aws:iam::123456789012:oidc-provider/oidc.example"
  upgrade:
    - {old: 20.37.2, new: 21.19.0}
    - {old: enable_v1_permissions = true, new: enable_spot_termination = false}
    - {file: versions.tf, old: "5.100", new: "6.46"}
  trust:
    - old: enable_spot_termination = false
      new: |-
        enable_spot_termination = false
          create_pod_identity_association = false
          iam_role_source_assume_policy_documents = [data.aws_iam_policy_document.irsa.json]
    - new: |
        data "aws_iam_policy_document" "irsa" {
          statement {
            actions = ["sts:AssumeRoleWithWebIdentity"]
            principals {
              type        = "Federated"
              identifiers = ["arn:aws:iam::123456789012:oidc-provider/oidc.example"]
            }
            condition {
              test     = "StringEquals"
              variable = "oidc.example:sub"
              values   = ["system:serviceaccount:karpenter:karpenter"]
            }
            condition {
              test     = "StringEquals"
              variable = "oidc.example:aud"
              values   = ["sts.amazonaws.com"]
            }
          }
        }
steps:
  - title: Create the controller's role on 20.37.2, with IRSA
    config: [bad, irsa]
    run: apply -auto-approve
  - title: On 21.19.0 the role stops trusting the service account, and an association appears in another namespace
    config: [bad, upgrade]
    versions: {aws: 6.46.0}
    run: plan
    keep:
      module.karpenter.aws_iam_role.controller[0]: [assume_role_policy]
    expect:
      output: [sts:AssumeRoleWithWebIdentity]
      actions:
        module.karpenter.aws_iam_role.controller[0]: update
        module.karpenter.aws_eks_pod_identity_association.karpenter[0]: create
    scan: [karpenter-controller-no-credentials]
  - title: "The fix: with the statement passed in, the trust policy keeps it"
    config: [bad, upgrade, trust]
    run: plan
    keep:
      module.karpenter.aws_iam_role.controller[0]: [assume_role_policy]
    expect: {output: ["Plan: 1 to add, 2 to change, 1 to destroy."]}
    scan: []
