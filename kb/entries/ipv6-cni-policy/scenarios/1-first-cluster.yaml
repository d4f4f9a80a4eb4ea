title: The first IPv6 cluster of an account
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  quick:
    - old: enable_cluster_creator_admin_permissions = true
      new: |-
        encryption_config = null
          enable_irsa = false
          dataplane_wait_duration = "1s"
# Targeted, because the mock gives an IPv6 cluster no service range, which the nodes' user data needs.
steps:
  - title: The node role cannot get a policy that does not exist
    config: [bad, quick]
    run: apply -auto-approve -target='module.eks.module.eks_managed_node_group["general"].aws_iam_role_policy_attachment.this'
    expect: {fails: true, output: [AmazonEKS_CNI_IPv6_Policy, NoSuchEntity]}
    scan: [ipv6-cni-policy]
  - title: "The fix: the module creates the policy"
    config: [good, quick]
    run: plan -target=module.eks.aws_iam_policy.cni_ipv6_policy
    expect:
      actions: {"module.eks.aws_iam_policy.cni_ipv6_policy[0]": create}
    scan: []
