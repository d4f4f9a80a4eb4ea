- when:
    text: [AmazonEKS_CNI_IPv6_Policy, does not exist | NoSuchEntity]
  confidence: likely
  message: The nodes' role needs AmazonEKS_CNI_IPv6_Policy, which AWS does not provide and this account lacks.
  fix: Set create_cni_ipv6_iam_policy = true on one cluster of the account, or create the policy yourself.

- when:
    text: [AmazonEKS_CNI_IPv6_Policy, EntityAlreadyExists]
  confidence: likely
  message: The policy has a fixed name, and something else in this account has created it already.
  fix: Leave create_cni_ipv6_iam_policy off for this cluster. Its roles then attach the existing policy.
