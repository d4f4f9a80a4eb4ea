"""Prove an upgrade: apply a configuration, let the rewriter change it, and plan the result."""
