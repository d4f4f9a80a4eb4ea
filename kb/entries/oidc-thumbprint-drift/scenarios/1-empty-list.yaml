title: A thumbprint that IAM filled in is planned away
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  small:
    - {old: "module \"eks\" {", new: "module \"eks\" {\n  dataplane_wait_duration = \"1s\"\n  cluster_encryption_config = {}"}
  listed:
    - old: include_oidc_root_ca_thumbprint = false
      new: |-
        include_oidc_root_ca_thumbprint = false
          custom_oidc_thumbprints = ["06b25927c42a721631c1efd9431e648fa62e1e39"]
steps:
  - title: Create the cluster and its OIDC provider, with no thumbprint
    config: [bad, small]
    run: apply -auto-approve
  - title: Real IAM fills in a thumbprint. The mock does not, so the lab sets one
    aws:
      service: iam
      operation: UpdateOpenIDConnectProviderThumbprint
      parameters:
        OpenIDConnectProviderArn: arn:aws:iam::123456789012:oidc-provider/localhost/id/shop
        ThumbprintList: [06b25927c42a721631c1efd9431e648fa62e1e39]
  - title: The next plan removes it
    run: plan
    expect:
      actions: {"module.eks.aws_iam_openid_connect_provider.oidc_provider[0]": update}
    scan: [oidc-thumbprint-drift]
  - title: With that thumbprint in custom_oidc_thumbprints, the plan is empty
    config: [bad, small, listed]
    run: plan
    expect: {output: [No changes.]}
    scan: []
