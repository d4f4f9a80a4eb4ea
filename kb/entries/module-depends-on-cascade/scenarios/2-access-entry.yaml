title: An access entry edit and the node group submodule, on 21.19.0
versions: {terraform: 1.15.5, aws: 6.46.0}
edits:
  provider-6:
    - {file: versions.tf, old: "~> 5.100", new: "~> 6.46"}
  regroup:
    - {old: '["viewers"]', new: '["viewers", "debuggers"]'}
  pass-partition:
    - old: "  depends_on ="
      new: "  partition  = \"aws\"\n  account_id = \"123456789012\"\n  depends_on ="
  remove-depends-on:
    - {old: "\n  depends_on = [aws_eks_access_entry.support]\n", new: ""}
steps:
  - title: Create the cluster, an access entry, and a node group that depends on it
    config: [bad, scenarios/access-entry, provider-6]
    run: apply -auto-approve
  - title: Add a group to the access entry, and the node role's attachments are replaced
    config: [bad, scenarios/access-entry, provider-6, regroup]
    run: plan
    expect:
      actions:
        aws_eks_access_entry.support: update
        module.workers.aws_iam_role_policy_attachment.this[*]: +/-
    scan: [module-depends-on-cascade, iam-attachment-create-before-destroy]
  - title: "Stopgap: with partition and account_id passed, nothing is replaced"
    config: [bad, scenarios/access-entry, provider-6, regroup, pass-partition]
    run: plan
    expect:
      output: [release_version*(known after apply), "Plan: 0 to add, 3 to change, 0 to destroy."]
    scan: []
  - title: "The fix: without depends_on, only the access entry changes"
    config: [bad, scenarios/access-entry, provider-6, regroup, remove-depends-on]
    run: plan
    expect:
      output: ["Plan: 0 to add, 1 to change, 0 to destroy."]
    scan: []
