"""What the reader of each file format gives, and the refusal for a format that has no reader."""

from collections.abc import Iterator

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _

Rows = Iterator[tuple[int, list[str]]]
"""Each row's line number, and its cells as text."""
NamedRows = tuple[str | None, Rows]
"""A sheet's name and its rows."""


def unsupported(what: str) -> Refusal:
    advice = _("Open the scores in a spreadsheet program and save them as XLSX or CSV.")
    return Refusal("unsupported_format", f"{what} {advice}")
