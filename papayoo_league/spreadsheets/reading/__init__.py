"""Reads sessions of scores from a spreadsheet or a BG Stats file. It uses no database.

Call `reader.read_scores`, with `overrides` as its options. For a spreadsheet, in order:

- `scan`, `headers` and `header_fitting` find the tables of scores, and `dates` dates their rows.
- `long`, `wide` and `pad` turn each layout's rows into `entries`.
- `score_kinds` decides whether those are rounds or totals, and `sessions` groups them.
- `summaries` drops what the file holds twice.
- `checks` validates each session, and `report` collects the faults and notes.
"""
