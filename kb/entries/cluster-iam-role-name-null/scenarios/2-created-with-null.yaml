title: A cluster that was first created with 15.2.0 and null
versions: {terraform: 1.15.5, aws: 3.42.0}
edits:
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
  - title: The role gets a name that starts with terraform-
    config: [bad]
    run: apply -auto-approve
    show: ["aws_iam_role.cluster[0]"]
    expect:
      output: ["aws_iam_role.cluster[0]: Creation complete*id=terraform-"]
  - title: Here null is right
    run: plan
    expect: &kept
      actions: {"module.eks.aws_iam_role.cluster[0]": no-op, "module.eks.aws_eks_cluster.this[0]": no-op}
    scan: []
  - title: 'Wrong fix: here it is "" that replaces the role and the cluster'
    config: [good]
    run: plan
    expect: &replaced
      actions: {"module.eks.aws_iam_role.cluster[0]": +/-, "module.eks.aws_eks_cluster.this[0]": +/-}
    scan: [cluster-iam-role-name-null]
  - title: Passing the role's existing name keeps both
    config: [bad, existing-name]
    run: plan
    expect: *kept
    scan: []
  - title: 'On AWS provider 3.59.0, "" still replaces both'
    config: [good, provider-3-59]
    versions: {aws: 3.59.0}
    run: plan
    expect: *replaced
    scan: [cluster-iam-role-name-null]
  - title: And null still keeps both
    config: [bad, provider-3-59]
    run: plan
    expect: *kept
    scan: []
