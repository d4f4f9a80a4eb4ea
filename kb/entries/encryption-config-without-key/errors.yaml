- when:
    text: does not have an attribute named "provider_key_arn"
  confidence: certain
  message: &message create_kms_key is false, but encryption is still on and has no key.
  fix: Set provider_key_arn in cluster_encryption_config. Or, only if the cluster never had a key, set cluster_encryption_config = {}.
- when:
    text: [encryption_config, provider_key_arn, The given key does not identify an element | does not have an element with the key]
  confidence: likely
  message: *message
  fix: Set provider_key_arn in cluster_encryption_config. Or, only if the cluster never had a key, set cluster_encryption_config = {}.
- when:
    text: '"encryption_config.0.provider.0.key_arn" is required'
  confidence: certain
  message: *message
  fix: >-
    Set provider_key_arn in encryption_config. Or, only if the cluster never had a key, set encryption_config = null.
    From 21, {} no longer means off.
