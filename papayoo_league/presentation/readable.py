"""An export as a table for people: headings in their language, rounded figures, and no ids."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator

from papayoo_league.i18n import N_, _, day, rounded
from papayoo_league.rules.sessions import Status
from papayoo_league.spreadsheets.writing import Cell, Grid

_HEADINGS = {
    "rank": N_("Rank"),
    "name": N_("Player"),
    "player": N_("Player"),
    "movement": N_("Move"),
    "division": N_("Division"),
    "nights": N_("Nights"),
    "sessions": N_("Sessions"),
    "wins": N_("Wins"),
    "rounds": N_("Rounds"),
    "points": N_("Points"),
    "score": N_("Score"),
    "rating": N_("Rating"),
    "uncertainty": N_("Uncertainty"),
    "provisional": N_("Provisional"),
    "date": N_("Date"),
    "session": N_("Session of the night"),
    "round": N_("Round"),
    "penalty": N_("Penalty"),
    "place": N_("Place"),
    "status": N_("Status"),
    "friendly": N_("Friendly"),
    "tournament": N_("Tournament"),
    "rotation": N_("Rotation"),
    "table": N_("Table"),
    "final": N_("Final"),
    "final_total": N_("Total in the final"),
    "stage": N_("Stages before the final"),
    "stage_total": N_("Total in that stage"),
    "team": N_("Team"),
    "players": N_("Players"),
    "guest": N_("Guest"),
    "active": N_("Active"),
    "aliases": N_("Aliases"),
}
# Ids, and what only an import needs.
_LEFT_OUT = (
    "player_id",
    "annulled",
    "weight",
    "planned_rounds",
    "until",
    "continues",
    "decided_by",
)


def of(grid: Grid) -> Grid:
    """Sessions are numbered within their night."""
    kept = [key for key in grid.header if key not in _LEFT_OUT]

    def rows() -> Iterator[list[Cell]]:
        numbers: dict[Cell, int] = {}
        counts: Counter[Cell] = Counter()
        for row in grid.rows:
            cells = dict(zip(grid.header, row, strict=True))
            if session := cells.get("session"):
                counts[cells["date"]] += session not in numbers
                cells["session"] = numbers.setdefault(session, counts[cells["date"]])
            yield [_shown(key, cells[key]) for key in kept]

    return Grid(grid.title, list(map(_heading, kept)), rows())


def _heading(key: str) -> str:
    return day(dt.date.fromisoformat(key)) if key[0].isdigit() else _(_HEADINGS.get(key, key))


def _shown(key: str, cell: Cell) -> Cell:
    if isinstance(cell, bool):
        return _("yes") if cell else _("no")
    if isinstance(cell, float):
        return rounded(cell, 2)
    return Status(str(cell)).in_words if key == "status" else cell
