title: Two clusters, each with its own role for the EBS add-on
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  through-a-local:
    - {old: "module.eks[each.key].oidc_provider_arn", new: "local.oidc_providers[each.key]"}
    - new: "locals {\n  oidc_providers = { for name, cluster in module.eks : name => cluster.oidc_provider_arn }\n}\n"
  literal-keys:
    - {old: "module.eks[each.key].oidc_provider_arn", new: "local.oidc_providers[each.key]"}
    - new: |
        locals {
          oidc_providers = {
            blue  = module.eks["blue"].oidc_provider_arn
            green = module.eks["green"].oidc_provider_arn
          }
        }
steps:
  - title: The plan fails
    config: [bad]
    run: plan
    expect: &cycle
      fails: true
      output: ["Error: Cycle", module.eks (close)]
    scan: [for-each-irsa-cycle]
  - title: "Wrong fix: collecting the ARNs with a for expression"
    config: [bad, through-a-local]
    run: validate
    expect: *cycle
    scan: [for-each-irsa-cycle]
  - title: "The fix: one apply creates each OIDC provider, then its role, then its add-on"
    config: [good]
    run: apply -auto-approve
    show: [aws_iam_openid_connect_provider, "ebs_csi_role*aws_iam_role.this", aws_eks_addon, aws_eks_node_group]
    expect:
      output:
        - 'module.eks["blue"].aws_iam_openid_connect_provider.oidc_provider[0]: Creation complete'
        - 'module.ebs_csi_role["blue"].aws_iam_role.this[0]: Creation complete'
        - 'aws_eks_addon.ebs_csi["blue"]: Creating...'
      policies:
        "*-ebs-csi": [AmazonEKS_EBS_CSI_Policy-*]
        general-eks-node-group-*: [AmazonEC2ContainerRegistryReadOnly, AmazonEKSWorkerNodePolicy, AmazonEKS_CNI_Policy]
  - title: Each role trusts one service account of one cluster
    run: state show 'module.ebs_csi_role["blue"].aws_iam_role.this[0]'
    expect:
      output: ['/id/blue:sub" = "system:serviceaccount:kube-system:ebs-csi-controller-sa"']
  - title: Literal keys have no cycle either, with the add-on inside the module
    config: [bad, literal-keys]
    run: plan
    expect:
      actions: {'module.eks["*"].aws_eks_addon.this["aws-ebs-csi-driver"]': create}
    scan: []
