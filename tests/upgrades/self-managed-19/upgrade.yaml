title: Self-managed groups on 19, with an aws-auth that the module created
upgrades:
  - to: 20.37.2
  - to: 21.19.0
