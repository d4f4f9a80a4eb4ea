- when:
    text: [169.254.170.23, i/o timeout | connection refused | context deadline exceeded | no route to host | timed out | Connect timeout]
  confidence: likely
  message: The pod has a Pod Identity association, but no agent answers on its node.
  fix: >-
    Add the add-on eks-pod-identity-agent with before_compute = true. If it is installed, check that it runs
    on that node and that no proxy is in the way.
