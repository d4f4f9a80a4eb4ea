- when:
    text: [AccessDeniedException, "kms:DescribeKey | kms:GetKeyPolicy | kms:PutKeyPolicy"]
    address: module.*.module.kms.aws_kms_key.this
  unless:
    text: identity-based policy | service control policy | permissions boundary | session policy
  confidence: likely
  message: &message >-
    The KMS key's own policy does not admit this identity. With no kms_key_administrators and the default policy
    off, only the identity that last applied can manage the key.
  fix: &fix As that identity, apply kms_key_enable_default_policy = true and stable role ARNs in kms_key_administrators.
- when:
    text: [AccessDeniedException, "kms:DescribeKey"]
  unless:
    text: identity-based policy | service control policy | permissions boundary | session policy
  confidence: possible
  message: *message
  fix: *fix
  check: See whether the key is the EKS module's, and whether its policy in the state has a principal that ends in :root.
- when:
    text: The new key policy will not allow you to update the key policy in the future
  confidence: possible
  message: >-
    KMS refuses a policy that leaves out the identity that applies it. The module names the identity that made
    the plan, or only those in kms_key_administrators.
  fix: Set kms_key_enable_default_policy = true, and list the applying role in kms_key_administrators.
  check: See whether the failing key is the EKS module's, and whether the applying role is in its planned policy.
