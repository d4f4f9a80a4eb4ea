title: From one running cluster to two, with the add-on moved out
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  one-cluster:
    - {old: "version  = \"20.37.2\"\n  for_each = local.clusters", new: 'version  = "20.37.2"'}
    - {old: '["blue", "green"]', new: '["blue"]'}
    - {old: "cluster_name    = each.key", new: 'cluster_name    = "blue"'}
    - {old: "module.eks[each.key]", new: module.eks}
    - {old: "module.ebs_csi_role[each.key]", new: 'module.ebs_csi_role["blue"]'}
  moved:
    - new: |
        moved {
          from = module.eks
          to   = module.eks["blue"]
        }

        moved {
          from = module.eks["blue"].aws_eks_addon.this["aws-ebs-csi-driver"]
          to   = aws_eks_addon.ebs_csi["blue"]
        }
steps:
  - title: One cluster without for_each has no cycle
    config: [bad, one-cluster]
    run: apply -auto-approve
  - title: With two moved blocks, the fix keeps the cluster and its add-on
    config: [good, moved]
    run: plan
    expect:
      output: [0 to destroy]
      actions:
        module.eks["blue"].aws_eks_cluster.this[0]: no-op
        module.eks["green"].aws_eks_cluster.this[0]: create
    scan: []
