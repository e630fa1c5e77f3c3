"""A table's sheet as a form: its rows of figures, and those that were typed over."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from flask import request

from papayoo_league.club.access.policy import Action
from papayoo_league.club.play import paper_sheets, sessions
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.score_sheets import RoundLine, ScoreSheet
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _
from papayoo_league.rules.limits import MAX_ROUNDS, USUAL_ROUNDS
from papayoo_league.rules.sessions import Status
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import forms

_MOST_EMPTY = 12


@dataclass(frozen=True)
class Row:
    """A line of the sheet, or a round to come. `points` has whoever sits for it, by id."""

    number: int
    points: dict[int, str]
    editable: bool
    line: RoundLine | None = None

    @property
    def was(self) -> str:
        return " ".join(f"{player}={points}" for player, points in self.points.items())


def rows(sheet: ScoreSheet, allowed: Collection[Action] = ()) -> Iterator[Row]:
    for line in sheet.lines:
        points = {
            sheet.seats[seat].player_id: str(line.points[seat]) if line.points else ""
            for seat in sorted(line.sat)
        }
        action = Action.CORRECT_TOTALS if line.is_totals else Action.CORRECT
        # Totals that are the whole sheet have a form of their own.
        is_fixed = sheet.status == Status.VOID or (line.is_totals and len(sheet.lines) == 1)
        yield Row(line.number, points, action in allowed and not is_fixed, line)
    played = sheet.rounds_played
    last = max(sheet.planned_rounds or played + USUAL_ROUNDS, played + 1) if sheet.unfinished else 0
    for number in range(played + 1, min(last, played + _MOST_EMPTY, MAX_ROUNDS) + 1):
        yield Row(number, {seat.player_id: "" for seat in sheet.at_table}, editable=True)


def retyped() -> dict[int, dict[int, str]]:
    """By round and player, the form's rows that differ from what it first showed."""
    found = {}
    for number in range(1, MAX_ROUNDS + 1):
        cells = (cell.partition("=") for cell in forms.text(f"was-{number}").split())
        was = {
            int(key): points for key, _equals, points in cells if key.isdecimal() and len(key) < 20
        }
        typed = {player: forms.text(f"{number}-{player}") for player in was}
        if typed != was:
            found[number] = typed
    return found


def save(tx: Transaction, session_id: int) -> ScoreSheet:
    """Only what was typed over, so that a round which a phone sent meanwhile stays."""
    now, lines = {row.number: row for row in rows(sessions.show(tx, session_id))}, {}
    for number, typed in retyped().items():
        row = now.get(number)
        if row and row.points == typed:
            continue
        if row is None or row.was != request.form[f"was-{number}"]:
            sentence = _("Round {number} has changed since this page was opened.")
            hints = (
                [_("It is now {points}.").format(points=", ".join(row.points.values()))]
                if row and row.line
                else []
            )
            raise Conflict("sheet_changed", sentence.format(number=number), hints=hints)
        # A figure that was left alone keeps the cards that it was counted from.
        new = {who: one for who, one in typed.items() if not one or one != row.points[who]}
        lines[number] = Entry(list(new), list(new.values()))
    return paper_sheets.write_lines(tx, session_id, lines)
