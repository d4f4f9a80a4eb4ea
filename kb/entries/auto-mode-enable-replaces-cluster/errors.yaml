- when:
    text: bootstrapSelfManagedAddons must be set to false
  confidence: likely
  message: >-
    EKS will not create an Auto Mode cluster with bootstrap_self_managed_addons on. That value is only right for
    a cluster that existed before Auto Mode was turned on.
  fix: >-
    For a new cluster, leave the flag out of the module call or set it to false. If this cluster should already
    exist, stop and find out why the plan creates it.
