- when:
    text: You must be logged in to the server | the server has asked for the client to provide credentials
  confidence: possible
  message: &message >-
    The cluster does not know this identity. From module 20, nobody has access unless it is granted, not even
    the cluster's creator.
  fix: &fix Add an item to access_entries that gives the role AmazonEKSClusterAdminPolicy.
  check: &check >-
    Compare aws sts get-caller-identity with aws eks list-access-entries. If your role is not listed, it was
    never given access.
- when:
    summary: Unauthorized
  unless:
    text: UnauthorizedOperation | UnauthorizedException | 401 Unauthorized
  confidence: possible
  message: *message
  fix: *fix
  check: *check
# kubectl fetches a new token for each call, so it has not expired.
- when:
    text: "error: You must be logged in to the server"
  priority: 1
  confidence: possible
  message: *message
  fix: *fix
  check: *check
