title: A wrapper module that takes its groups and add-ons through variables
upgrades:
  - to: 21.19.0
