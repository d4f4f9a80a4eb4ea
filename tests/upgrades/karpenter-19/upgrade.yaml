title: Karpenter with IRSA on 19, its node role in aws-auth
upgrades:
  - to: 20.37.2
  - to: 21.19.0
