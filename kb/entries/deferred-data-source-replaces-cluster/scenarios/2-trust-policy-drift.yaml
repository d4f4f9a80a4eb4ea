title: A manual edit of a trust policy, and a plan that blames subnet_ids
versions: {terraform: 1.15.5, aws: 5.24.0}
edits:
  provider-5:
    - {file: versions.tf, old: "~> 6.46", new: "~> 5.0"}
  prevent-destroy:
    - {old: "  vpc_config {", new: "  lifecycle {\n    prevent_destroy = true\n  }\n\n  vpc_config {"}
steps:
  - title: Create a hand-written cluster whose subnet lookup depends on its role
    config: [bad, scenarios/hand-written, provider-5]
    run: apply -auto-approve
  - title: Someone edits the role's trust policy outside Terraform
    aws:
      service: iam
      operation: UpdateAssumeRolePolicy
      parameters:
        RoleName: shop-cluster
        PolicyDocument: >-
          {"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "sts:AssumeRole",
          "Principal": {"Service": ["eks.amazonaws.com", "ec2.amazonaws.com"]}}]}
  - title: With no change to the code, AWS provider 5.24.0 replaces the cluster
    run: plan
    expect:
      output: [subnet_ids, "] -> (known after apply) # forces replacement"]
      actions: {aws_iam_role.cluster: update, data.aws_subnets.private: read, aws_eks_cluster.this: -/+}
    scan: [deferred-data-source-replaces-cluster]
  - title: "Wrong fix: prevent_destroy only turns the replacement into an error"
    config: [bad, scenarios/hand-written, provider-5, prevent-destroy]
    run: plan
    expect:
      fails: true
      output: [Instance cannot be destroyed]
    scan: [deferred-data-source-replaces-cluster]
  - title: From AWS provider 5.25.0, a cluster's subnets are updated in place
    config: [bad, scenarios/hand-written, provider-5]
    versions: {aws: 5.25.0}
    run: plan
    expect:
      actions: {data.aws_subnets.private: read, aws_eks_cluster.this: update}
    scan: []
  - title: "Way out, back on 5.24.0: apply the upstream change by itself"
    versions: {aws: 5.24.0}
    run: apply -auto-approve -target=aws_iam_role.cluster
    expect: {output: ["0 added, 1 changed, 0 destroyed"]}
  - title: The replacement is gone, until the next change
    run: plan
    expect: {output: [No changes.]}
    scan: []
