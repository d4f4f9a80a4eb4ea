title: Add-ons, identity providers, a key of one's own and security group rules
upgrades:
  - to: 20.37.2
  - to: 21.19.0
