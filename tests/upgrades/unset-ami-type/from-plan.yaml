title: Groups with no ami_type, whose types come from a plan
upgrades:
  - {to: 21.19.0, plan: true}
