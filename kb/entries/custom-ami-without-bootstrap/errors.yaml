- when:
    text: Instances failed to join the kubernetes cluster
  confidence: possible
  message: The nodes may have had no bootstrap. EKS adds none when a group has an ami_id.
  fix: Set enable_bootstrap_user_data = true, or remove ami_id.
  check: See whether the group sets ami_id without enable_bootstrap_user_data.
