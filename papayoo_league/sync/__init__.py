"""Merging two copies of one club. docs/architecture.md says how it works, and why."""
