- when:
    text: [reading IAM Role Policy Attachment, empty result | couldn't find resource]
  confidence: possible
  message: >-
    The policy was detached just after it was attached, so the role now lacks it. That happens when one apply
    also destroys the same attachment under its old address.
  fix: Plan and apply again now. Next time, give an attachment that changes its key a moved block.
  check: Look in the same apply for a destroyed attachment with the same role and policy.
