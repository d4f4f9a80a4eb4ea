# Both errors show that the cluster was to be replaced, but not why.
- when:
    text: [Instance cannot be destroyed, aws_eks_cluster]
  <<: &reading
    confidence: possible
    priority: 1
    message: >-
      Terraform set out to replace the cluster. If you changed nothing that forces that, a data source that is
      read only during the apply may be feeding its role or its subnets.
    fix: Refer to the resource itself instead of looking it up, or remove the depends_on that postpones the lookup.
  check: >-
    Plan without prevent_destroy, do not apply, and scan that plan. This is the cause if the line marked "forces
    replacement" is "(known after apply)" and comes from a data source that "will be read during apply".

- when:
    text: Cluster already exists with name
  <<: *reading
  check: >-
    Plan again and scan that plan. A replaced cluster whose role is also replaced points to the role's name; one
    fed by a data source that "will be read during apply" points to that lookup. If the cluster is only created,
    it exists outside this state.
