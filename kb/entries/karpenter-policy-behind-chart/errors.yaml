- when:
    text:
      - karpenter | nodeclaim | nodeclass | instanceprofile.garbagecollection
      - >-
        not authorized to perform: ec2:CreateTags | not authorized to perform: iam:ListInstanceProfiles |
        not authorized to perform: iam:GetInstanceProfile | not authorized to perform: ec2:DescribePlacementGroups |
        not authorized to perform: ec2:DescribeInstanceStatus
  unless:
    text: explicit deny | ListInstanceProfilesForRole | with module. | assumed-role/*/i-0* is not authorized to perform
  <<: &behind
    confidence: likely
    message: Karpenter is denied an action that its version needs, and that older policies of the submodule lack.
    fix: >-
      On 20, set enable_v1_permissions = true. For Karpenter 1.7 and later, upgrade the submodule or attach a
      small policy with that action.

- when:
    text: ec2:DescribeInstanceStatus permission is not allowed
  <<: *behind
