title: A second identity plans the same code
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  small:
    - {old: "module \"eks\" {", new: "module \"eks\" {\n  dataplane_wait_duration = \"1s\"\n  cluster_encryption_config = {}"}
  as-platform:
    - file: provider.tf
      old: region = "eu-west-1"
      new: |-
        region = "eu-west-1"
          assume_role { role_arn = "arn:aws:iam::123456789012:role/platform" }
  as-developer:
    - file: provider.tf
      old: region = "eu-west-1"
      new: |-
        region = "eu-west-1"
          assume_role { role_arn = "arn:aws:iam::123456789012:role/developer" }
  flag-off:
    - {old: permissions = true, new: permissions = false}
steps:
  - title: Create the role platform
    config: [bad, small, as-platform]
    aws: {service: iam, operation: CreateRole, parameters: {RoleName: platform, AssumeRolePolicyDocument: "{}"}}
  - title: Create the role developer
    aws: {service: iam, operation: CreateRole, parameters: {RoleName: developer, AssumeRolePolicyDocument: "{}"}}
  - title: Create the cluster as platform
    run: apply -auto-approve
  - title: Planned as developer, the same code takes the cluster away from platform
    config: [bad, small, as-developer]
    run: plan
    expect:
      output: ['role/platform" -> "*role/developer" # forces replacement']
      actions:
        module.eks.aws_eks_access_entry.this["cluster_creator"]: -/+
        module.eks.aws_eks_access_policy_association.this["cluster_creator_admin"]: -/+
    scan: [cluster-creator-follows-caller]
  - title: "Wrong fix: only turning the flag off deletes the last administrator"
    config: [bad, small, as-developer, flag-off]
    run: plan
    expect:
      actions: {'module.eks.aws_eks_access_policy_association.this["cluster_creator_admin"]': delete}
    scan: [no-cluster-admin-access (json)]
  - title: "The fix: with the role named, developer's plan is empty"
    config: [good, small, as-developer]
    run: plan
    expect: {output: [No changes.]}
    scan: []
