title: aws-auth on an early 19 and provider 4
versions: {aws: 4.67.0}
upgrades:
  - to: 20.37.2
  - {to: 21.19.0, plan: true}
