"""Typing up several lines at once: a whole paper sheet, or the figures of a table's own."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import select

from papayoo_league.club.people import roster
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import (
    changes,
    corrections,
    live,
    prompts,
    recording,
    rounds,
    sessions,
    targets,
)
from papayoo_league.club.play import totals as bottom_lines
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.club.play.sessions import Plan
from papayoo_league.club.play.targets import Target
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.limits import check_table_size
from papayoo_league.rules.rounds import TypedScore, score_round
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.storage.models import Session
from papayoo_league.storage.transaction import Transaction

Scores = Sequence[TypedScore]


def write_lines(tx: Transaction, session_id: int, lines: Mapping[int, Entry]) -> ScoreSheet:
    """Correct the lines of these numbers that are there, and add the others."""
    session = changes.get(tx, session_id)
    for number, entry in sorted(lines.items()):
        with _about_round(number):
            if number <= session.dealt:
                corrections.correct(tx, session_id, number, entry)
            else:
                rounds.add(tx, session_id, entry, number)
    return sessions.show(tx, session_id)


def enter(
    tx: Transaction,
    players: Sequence[PlayerRef],
    plan: Plan,
    played: Sequence[Scores],
    totals: Scores,
) -> ScoreSheet:
    """Store its rounds, checked against its `totals` if it has both, or else the totals alone.

    If these players were seated that night, it fills in their table.
    """
    check_table_size(len(players))
    lines = {number: Entry(players, scores) for number, scores in enumerate(played, 1)}
    theirs = _games_of(tx, players, plan)
    whole = (
        _bottom_line(tx, players, lines)
        if theirs and lines
        else Entry(players, totals or [""] * len(players))
    )
    table = _their_table(tx, theirs, lines, whole)
    if table and table.status not in UNFINISHED and (table.ends_with_totals or not lines):
        return bottom_lines.correct(tx, table.id, whole)
    if not lines:
        new = Target(new=True, totals=True, plan=plan)
        return recording.record(tx, whole, Target(table.id, totals=True) if table else new).sheet
    if table is None:
        return _start(tx, players, plan, lines, totals)
    if len(lines) > (table.planned_rounds or len(lines)):
        sessions.edit(tx, table.id, Plan(rounds=len(lines)))
    sheet = write_lines(tx, table.id, _unstored(tx, table, lines))
    taken = {seat.player_id: seat.total - seat.penalty for seat in sheet.seats}
    known = roster.find_all(tx, players)
    _check_totals([one.name for one in known], [taken[one.id] for one in known], totals)
    return sheet


def _games_of(tx: Transaction, players: Sequence[PlayerRef], plan: Plan) -> list[Session]:
    known = set(roster.recognise(tx, players))
    that_night = select(Session).where(Session.date == plan.date, Session.status != Status.VOID)
    found = tx.scalars(that_night.order_by(Session.turn))
    return [one for one in found if set(one.at_table) <= known <= set(one.players)]


def _bottom_line(
    tx: Transaction, players: Sequence[PlayerRef], lines: Mapping[int, Entry]
) -> Entry:
    names = [player.name for player in roster.find_all(tx, players)]
    sums = dict.fromkeys(names, 0)
    for number, entry in lines.items():
        typed = {name: one for name, one in zip(names, entry.scores, strict=True) if one != ""}
        with _about_round(number):
            points = score_round(list(typed), list(typed.values())).points
        sums |= {name: sums[name] + taken for name, taken in zip(typed, points, strict=True)}
    return Entry(players, list(sums.values()))


def _their_table(
    tx: Transaction, games: Sequence[Session], lines: Mapping[int, Entry], whole: Entry
) -> Session | None:
    """Which of these players' games the sheet is of. It asks before it changes any figure."""
    finished = [one for one in games if one.status not in UNFINISHED]
    if any(bottom_lines.are_on(tx, one, whole) for one in finished):
        return None  # Starting another asks about the repeat.
    alike = [one for one in finished if len(_unstored(tx, one, lines)) < len(lines)]
    waiting = [one for one in games if one not in finished]
    # Sheets that were only typed up have no table, and the same players may have had several.
    for session in dict.fromkeys(
        [*alike, *waiting, *(x for x in finished[::-1] if x.table_number)]
    ):
        if session in waiting and all(n > session.dealt for n in _unstored(tx, session, lines)):
            return session
        detail = _("These players already have a game that night, with other points.")
        choices = {"correct": _("Correct it from this sheet"), "new": _("This is another game")}
        question, hints = f"their_table:{session.id}", [live.in_words(session)]
        if tx.answers.choose(question, detail, choices, hints=hints) == "correct":
            return session
    return None


def _unstored(tx: Transaction, session: Session, lines: Mapping[int, Entry]) -> dict[int, Entry]:
    """The lines that the session lacks as they are, without the blanks of whoever was away."""
    found = {}
    for number, entry in lines.items():
        is_there = number <= session.dealt
        sat = session.players_in(rounds.get(session, number).seats if is_there else session.seated)
        cells = zip(roster.find_all(tx, entry.players), entry.scores, strict=True)
        own = {one.id: score for one, score in cells if score != "" or one in sat}
        entry = Entry(list(own), list(own.values()))
        with _about_round(number):
            if not (is_there and rounds.is_stored_as(tx, session, entry, number)):
                found[number] = entry
    return found


def _start(
    tx: Transaction,
    players: Sequence[PlayerRef],
    plan: Plan,
    lines: Mapping[int, Entry],
    totals: Scores,
) -> ScoreSheet:
    # The scores come first: nobody should answer a question, only to be refused afterwards.
    names, checked = roster.shown_names(tx, players, roster.recognise(tx, players)), []
    for number, entry in lines.items():
        with _about_round(number):
            checked.append(score_round(names, entry.scores).points)
    sums = [sum(column) for column in zip(*checked, strict=True)]
    _check_totals(names, sums, totals)
    whole, target = Entry(players, sums), Target(totals=True, plan=plan)
    prompts.confirm_repeat(tx, targets.earlier_sessions(tx, whole, target), whole, target)
    sheet = sessions.start(tx, players, replace(plan, rounds=len(lines)), at_a_table=False)
    return write_lines(tx, sheet.id, {n: Entry(scores=one.scores) for n, one in lines.items()})


def _check_totals(names: Sequence[str], sums: Sequence[int], totals: Scores) -> None:
    for name, due, typed in zip(names, sums, totals, strict=False):
        if typed not in ("", due, str(due)):
            sentence = _("{name}'s rounds add up to {due}, but their total says {typed}.")
            raise Refusal("wrong_total", sentence.format(name=name, due=due, typed=str(typed)[:20]))


@contextmanager
def _about_round(number: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.detail = _("Round {number}: {detail}").format(number=number, detail=refusal.detail)
        raise
