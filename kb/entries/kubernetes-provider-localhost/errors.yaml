- when:
    text: http://localhost/api | http://localhost/version | no configuration has been provided*KUBERNETES_MASTER
  confidence: likely
  message: &message The provider had no host, so it never reached the cluster. Either the endpoint is unknown in this plan, which can mean that the cluster is being replaced, or the provider is not configured.
  fix: &fix Plan with -target on the cluster and look for a replacement. Then give the provider the module's cluster_endpoint, not a data source's.
- when:
    text: "dial tcp 127.0.0.1:80: connect | dial tcp [::1]:80: connect"
    block: kubernetes_ | helm_ | kubectl_
  confidence: likely
  message: *message
  fix: *fix
- when:
    text: "dial tcp 127.0.0.1:80: connect | dial tcp [::1]:80: connect"
  unless:
    block: "*"
  confidence: possible
  message: *message
  fix: *fix
  check: See whether the error comes from a kubernetes, helm or kubectl resource.
