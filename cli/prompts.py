"""Asking for a round seat by seat, and for one score again when it does not add up."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from papayoo_league.club.play import recording, rounds, targets
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.rounds import Recorded
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.club.play.targets import Target
from papayoo_league.errors import Conflict, NotFound, Refusal, Unavailable
from papayoo_league.i18n import _
from papayoo_league.rules.cards import parse_die
from papayoo_league.rules.names import clean_name, name_key
from papayoo_league.rules.rounds import parse_score
from papayoo_league.rules.totals import check_players

from . import asking, output, running
from .views import sheet as sheet_view

_ANNUL = ("annul", "annuler")
_QUIT = ("q", "quit", "quitter")
# Typing another score does not mend these.
_FINAL = ("cancelled", "unknown_player", "duplicate_player", "invalid_length", "unknown_suit")


def record(entry: Entry, target: Target, *, dry_run: bool) -> Recorded:
    sheet = _pick_session(entry, target)
    if sheet:
        names = [seat.name for seat in sheet.at_table]
        if target.number not in (None, sheet.rounds_played + 1):
            raise rounds.out_of_turn(sheet.id, target.number, sheet.rounds_played + 1)
        # With its number fixed, a round that a phone enters meanwhile cannot be stored twice.
        number = None if target.totals else sheet.rounds_played + 1
        target = replace(target, session_id=sheet.id, table=None, number=number, doubt_repeats=True)
        output.tell(sheet_view.heading(sheet), *sheet_view.next_deal(sheet))
    else:
        names = [clean_name(str(name)) for name in entry.players] or _ask_names()
        check_players(names)
    output.tell(_("For each player: a total, cards such as 20+13+papayoo, or rest."))
    entry = replace(entry, players=() if sheet else names, scores=[_ask_score(n) for n in names])
    while True:
        try:
            use_case = partial(recording.record, entry=entry, target=target)
            return running.write(use_case, creates=True, dry_run=dry_run)
        except (Conflict, NotFound, Unavailable):
            raise
        except Refusal as refusal:
            if refusal.code in _FINAL:
                raise
            asking.explain(refusal)
            entry = _mend(entry, names, refusal)


def _pick_session(entry: Entry, target: Target) -> ScoreSheet | None:
    if target.session_id is None and target.table is None and not running.database().exists():
        return None
    sheets = running.read(lambda tx: targets.candidates(tx, entry.players, target))
    if len(sheets) < 2:
        return sheets[0] if sheets else None
    output.tell(
        *(f"  {sheet.id}: {', '.join(seat.name for seat in sheet.at_table)}" for sheet in sheets)
    )
    by_answer = {str(sheet.id): sheet for sheet in sheets}
    while (answer := asking.ask(_("Which session? Its number, or new:")).lower()) not in by_answer:
        if answer in ("new", "nouvelle", "n"):
            return None
    return by_answer[answer]


def _ask_names() -> list[str]:
    while True:
        typed = asking.ask(_("Who is playing, clockwise from the dealer? Names, with commas:"))
        words = re.split("[,;]", typed) if re.search("[,;]", typed) else typed.split()
        try:
            names = [clean_name(word) for word in words if word.strip()]
            check_players(names)
        except Refusal as refusal:
            asking.explain(refusal)
        else:
            return names


def _ask_score(name: str, typed: str = "") -> str:
    """Enter alone keeps what was `typed` before, if anything was."""
    heading = f"{name} [{typed}]" if typed else name
    while True:
        answer = asking.ask("  " + _("{heading}:").format(heading=heading)) or typed
        if answer.lower() in _QUIT:
            raise asking.cancelled()
        try:
            parse_score(name, answer)
        except Refusal as refusal:
            asking.explain(refusal)
        else:
            return answer


def _mend(entry: Entry, names: Sequence[str], refusal: Refusal) -> Entry:
    if refusal.code == "papayoo_needed":
        return replace(entry, papayoo=_ask_die())
    scores = [str(score) for score in entry.scores]
    typed = zip(names, scores, strict=True)
    output.tell(*(f"  {seat}. {name}: {score}" for seat, (name, score) in enumerate(typed, 1)))
    seats = {str(seat + 1): seat for seat in range(len(names))}
    seats |= {name_key(name): seat for seat, name in enumerate(names)}
    question = _("Whose score is wrong? A name or number, Enter for all, annul, or quit:")
    while (answer := name_key(asking.ask(question))) and answer not in seats:
        if answer in _QUIT:
            raise asking.cancelled()
        if answer in _ANNUL and asking.agrees(_("Store this round as annulled, with no points?")):
            return replace(entry, scores=(), annulled=True)
    for seat in [seats[answer]] if answer else range(len(names)):
        scores[seat] = _ask_score(names[seat], scores[seat])
    return replace(entry, scores=scores)


def _ask_die() -> str:
    while True:
        try:
            return parse_die(asking.ask(_("Which suit did the die show?")))
        except Refusal as refusal:
            if refusal.code == "cancelled":
                raise
            asking.explain(refusal)
