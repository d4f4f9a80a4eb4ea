- id: eks-pitfalls
  name: EKS Pitfalls
  description: Finds the traps of terraform-aws-modules/eks/aws.
  language: python
  # A change to one file can set off a pitfall in another, so the whole repository is scanned, once.
  entry: eks-pitfalls scan .
  pass_filenames: false
  files: '\.(tf|tofu|tfvars)(\.json)?$|\.hcl$|^\.eks-pitfalls'
