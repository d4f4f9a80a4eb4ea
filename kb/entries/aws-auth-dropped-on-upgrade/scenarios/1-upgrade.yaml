title: What 20 plans for the ConfigMap that 19 managed
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  move:
    - new: |
        moved {
          from = module.eks.kubernetes_config_map_v1_data.aws_auth
          to   = module.aws_auth.kubernetes_config_map_v1_data.aws_auth
        }
steps:
  - title: The lab has no Kubernetes, so it starts from a synthetic state that holds only the ConfigMap's data
    config: [bad, scenarios/from-19]
    run: state push state.json
  - title: The old resource is destroyed while the submodule writes the same ConfigMap
    run: plan -refresh=false -target=module.aws_auth -target=module.eks.kubernetes_config_map_v1_data.aws_auth
    expect:
      actions:
        module.eks.kubernetes_config_map_v1_data.aws_auth[0]: delete
        module.aws_auth.kubernetes_config_map_v1_data.aws_auth[0]: create
    scan: [aws-auth-dropped-on-upgrade (json)]
  - title: Moved instead, it loses the node role
    config: [bad, scenarios/from-19, move]
    run: plan -refresh=false -target=module.aws_auth -target=module.eks.kubernetes_config_map_v1_data.aws_auth
    expect:
      output: ['- * "rolearn": "*general-node-group"']
    scan: [aws-auth-dropped-on-upgrade]
  - title: With a removed block, the old resource is only forgotten
    config: [good, scenarios/from-19]
    run: plan -refresh=false -target=module.aws_auth -target=module.eks.kubernetes_config_map_v1_data.aws_auth
    expect:
      actions: {"module.eks.kubernetes_config_map_v1_data.aws_auth[0]": forget}
    scan: []
