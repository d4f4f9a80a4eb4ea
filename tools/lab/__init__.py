"""Runs the entries' examples through real Terraform against a mock AWS. See docs/lab.md."""
