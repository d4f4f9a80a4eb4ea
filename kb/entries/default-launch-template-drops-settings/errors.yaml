- when:
    text: [launch_template.0.id, cannot be shorter than 1 character]
  confidence: certain
  message: The group has create_launch_template = false, which from release 19 needs a launch_template_id.
  fix: Remove that line and set disks in block_device_mappings, or pass your own template's ID.
