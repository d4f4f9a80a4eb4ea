- when:
    text: Remote access configuration cannot be specified with a launch template
  confidence: certain
  message: EKS refused the node group, because it has both remote_access and a launch template.
  fix: Replace remote_access with key_name and a rule for port 22, or reach the nodes through Systems Manager.
