title: "Control: only the versions change"
edits:
  bump:
    - {old: 20.37.2, new: 21.19.0}
    - {file: versions.tf, old: "~> 5.95", new: "~> 6.28"}
upgrades:
  - {to: 21.19.0, by_hand: [config, bump], fails: [init]}
