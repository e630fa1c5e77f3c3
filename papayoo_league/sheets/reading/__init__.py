"""Reads a club's spreadsheets as people keep them. It knows no database.

grids, workbook    a file's rows of text
scan, headers      which rows are titles, headers and scores
long, wide, pad    each layout's rows, as entries
figures, sessions  what the entries stand for, and their sessions
checks, totals     the validator, and the sheet's own additions
"""

from .reader import read_sheet
from .results import Sheet, SheetSession

__all__ = ["Sheet", "SheetSession", "read_sheet"]
