- when:
    text: "is invalid, it cannot start with system: | kubernetes group name * cannot start with system: | The username must not begin with system:"
  confidence: certain
  message: "EKS refuses groups and user names that start with system: in an access entry."
  fix: >-
    For an administrator, associate AmazonEKSClusterAdminPolicy with cluster scope. For a node role, set only
    type = "EC2_LINUX", with no kubernetes_groups, not even an empty list.
- when:
    text: setting kubernetesGroups is not allowed when the type is | setting username is not allowed when the type is
  confidence: certain
  message: A node entry takes no groups or user name, because EKS sets them itself.
  fix: Keep only principal_arn and type in this entry.
- when:
    text: [Unsupported attribute, does not have an attribute named * association_policy_arn | association_access_scope_type]
  confidence: likely
  message: A node entry has policy_associations, which the module cannot plan.
  fix: Keep only principal_arn and type in this entry.
