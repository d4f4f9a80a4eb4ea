title: "Control: inputs are renamed, no default is pinned, and a policy that 21 drops is added back"
edits:
  bump:
    - {old: 20.37.2, new: 21.19.0}
    - {file: versions.tf, old: "~> 5.95", new: "~> 6.28"}
  rename:
    - {old: "cluster_name    =", new: "name               ="}
    - {old: cluster_version, new: kubernetes_version}
    - {old: "  eks_managed_node_group_defaults = { ami_type = \"AL2023_ARM_64_STANDARD\" }\n\n", new: ""}
    - {old: cluster_ip_family, new: ip_family}
    - {old: "      instance_types", new: "      ami_type = \"AL2023_ARM_64_STANDARD\"\n      instance_types"}
    - old: "  eks_managed_node_groups"
      new: |2-
          iam_role_additional_policies = { pods = "arn:aws:iam::aws:policy/AmazonEKSVPCResourceController" }

          eks_managed_node_groups
upgrades:
  - {to: 21.19.0, by_hand: [config, bump, rename], fails: [announced, fmt, policies]}
