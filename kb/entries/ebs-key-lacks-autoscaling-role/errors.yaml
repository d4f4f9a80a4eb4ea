- when:
    text: Client.InvalidKMSKey.InvalidState
  confidence: likely
  message: >-
    Instances are terminated at launch because their disks' KMS key cannot be used. Usually its policy does not
    name Auto Scaling's service-linked role.
  fix: Let AWSServiceRoleForAutoScaling use the key and create grants on it. Check too that the key is enabled.
