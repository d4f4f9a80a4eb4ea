title: Karpenter is given the role of a managed node group
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  karpenter:
    - new: |
        module "karpenter" {
          source  = "terraform-aws-modules/eks/aws//modules/karpenter"
          version = "20.37.2"

          cluster_name            = "shop"
          enable_spot_termination = false
          create_node_iam_role    = false
          node_iam_role_arn       = module.workers.iam_role_arn
        }
  no-entry:
    - {old: "  create_node_iam_role", new: "  create_access_entry = false\n  create_node_iam_role"}
steps:
  - title: Create the group. Real EKS makes an access entry for its role
    config: [bad, scenarios/node-group]
    run: apply -auto-approve
  - title: The plan makes another for the same role. Only real EKS refuses it
    config: [bad, scenarios/node-group, karpenter]
    run: plan
    keep:
      module.karpenter.aws_eks_access_entry.node[0]: [principal_arn, type]
      module.workers.aws_eks_node_group.this[0]: [node_role_arn]
    expect:
      actions: {"module.karpenter.aws_eks_access_entry.node[0]": create}
    scan: [access-entry-duplicate-principal (json)]
  - title: "The fix: with create_access_entry = false, only the controller's role is planned"
    config: [bad, scenarios/node-group, karpenter, no-entry]
    run: plan
    expect: {output: ["Plan: 3 to add"]}
    scan: []
