"""Reads sessions of scores from a spreadsheet or a BG Stats file. It uses no database.

Call `reader.read_scores`, with `overrides` as its options. For a spreadsheet, in order:

- `scan` and `headers` find the tables of scores, and `dates` dates their rows.
- `readings` lists the ways to read each table, and keeps those that add up.
- `long`, `wide` and `pad` turn each layout's rows into `entries`.
- `score_kinds` decides whether those are rounds or totals, and `sessions` groups them.
- `summaries` drops what the file holds twice.
- `checks` validates each session, and `report` collects the faults and notes.
"""
