- when:
    text: The specified access entry resource is already in use
  unless:
    plan: deferred aws_caller_identity
  confidence: likely
  message: >-
    This role already has an access entry, and EKS allows only one. It comes from the creator flag, another item
    of access_entries, a self-managed group, Karpenter, or EKS itself.
  fix: >-
    Keep one owner for the role: remove enable_cluster_creator_admin_permissions, or set create_access_entry = false.
    Import an entry that EKS made. Do not delete a node role's entry.
