title: Karpenter with Pod Identity on 20
upgrades:
  - to: 21.19.0
