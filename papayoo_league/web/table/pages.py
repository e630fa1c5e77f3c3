"""What a table's page shows, while its link works and afterwards, and the same for its script."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from flask import request

from papayoo_league.club import history
from papayoo_league.club.access.policy import Action
from papayoo_league.club.play import conflicts, permissions, score_sheets, timer
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.i18n import _, language, using_language
from papayoo_league.rules.cards import SCORING_CARDS, Suit, parse_card
from papayoo_league.rules.sessions import Status
from papayoo_league.storage.models import HistoryEntry, Session
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import forms, responses
from papayoo_league.web.rendering import Page, render
from papayoo_league.web.table import round_forms
from papayoo_league.web.table.round_forms import TypedRound

DONE = ("stored", "already", "undone")
"""The parameters of a page's address that say what was just done."""
_PARTS = ("above", "question", "form", "below")

Facts = dict[str, Any]


class Done(NamedTuple):
    """What this phone has just done, and to which round."""

    what: str = ""
    number: int = 0

    @classmethod
    def in_url(cls) -> "Done":
        told = (cls(what, request.args.get(what, 0, int)) for what in DONE)
        return next((done for done in told if done.number), cls())


def facts_of(tx: Transaction, session: Session, *, lapsed: bool = False) -> Facts:
    sheet, last = score_sheets.of(tx, session), history.last_to_the_sheet(tx, session.id)
    kept = [] if lapsed else conflicts.search(tx, session.id)
    return {
        "sheet": sheet,
        "lapsed": lapsed,
        "is_open": sheet.unfinished and not lapsed,
        "seats": round_forms.seats_of(sheet),
        "since": last.id if last else 0,
        "dealer": session.dealer_among(session.seated) if session.seated else 0,
        "no_undo": "lapsed" if lapsed else _why_no_undo(tx, session, last),
        "timer": timer.show(tx),
        "removed": _removed(session, last),
        "kept": kept,
        "question": conflicts.to_ask_the_table(kept) if sheet.unfinished else None,
        "public": not tx.club.private,
    }


def without_a_table(tx: Transaction, *, lapsed: bool) -> Facts:
    """For a link that was replaced, or that has `lapsed` and may no longer read its sheet."""
    return {"sheet": None, "lapsed": lapsed, "is_open": False, "public": not tx.club.private}


def page(facts: Facts, done: Done) -> Page:
    blank = {"done": done, "by_script": False, "typed": TypedRound(), "unsaved": []}
    shown = Page("table/score.html", _heading(facts), facts | blank)
    return shown.with_facts(**_in_the_form(facts, done), for_script=for_script(facts, [language()]))


def shell() -> Page:
    """The page with no table in it, which a phone keeps and fills from its own storage."""
    return Page("table/layout.html", _("Score sheet"), {"for_script": None, "public": False})


def for_script(facts: Facts, languages: Iterable[str]) -> Facts:
    """All that a phone needs to go on with no network. `table-state.js` describes it."""
    parts = {}
    for code in languages:
        with using_language(code):
            parts[code] = {"heading": _heading(facts)} | {one: _part(one, facts) for one in _PARTS}
    if (sheet := facts["sheet"]) is None:
        return {"gone": True, "parts": parts}
    seated, question, removed = sheet.at_table, facts["question"], facts["removed"]
    last = sheet.lines[-1] if sheet.lines and not sheet.players_changed else None
    points = last and last.points and not last.is_totals and [last.points[at] for at in last.sat]
    return {
        **{key: facts[key] for key in ("seats", "since", "dealer")},
        "open": facts["is_open"],
        "public": facts["public"],
        "state": sheet.fingerprint,
        "names": [seat.name for seat in seated],
        "totals": [seat.total for seat in seated],
        "points": [seat.total - seat.penalty for seat in seated],
        "ranked": [seat.rounds == max(one.rounds for one in sheet.seats) for seat in seated],
        "played": sheet.rounds_played,
        "rounds": sheet.planned_rounds,
        "until": sheet.until,
        "cards": sheet.cards_to_pass,
        "last": points or None,
        "undo": None if facts["no_undo"] else _as_typed(sheet).pairs(),
        "removed": removed and removed["points"],
        "question": question and {"id": question.id, "points": question.theirs},
        "parts": parts,
    }


def _heading(facts: Facts) -> str:
    if (sheet := facts["sheet"]) is None:
        return _("This link no longer works")
    title = _("Table {number}") if sheet.table else _("Session {id}")
    return title.format(number=sheet.table, id=sheet.id)


def _part(name: str, facts: Facts) -> str:
    blank = {"typed": TypedRound(), "done": Done(), "by_script": True}
    return render(Page(f"table/{name}.html", "", facts | blank), responses.frame()).strip()


def _why_no_undo(tx: Transaction, session: Session, last: HistoryEntry | None) -> str | None:
    """The template has a sentence for each reason."""
    if not session.lines or session.status == Status.VOID:
        return "nothing"
    if session.ends_with_totals:
        return "totals"
    if session.players_changed:
        return "players"
    if permissions.may(tx, session, Action.UNDO):
        return None
    if not session.played_since(tx.now - permissions.GRACE):
        return "late"
    return "moved_on" if last and last.action == "round_recorded" else "changed"


def _as_typed(sheet: ScoreSheet) -> TypedRound:
    """The last round, with its cards if they place all the points."""
    played = sheet.rounds[-1]
    die = Suit(played.papayoo) if played.papayoo else None
    by_points = {card.points(None): str(card) for card in SCORING_CARDS}
    takers = {
        by_points[points]: seat.player_id
        for seat, pile in zip(sheet.seats, played.cards or (), strict=False)
        for card in pile or ()
        if (points := parse_card(card).under(die).points(die))
    }
    if len(takers) < len(SCORING_CARDS):
        return round_forms.stored(sheet.seats, played.points, played.papayoo)
    return TypedRound(by_cards=True, takers=takers, die=played.papayoo)


def _removed(session: Session, last: HistoryEntry | None) -> dict[str, Any] | None:
    """The round that was undone, if that is the last thing that happened to the sheet."""
    before = last.before if last and last.action == "round_undone" else None
    undone = before["rounds"][0] if before and before.get("rounds") else None
    if not (before and undone and undone["points"]) or undone.get("totals_of"):
        return None
    taken = dict(zip(before["players"], undone["points"], strict=False))
    return dict(undone, points=[taken.get(player.id) for player in session.at_table])


def _in_the_form(facts: Facts, done: Done) -> Facts:
    """With no script, a refused or undone hand goes back into the form, or else is shown."""
    sheet, removed = facts["sheet"], facts.get("removed")
    if "number" in request.form:
        if done.what == "refused" and facts["is_open"] and forms.text("seats") == facts["seats"]:
            return {"typed": round_forms.posted(sheet)}
        if done.what == "refused" or facts["lapsed"] or not sheet:
            return {"unsaved": _what_was_sent()}
    if removed and done == ("undone", removed["number"]):
        return {"typed": round_forms.stored(sheet.at_table, removed["points"], removed.get("die"))}
    return {}


def _what_was_sent() -> list[tuple[str, str]]:
    """Names and points from the form alone: a revoked link may read nothing of the club."""
    players = round_forms.posted_seats()[1:]
    typed = round_forms.posted_for(players)
    return [(forms.text(f"name-{one}")[:80], typed.in_words(one)[:80]) for one in players]
