- when:
    text: [reading EKS Cluster, couldn't find resource | No cluster found for name]
  unless:
    block: resource "aws_eks_cluster"
  confidence: likely
  message: A data source looked for a cluster that does not exist. If this root creates it, the read came too early, because the name is known while planning.
  fix: In the cluster's own root, delete the data source and use the module's outputs. In another root, check the name, region and account.
