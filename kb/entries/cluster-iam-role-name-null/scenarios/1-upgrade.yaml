title: A cluster created with 15.1.0 is upgraded to 15.2.0
versions: {terraform: 1.15.5, aws: 3.42.0}
edits:
  release-15-1:
    - {old: 'version = "15.2.0"', new: 'version = "15.1.0"'}
  new-name:
    - {old: "cluster_iam_role_name = null", new: 'cluster_iam_role_name = "shop-cluster"'}
  existing-name:
    - {old: "cluster_iam_role_name = null", new: "cluster_iam_role_name = local.existing_name"}
    # The name is generated, so the scenario reads it where a user would paste it.
    - new: |
        locals {
          existing_name = !fileexists("terraform.tfstate") ? null : one([
            for resource in jsondecode(file("terraform.tfstate")).resources :
            resource.instances[0].attributes.name if "${resource.type}.${resource.name}" == "aws_iam_role.cluster"
          ])
        }
  provider-3-59:
    - {file: versions.tf, old: 3.42.0, new: 3.59.0}
steps:
  - title: Create the cluster with 15.1.0 and null
    config: [bad, release-15-1]
    run: apply -auto-approve
  - title: On 15.2.0 the role is replaced, and the cluster with it
    config: [bad]
    run: plan
    expect: &replaced
      actions: {"module.eks.aws_iam_role.cluster[0]": +/-, "module.eks.aws_eks_cluster.this[0]": +/-}
    scan: [cluster-iam-role-name-null]
  - title: "Wrong fix: passing the role's existing name replaces both, too"
    config: [bad, existing-name]
    run: plan
    expect: *replaced
    scan: [cluster-iam-role-name-null]
  - title: 'The fix: with "" both stay'
    config: [good]
    run: plan
    expect: &kept
      actions: {"module.eks.aws_iam_role.cluster[0]": no-op, "module.eks.aws_eks_cluster.this[0]": no-op}
    scan: []
  - title: From AWS provider 3.59.0, null is harmless
    config: [bad, provider-3-59]
    versions: {aws: 3.59.0}
    run: plan
    expect: *kept
    scan: []
  - title: A name that 15.1.0 ignored still replaces both
    config: [bad, provider-3-59, new-name]
    run: plan
    expect: *replaced
    scan: [cluster-iam-role-name-null]
