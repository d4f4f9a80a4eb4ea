- when:
    text: "cannot create REST client: no client config | Failed to construct REST client*kubernetes_manifest"
  confidence: likely
  message: kubernetes_manifest needs the API server while planning, and the provider has no host yet. The cluster does not exist, or its endpoint is unknown in this plan.
  fix: Move the manifests to a second root, or into a local Helm chart. If the cluster exists, first check that this plan does not replace it.
