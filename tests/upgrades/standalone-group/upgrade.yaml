title: A managed group called beside the cluster, on an early 20
upgrades:
  - to: 21.19.0
