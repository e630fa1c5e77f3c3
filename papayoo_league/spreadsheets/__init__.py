"""Reads scores and lists of people from files, and writes tables as CSV or XLSX."""
