# "(close)" is the node that stands for the whole module.
- when:
    text: "Cycle:"
    cycle_in_eks: [(close), aws_eks_addon., var.cluster_addons | var.addons]
    cycle_elsewhere: aws_iam_role. | output.iam_role_arn
  unless:
    # When the cluster itself waits for the loop, moving the add-on out does not break it.
    cycle_in_eks: (destroy | aws_eks_cluster.
  <<: &reading
    confidence: likely
    message: >-
      The plan cannot start: an add-on inside the EKS module takes a role's ARN, and that role depends on the whole
      module, add-on included. An index such as module.eks[each.key], or depends_on, refers to the whole module.
    fix: >-
      Create that add-on with an aws_eks_addon resource outside the module, or put for_each on a wrapper that holds
      one cluster and its role. If the role has depends_on on the module, remove it.

# An add-on of your own, inside a wrapper that takes the role's ARN.
- when:
    text: "Cycle:"
    cycle_in_eks: [(close), aws_eks_addon., var.]
    cycle_elsewhere: aws_iam_role. | output.iam_role_arn
  unless:
    cycle_in_eks: (destroy | aws_eks_cluster. | aws_eks_addon.this | aws_eks_addon.before_compute
  <<: *reading
