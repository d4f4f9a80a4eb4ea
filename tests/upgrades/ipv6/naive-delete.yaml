title: "Control: the name and version are renamed, and whatever else 21 rejects is deleted"
edits:
  bump:
    - {old: 20.37.2, new: 21.19.0}
    - {file: versions.tf, old: "~> 5.95", new: "~> 6.28"}
  delete:
    - {old: "cluster_name    =", new: "name               ="}
    - {old: cluster_version, new: kubernetes_version}
    - {old: "  eks_managed_node_group_defaults = { ami_type = \"AL2023_ARM_64_STANDARD\" }\n\n", new: ""}
    - {old: "  cluster_ip_family = \"ipv6\"\n\n", new: ""}
upgrades:
  - {to: 21.19.0, by_hand: [config, bump, delete], fails: [cluster, node-groups]}
