- when:
    text: configmaps "aws-auth" already exists
  confidence: likely
  message: Terraform is creating aws-auth, which EKS has already created for a managed node group or Fargate profile.
  fix: Remove create_aws_auth_configmap and keep manage_aws_auth_configmap. Do not delete the ConfigMap.
- when:
    text: configmap "aws-auth" does not exist
  confidence: possible
  message: Nothing has created aws-auth yet. EKS does so only for a managed node group or Fargate profile.
  fix: With only self-managed groups, set create_aws_auth_configmap = true.
  check: >-
    Run kubectl -n kube-system get configmap aws-auth. If it is there, the Kubernetes provider is not reaching
    this cluster.
