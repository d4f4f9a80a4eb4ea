title: Moving from Amazon Linux 2 to AL2023 drops the script
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  kubernetes-1-32:
    - {old: '"1.33"', new: '"1.32"'}
  al2:
    - {old: AL2023_x86_64_STANDARD, new: AL2_x86_64}
steps:
  - title: Create an Amazon Linux 2 group with a script
    config: [bad, kubernetes-1-32, al2]
    run: apply -auto-approve
  - title: Change only ami_type, and the launch template loses its user data
    config: [bad, kubernetes-1-32]
    run: plan
    expect:
      output: ['- user_data*-> null']
      actions:
        module.workers.aws_launch_template.this[0]: update
    scan: [user-data-input-ignored, node-group-replaced-by-input]
  - title: "The fix: with cloudinit_pre_nodeadm, the user data is rewritten and not removed"
    config: [good, kubernetes-1-32]
    run: plan
    expect:
      output: ['~ user_data*-> "Q29udGVudC1UeXBl']
    scan: [node-group-replaced-by-input]
