title: A tag holds a value that is known only after apply
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  in-a-template:
    - {old: "time_static.created.rfc3339", new: '"at ${time_static.created.rfc3339}", AppliedAt = timestamp()'}
  computed-key:
    - old: "  tags = {"
      new: |2-
          access_entries = {
            (aws_iam_role.ops.arn) = { principal_arn = aws_iam_role.ops.arn }
          }

          tags = {
    - new: |
        resource "aws_iam_role" "ops" {
          assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = [] })
        }
  policy-list-on-18:
    - {old: 20.37.2, new: 18.31.2}
    - {old: "enable_cluster_creator_admin_permissions = true", new: "iam_role_additional_policies = [aws_iam_policy.extra.arn]"}
    - new: |
        resource "aws_iam_policy" "extra" {
          policy = jsonencode({ Version = "2012-10-17", Statement = [] })
        }
steps:
  - title: On 20.20.0 the first plan fails
    config: [bad]
    run: plan
    expect: &fails
      fails: true
      output: [Invalid for_each argument]
    scan: [unknown-value-in-for-each-input]
  - title: Terraform 1.15 knows that a template or timestamp() is not null, so those pass
    config: [bad, in-a-template]
    run: plan
    expect:
      actions: {"module.eks.aws_ec2_tag.cluster_primary_security_group[*]": create}
    scan: []
  - title: "The fix: on 20.37.2 the same tag plans"
    config: [good]
    run: plan
    expect:
      actions: {'module.eks.aws_ec2_tag.cluster_primary_security_group["CreatedAt"]': create}
    scan: []
  - title: A computed key still fails there
    config: [good, computed-key]
    run: plan
    expect: *fails
    scan: [unknown-value-in-for-each-input]
  - title: So does a computed ARN in the policy list of 18
    config: [good, policy-list-on-18]
    run: plan
    expect: *fails
    scan: [unknown-value-in-for-each-input]
