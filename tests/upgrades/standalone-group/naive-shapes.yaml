title: "Control: inputs are renamed, and taints stay a list"
edits:
  rename:
    - {file: versions.tf, old: "~> 5.34", new: "~> 6.28"}
    - {old: "20.2.1\"\n\n  cluster_name    = \"analytics\"\n  cluster_version = \"1.29\"\n", new: "21.19.0\"\n\n  name               = \"analytics\"\n  kubernetes_version = \"1.29\"\n\n"}
    - {old: "  vpc_id          = local.vpc_id\n  subnet_ids      =", new: "  vpc_id     = local.vpc_id\n  subnet_ids ="}
    - {old: 20.2.1, new: 21.19.0}
    - {old: "  cluster_version = module.eks.cluster_version\n", new: ""}
upgrades:
  - {to: 21.19.0, by_hand: [config, rename], fails: [fmt, validate]}
