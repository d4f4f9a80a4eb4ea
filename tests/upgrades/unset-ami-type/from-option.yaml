title: Groups with no ami_type, whose types come from the option
upgrades:
  - {to: 21.19.0, ami_types: [AL2_x86_64]}
