# "error creating" is the wording of the older providers that these module versions ran with.
- when:
    text: [error creating EKS Cluster, Cluster already exists with name]
  confidence: possible
  message: >-
    Terraform set out to replace the cluster. On module 15.2.0 to 17.24.0, cluster_iam_role_name can rename the
    cluster's role, which forces that.
  fix: Put the old role back into the state, as the entry shows. After a failed apply, "" no longer helps.
  check: Plan again, and see whether aws_iam_role.cluster is replaced because of its name or name_prefix.
