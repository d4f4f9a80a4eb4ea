- when:
    text:
      - client.authentication.k8s.io/v1alpha1
      - invalid apiVersion | ExecCredential | exec plugin is configured to use API version
  confidence: certain
  message: The client and its credential command do not agree on v1alpha1, which Kubernetes 1.24 removed from its client library.
  fix: Set api_version to "client.authentication.k8s.io/v1beta1", and update the AWS CLI. For a kubeconfig, run aws eks update-kubeconfig again.
