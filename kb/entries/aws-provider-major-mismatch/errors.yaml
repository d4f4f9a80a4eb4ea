- when:
    text:
      - type "elastic_gpu_specifications" are not expected | type "elastic_inference_accelerator" are not expected
      - eks | node-group
  confidence: likely
  message: "Validation fails: releases before 21 use launch template blocks that AWS provider 6 removed."
  fix: Add "< 6.0" to the AWS provider's constraint until the module is on 21, and run terraform init -upgrade.

- when:
    text: [hashicorp/aws, no available releases match the given constraints, "< 6.0.0 | ~> 5.", ">= 6. | ~> 6."]
  confidence: likely
  message: "terraform init finds no AWS provider: one constraint in this root needs 6, and another forbids it."
  fix: Run terraform providers to see which. EKS 21, IAM 6 and VPC 6 go with provider 6, and EKS 20 with 5.

- when:
    text: type "elastic_gpu_specifications" are not expected | type "elastic_inference_accelerator" are not expected
  confidence: possible
  message: "Validation fails: AWS provider 6 removed this launch template block, which the module has before 21."
  fix: Add "< 6.0" to the AWS provider's constraint until the module is on 21, and run terraform init -upgrade.
  check: See whether the file in the error is in one of the EKS module's node group submodules.

- when:
    text: [hashicorp/aws 5.*does not match configured version constraint, ">= 6. | ~> 6."]
  confidence: possible
  message: "terraform init fails: the lock file holds AWS provider 5, and something here needs 6, as EKS 21 does."
  fix: If you meant to upgrade, run terraform init -upgrade. If not, hold EKS to 20, and IAM and VPC to 5.
  check: Run terraform providers to see which module asks for 6.
