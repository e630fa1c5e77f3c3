"""What a table's page shows, while its link works and afterwards."""

from typing import Any, NamedTuple

from flask import request

from papayoo_league.club import history
from papayoo_league.club.access.policy import Action
from papayoo_league.club.play import conflicts, permissions, score_sheets, timer
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.sessions import Status
from papayoo_league.storage.models import HistoryEntry, Session
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import forms
from papayoo_league.web.rendering import Page
from papayoo_league.web.table import round_forms
from papayoo_league.web.table.round_forms import TypedRound

DONE = ("stored", "already", "undone")
"""The parameters of a page's address that say what was just done."""


class Done(NamedTuple):
    """What this phone has just done, and to which round."""

    what: str = ""
    number: int = 0

    @classmethod
    def in_url(cls) -> "Done":
        told = (cls(what, request.args.get(what, 0, int)) for what in DONE)
        return next((done for done in told if done.number), cls())


def scoring(tx: Transaction, session: Session, done: Done) -> Page:
    sheet, last = score_sheets.of(tx, session), history.last_to_the_sheet(tx, session.id)
    removed, seats = _removed(session, last), round_forms.seats_of(sheet)
    has_rounds = (
        session.round(session.dealt) and not sheet.players_changed and sheet.status != Status.VOID
    )
    may_undo = bool(has_rounds) and permissions.may(tx, session, Action.UNDO)
    kept, since = conflicts.search(tx, session.id), last.id if last else 0
    # When this differs, the script draws the page again.
    clock = timer.show(tx)
    shown = [sheet.fingerprint, may_undo, repr(clock), *((hand.id, hand.why) for hand in kept)]
    facts = {
        "sheet": sheet,
        "seats": seats,
        "state": sheet.fingerprint,
        "since": since,
        "may_undo": may_undo,
        "done": done,
        "timer": clock,
        "removed": removed,
        "kept": kept,
        "public": not tx.club.private,
        "for_script": _for_script(session, sheet) | {"since": since, "shown": shown},
        **_in_the_form(sheet, done, removed),
    }
    title = _("Table {number}") if sheet.table else _("Session {id}")
    return Page("table/score.html", title.format(number=sheet.table, id=sheet.id), facts)


def lapsed(tx: Transaction, why: Refusal, done: Done) -> Page:
    facts = {"why": why, "done": done, "unsaved": _what_was_sent(), "public": not tx.club.private}
    return Page("table/lapsed.html", _(why.title), facts)


def _for_script(session: Session, sheet: ScoreSheet) -> dict[str, Any]:
    """All that a phone needs to go on with no network."""
    seated, last = sheet.at_table, None if sheet.players_changed else session.round(session.dealt)
    return {
        "seats": round_forms.seats_of(sheet),
        "names": [seat.name for seat in seated],
        "totals": [seat.total for seat in seated],
        "points": [seat.total - seat.penalty for seat in seated],
        "last": last and last.points,
        "played": sheet.rounds_played,
        "dealer": session.dealer_among(session.seated) if seated else 0,
        "rounds": sheet.planned_rounds,
        "until": sheet.until,
    }


def _removed(session: Session, last: HistoryEntry | None) -> dict[str, Any] | None:
    """The round that was undone, if that is the last thing that happened to the sheet."""
    before = last.before if last and last.action == "round_undone" else None
    undone = before["rounds"][0] if before and before.get("rounds") else None
    if not (before and undone and undone["points"]) or undone.get("totals_of"):
        return None
    taken = dict(zip(before["players"], undone["points"], strict=False))
    return dict(undone, points=[taken.get(player.id) for player in session.at_table])


def _in_the_form(sheet: ScoreSheet, done: Done, removed: dict[str, Any] | None) -> dict[str, Any]:
    """A refused or undone hand goes back into the form. If the form is gone, it is shown."""
    if done.what == "refused" and "number" in request.form and not round_forms.by_script():
        if sheet.unfinished and forms.text("seats") == round_forms.seats_of(sheet):
            return {"typed": round_forms.posted(sheet), "unsaved": []}
        return {"typed": TypedRound(), "unsaved": _what_was_sent()}
    if removed and done == ("undone", removed["number"]):
        return {
            "typed": round_forms.stored(sheet.at_table, removed["points"], removed.get("die")),
            "unsaved": [],
        }
    return {"typed": TypedRound(), "unsaved": []}


def _what_was_sent() -> list[tuple[str, str]]:
    """Names and points from the form alone: a revoked link may read nothing of the club."""
    players = (
        []
        if round_forms.by_script() or "number" not in request.form
        else round_forms.posted_seats()[1:]
    )
    typed = round_forms.posted_for(players)
    return [(forms.text(f"name-{one}")[:80], typed.in_words(one)[:80]) for one in players]
