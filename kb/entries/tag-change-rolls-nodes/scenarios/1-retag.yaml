title: A new tag value makes a new launch template version
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  next-revision:
    - {old: 4f2a9c1, new: 8be03d7}
  in-provider:
    - {file: versions.tf, old: '"eu-west-1"', new: "\"eu-west-1\"\n  default_tags {\n    tags = { Build = \"2\" }\n  }"}
steps:
  - title: Create the group
    config: [bad]
    run: apply -auto-approve
  - title: Change one tag, and the group is moved to a new template version
    config: [bad, next-revision]
    run: plan
    expect:
      output: ['version = "1" -> (known after apply)']
      actions:
        module.workers.aws_launch_template.this[0]: update
        module.workers.aws_eks_node_group.this[0]: update
    scan: [tag-change-rolls-nodes]
  - title: "The fix: a tag set through the provider's default_tags leaves the version alone"
    config: [bad, in-provider]
    run: plan
    expect:
      output: [tags_all]
    scan: []
