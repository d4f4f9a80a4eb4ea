- when:
    text: Cluster already exists with name
  <<: &reading
    confidence: possible
    message: >-
      Terraform set out to replace the cluster. An input may have changed that cannot change in place, such as one
      that names its role.
    fix: Restore that input. Do not rename the cluster to get past the error, because the old one is then deleted.
    check: Plan again and scan that plan. It names the change that forces the replacement.

- when:
    text: [Instance cannot be destroyed, aws_eks_cluster]
  <<: *reading
