title: Groups built in locals with for and merge
upgrades:
  - to: 21.19.0
