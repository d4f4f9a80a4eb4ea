- when:
    text:
      - ":coredns)"
      - timeout while waiting for state to become 'ACTIVE | unexpected state 'DEGRADED'
  confidence: possible
  priority: -1
  message: CoreDNS never became ready. In a cluster with only Fargate, that happens when no profile selects it.
  fix: Add a selector for the kube-system namespace to a Fargate profile, then restart CoreDNS.
  check: Run kubectl get nodes. If the cluster is meant to have only Fargate, see whether a profile selects kube-system.
