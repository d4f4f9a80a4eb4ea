title: The inputs of 20 on release 21
# Terraform 1.15 rejects the arguments while it fetches the modules, before the lab records anything.
versions: {opentofu: 1.11.5, aws: 6.46.0}
edits:
  taints-as-a-list:
    - old: "    general = {\n"
      new: "    general = {\n      taints = [{ key = \"batch\", effect = \"NO_SCHEDULE\" }]\n"
  policies-as-a-list:
    - old: "  addons = {"
      new: "  iam_role_additional_policies = [\"arn:aws:iam::aws:policy/AmazonEKSVPCResourceController\"]\n\n  addons = {"
steps:
  - title: Each outdated argument is rejected
    config: [bad]
    run: validate
    expect:
      fails: true
      output: [Unsupported argument, cluster_name, eks_managed_node_group_defaults]
    scan: [module-input-wrong-major]
  - title: So are lists where the release takes maps
    config: [good, taints-as-a-list, policies-as-a-list]
    run: validate
    expect:
      fails: true
      output: [Invalid value for input variable]
    scan: [module-input-wrong-major]
  - title: "The fix: the new names, and the defaults moved into the group"
    config: [good]
    run: validate
