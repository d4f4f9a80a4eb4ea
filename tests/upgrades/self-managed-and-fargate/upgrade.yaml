title: Self-managed groups and Fargate profiles
upgrades:
  - to: 21.19.0
