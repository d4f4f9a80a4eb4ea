"""The AWS that Terraform sees inside the sandbox."""
