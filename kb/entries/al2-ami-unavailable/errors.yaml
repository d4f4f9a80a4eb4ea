- when:
    text: [AMI Type AL2_, is only supported for kubernetes versions]
  confidence: certain
  message: EKS refused the node group, because it has no Amazon Linux 2 image after Kubernetes 1.32.
  fix: &move Set ami_type to an AL2023 or Bottlerocket type and port the user data, or hold the group at 1.32.
- when:
    text:
      - ami/1.33/ | ami/1.34/ | ami/1.35/ | ami/1.36/ | ami/1.37/ | ami/1.38/ | ami/1.39/
      - /amazon-linux-2/ | /amazon-linux-2-
      - couldn't find resource | ParameterNotFound
  confidence: certain
  message: The image lookup failed, because there is no Amazon Linux 2 image after Kubernetes 1.32.
  fix: *move
