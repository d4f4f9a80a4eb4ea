title: The key's administrator follows whoever plans
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  small:
    - {old: "module \"eks\" {", new: "module \"eks\" {\n  dataplane_wait_duration = \"1s\""}
    - new: |
        output "key_administrator" {
          value = one([for s in jsondecode(module.eks.kms_key_policy).Statement : s.Principal.AWS if s.Sid == "KeyAdministration"])
        }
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
steps:
  - title: Create the role platform
    config: [bad, small, as-platform]
    aws: {service: iam, operation: CreateRole, parameters: {RoleName: platform, AssumeRolePolicyDocument: "{}"}}
  - title: Create the role developer
    aws: {service: iam, operation: CreateRole, parameters: {RoleName: developer, AssumeRolePolicyDocument: "{}"}}
  - title: Create the cluster and its key as platform
    run: apply -auto-approve
  - title: Planned as developer, the same code hands the key over. The mock enforces no key policy
    config: [bad, small, as-developer]
    run: plan
    keep:
      module.eks.module.kms.aws_kms_key.this[0]: [policy, description]
    expect:
      output: ['role/platform" -> "*role/developer"']
      actions: {"module.eks.module.kms.aws_kms_key.this[0]": update}
    scan: [kms-key-admin-is-caller]
  - title: Apply the fix as platform, which still holds the key
    config: [good, small, as-platform]
    run: apply -auto-approve
  - title: "The fix: developer's plan is empty"
    config: [good, small, as-developer]
    run: plan
    expect: {output: [No changes.]}
    scan: []
