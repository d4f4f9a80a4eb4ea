# Argo CD installs the chart. With a helm_release the pitfall is the same.
resource "kubernetes_manifest" "karpenter" {
  manifest = {
    apiVersion = "argoproj.io/v1alpha1"
    kind       = "Application"
    metadata   = { name = "karpenter", namespace = "argocd" }
    spec = {
      project     = "default"
      destination = { name = "in-cluster", namespace = "kube-system" }
      source = {
        repoURL        = "public.ecr.aws/karpenter"
        chart          = "karpenter"
        targetRevision = "1.6.0"
        helm           = { valuesObject = { settings = { clusterName = "shop" } } }
      }
    }
  }
}
