title: Where the discovery tag ends up
versions: {terraform: 1.15.5, aws: 6.46.0}
steps:
  - title: In `tags`, the key is also put on the primary security group
    config: [bad]
    run: plan
    keep:
      module.eks.aws_ec2_tag.*: ["*"]
      module.eks.aws_security_group.node[0]: [tags]
    expect:
      actions:
        module.eks.aws_ec2_tag.cluster_primary_security_group["karpenter.sh/discovery"]: create
        module.eks.aws_security_group.node[0]: create
    scan: [karpenter-discovery-tag-everywhere]
  - title: "The fix: in `node_security_group_tags`, the primary group gets no tag"
    config: [good]
    run: plan
    keep:
      module.eks.aws_security_group.node[0]: [tags]
    expect:
      actions: {"module.eks.aws_security_group.node[0]": create}
    scan: []
