"""Measures the targets of docs/speed.md."""
