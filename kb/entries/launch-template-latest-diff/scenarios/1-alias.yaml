title: The alias differs from the number that the group reports
versions: {terraform: 1.15.5, aws: 6.46.0}
steps:
  - title: Real EKS turns the alias into a number. The mock does not, so the group is created with the number
    config: [good]
    run: apply -auto-approve
  - title: With $Latest, the plan updates the group, although version 1 is the latest
    config: [bad]
    run: plan
    expect:
      output: ['"1" -> "$Latest"']
    scan: [launch-template-latest-diff]
  - title: "The fix: without the input, the plan is empty"
    config: [good]
    run: plan
    expect: {output: [No changes.]}
    scan: []
