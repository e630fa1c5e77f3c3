"""Spreadsheets and other files that people make and open."""
