- when:
    text: [EKS Add-On, aws-ebs-csi-driver | aws-efs-csi-driver, timeout while waiting for state to become 'ACTIVE']
  confidence: possible
  message: The driver's controller never became healthy. A common cause is that the add-on has no IAM role.
  fix: Give the add-on a role, in pod_identity_association or service_account_role_arn.
  check: >-
    Run kubectl -n kube-system get pods. A controller in CrashLoopBackOff points to the role; one that is
    Pending has no node to run on.

- when:
    text:
      - verify network connection and IAM credentials | failed to provision volume with StorageClass | could not create volume in EC2
      - no EC2 IMDS role found | NoCredentialProviders | eks-node-group*is not authorized | assumed-role/*/i-0*is not authorized
  confidence: likely
  message: Volumes cannot be provisioned, because the CSI driver's controller has no IAM role of its own.
  fix: Give the add-on a role, in pod_identity_association or service_account_role_arn.
