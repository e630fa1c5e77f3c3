"""The use cases: what the command line, the API and the pages can do with a club's records.

A use case is a plain function. It takes a transaction and typed inputs, and returns frozen
dataclasses. pyproject.toml gives the order in which these packages may import each other.
"""
