- when:
    text: InvalidPermission.Duplicate | A duplicate Security Group rule was found
    address: aws_security_group_rule.node | aws_security_group_rule.cluster
  confidence: certain
  message: &message The rule exists already. Either a rule of yours repeats one that the module has built in, or an edited rule was created before its old version was deleted.
  fix: &fix Delete your rule and move its state to the module's key. For an edited CIDR list, give each new range a rule of its own.
- when:
    text: InvalidPermission.Duplicate | A duplicate Security Group rule was found
  confidence: possible
  message: *message
  fix: *fix
  check: See whether the security group in the error is the EKS module's node or cluster group.
