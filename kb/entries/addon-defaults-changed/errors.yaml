- when:
    text: EKS Add-On*ConfigurationConflict | ConfigurationConflict*aws_eks_addon | Conflicts found when trying to apply
  confidence: likely
  message: >-
    EKS will not overwrite objects that are already in the cluster. From 21, add-ons are created with conflict
    resolution NONE, and older clusters have preinstalled copies.
  fix: >-
    Move any edits into configuration_values, then set resolve_conflicts_on_create to OVERWRITE, or
    resolve_conflicts_on_update if an update failed.
