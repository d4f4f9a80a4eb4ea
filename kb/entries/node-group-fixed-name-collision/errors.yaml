- when:
    text: NodeGroup already exists with name
  confidence: likely
  message: The new node group wants a name that is in use. A replacement is created before the old group is deleted.
  fix: Change the group's name, or remove use_name_prefix = false. If the plan was a plain create, import the group.
