title: "Control: the aws-auth inputs that 20 rejects are deleted"
edits:
  delete:
    - {old: 19.16.0, new: 20.37.2}
    - {old: "  create_aws_auth_configmap = true\n  manage_aws_auth_configmap = true\n", new: ""}
    - {old: 'platform = "bottlerocket"', new: 'ami_type = "BOTTLEROCKET_x86_64"'}
upgrades:
  - {to: 20.37.2, by_hand: [config, delete], fails: [announced, aws-auth]}
