title: The upgrade to 21 detaches the policy
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  small:
    - {old: "module \"eks\" {", new: "module \"eks\" {\n  dataplane_wait_duration = \"1s\"\n  encryption_config = null"}
steps:
  - title: Create the cluster on 20.37.2
    config: [bad, scenarios/on-20]
    run: apply -auto-approve
    expect:
      policies: {shop-cluster-*: [AmazonEKSClusterPolicy, AmazonEKSVPCResourceController, shop-cluster-*]}
  - title: On 21.19.0 the attachment is deleted
    config: [bad, small]
    versions: {aws: 6.46.0}
    run: plan
    expect:
      actions: {'*.this["AmazonEKSVPCResourceController"]': delete}
    scan: [vpc-resource-controller-policy-dropped (json)]
  - title: "The fix: the attachment only moves"
    config: [good, small]
    run: plan
    expect:
      actions: {'*.additional["pod_eni"]': no-op}
    scan: []
