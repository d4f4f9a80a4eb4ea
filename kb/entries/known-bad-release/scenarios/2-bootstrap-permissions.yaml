title: A cluster from 19 is upgraded to an early 20
versions: {terraform: 1.15.5, aws: 5.100.0}
edits:
  release-20-8:
    - {old: 19.21.0, new: 20.8.5}
  release-20-37:
    - {old: 19.21.0, new: 20.37.2}
steps:
  - title: Create the cluster with 19.21.0
    config: [bad, scenarios/from-19]
    run: apply -auto-approve
  - title: On 20.8.5 the cluster is replaced
    config: [bad, scenarios/from-19, release-20-8]
    run: plan
    expect:
      output: ["bootstrap_cluster_creator_admin_permissions = true -> false # forces replacement"]
    scan: [known-bad-release]
  - title: "The fix: on 20.37.2 it is updated in place"
    config: [bad, scenarios/from-19, release-20-37]
    run: plan
    expect:
      actions: {"module.eks.aws_eks_cluster.this[0]": update}
    scan: []
