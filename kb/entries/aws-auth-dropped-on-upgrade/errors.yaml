- when:
    text: [Unreadable module subdirectory | Failed to expand subdir globs, modules/aws-auth]
  confidence: certain
  priority: 1
  message: The aws-auth submodule exists only in the 20 releases, and this call resolves to another.
  fix: Pin this call to version = "~> 20.0", which works beside a cluster on 21. Removing the call empties aws-auth.
