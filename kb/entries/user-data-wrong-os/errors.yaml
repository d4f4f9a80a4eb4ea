- when:
    text: User data was not a TOML format | Error parsing TOML user data
  confidence: likely
  message: A Bottlerocket node was given user data that is not TOML.
  fix: >-
    Set a BOTTLEROCKET ami_type, even beside ami_id, or platform = "bottlerocket" before release 20.9.0.
    Put only TOML in bootstrap_extra_args.
- when:
    text: "`platform` is no longer valid"
  confidence: certain
  message: This release chooses a self-managed group's user data by ami_type, and rejects platform.
  fix: Remove platform, and name the system in ami_type.
- when:
    text: Instances failed to join the kubernetes cluster
  confidence: possible
  priority: -1
  message: The nodes may have been given the user data of another operating system.
  fix: Set the ami_type that matches the image.
  check: If the group sets ami_id, compare that image's system with its ami_type.
