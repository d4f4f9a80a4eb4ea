"""Derives the data in kb/releases from git checkouts of the upstream modules."""
