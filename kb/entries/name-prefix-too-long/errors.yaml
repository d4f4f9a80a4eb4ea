- when:
    text:
      - expected length of name_prefix to be in the range (1 - 38)
      - -node-group- | -cluster- | -eks-auto- | got Karpenter | iam_role_use_name_prefix | fargate_profile
  confidence: certain
  message: "The plan fails: with what the module adds, this IAM role's name_prefix is over 38 characters."
  fix: >-
    Set a shorter iam_role_name, or iam_role_use_name_prefix = false, on the cluster or group that the error
    names. Change it only where the role does not exist yet.
