"""Reads a club's spreadsheets as people keep them. It knows no database.

In the order of the work, which `reader` directs:

- `grids` and `workbook` give a file's rows of text.
- `scan`, `headers` and `fitting` tell titles from headers from scores.
- `long`, `wide` and `pad` turn each layout's rows into entries.
- `figures` and `seasons` say what the entries stand for, and `sessions` gathers them.
- `summaries` leaves out what the file says twice.
- `checks` calls the validator, and `totals` checks the sheet's own additions.
"""

from typing import TYPE_CHECKING

from .results import OptionNames, Sheet, SheetSession

if TYPE_CHECKING:
    from .reader import read_sheet
else:

    def __getattr__(name: str) -> object:
        """Load the reader on first use: every command that prints JSON imports its results."""
        if name != "read_sheet":
            raise AttributeError(name)
        from .reader import read_sheet

        return read_sheet


__all__ = ["OptionNames", "Sheet", "SheetSession", "read_sheet"]
