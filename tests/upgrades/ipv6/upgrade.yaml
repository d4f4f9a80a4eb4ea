title: An IPv6 cluster
upgrades:
  - to: 21.19.0
