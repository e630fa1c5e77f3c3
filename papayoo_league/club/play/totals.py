"""Recording and correcting a paper sheet's totals, as one line for the rounds not yet recorded."""

from collections.abc import Iterator, Sequence

from papayoo_league.club.access.policy import Action
from papayoo_league.club.play import changes, entries, rounds, score_sheets
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.rounds import Recorded
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.errors import Conflict, Refusal
from papayoo_league.i18n import _, listing, ngettext
from papayoo_league.rules.games import progress
from papayoo_league.rules.limits import MAX_ROUNDS
from papayoo_league.rules.rounds import (
    REST,
    TypedScore,
    parse_score,
    score_sheet_totals,
    wrong_count,
)
from papayoo_league.rules.sessions import Status
from papayoo_league.rules.totals import check_totals, too_many_rounds
from papayoo_league.storage.models import Round, Session
from papayoo_league.storage.transaction import Transaction

Typed = dict[int, TypedScore]
"""Totals by seat."""


def add(tx: Transaction, session_id: int, entry: Entry, *, so_far: bool = False) -> Recorded:
    """Finish a session with the totals of its whole game. Those who have left need none.

    Totals `so_far` leave it open: its players are about to change.
    """
    session = changes.get(tx, session_id)
    changes.check_unfinished(session)
    line = rounds.next_line(session, session.seated)
    line.points, count, line.inferred_seat = _remainder(session, line, _typed(tx, session, entry))
    line.totals_of, line.recorded_at = count, tx.now
    if not so_far:
        _confirm_length(tx, session, session.dealt + count)
    with changes.changing(tx, session, Action.RECORD_TOTALS, "totals_recorded"):
        if count:
            rounds.append(tx, session, line)
        if not so_far:
            session.status = Status.FINISHED
    return Recorded(score_sheets.of(tx, session), None)


def correct(
    tx: Transaction, session_id: int, entry: Entry, reason: str | None = None
) -> ScoreSheet:
    """Change the bottom line. The last line of totals that those players share takes the change."""
    session = changes.get_for(tx, session_id, Action.CORRECT_TOTALS)
    changes.check_not_void(session)
    typed, stored = _typed(tx, session, entry), session.progress.totals
    line = _line_for(session, _differing(session, typed, stored))
    whole = {seat: typed.get(seat, stored[seat]) for seat in line.seats}
    points, count, inferred = _remainder(session, line, whole)
    if not count:
        raise _conflict(session, _("These totals leave nothing for their rounds. Undo them."))
    if count != line.totals_of:
        _confirm_length(tx, session, line.number - 1 + count)
    if inferred is None and line.inferred_seat is not None:
        inferred = None if line.seats[line.inferred_seat] in typed else line.inferred_seat
    with changes.changing(tx, session, Action.CORRECT_TOTALS, "totals_corrected", reason):
        line.points, line.totals_of, line.inferred_seat = points, count, inferred
    return score_sheets.of(tx, session)


def restore(session: Session, line: Round, totals: Sequence[int]) -> None:
    """Change `line` so that the sheet has these totals again."""
    line.points, line.totals_of, _inferred = _remainder(session, line, dict(enumerate(totals)))


def are_on(tx: Transaction, session: Session, entry: Entry) -> bool:
    """Whether the session, however it was entered, has these final totals."""
    try:
        return not _differing(session, _typed(tx, session, entry), session.progress.totals, REST)
    except Refusal:
        return False


def _typed(tx: Transaction, session: Session, entry: Entry) -> Typed:
    """Without names they are for those at the table, or else for everyone on the sheet."""
    if entry.players:
        return entries.by_seat(tx, session.players, entry)
    for seats in (session.seated, session.clockwise):
        if len(seats) == len(entry.scores):
            return dict(zip(seats, entry.scores, strict=True))
    raise wrong_count(session.names, len(entry.scores))


def _differing(session: Session, typed: Typed, totals: Sequence[int], *same: str) -> list[int]:
    """The seats that were typed neither with their total nor as one of `same`."""
    return [
        seat
        for seat, score in typed.items()
        if parse_score(session.players[seat].name, score) not in (totals[seat], *same)
    ]


def _line_for(session: Session, seats: Sequence[int]) -> Round:
    lines = [line for line in reversed(session.lines) if line.totals_of]
    for line in lines:
        if set(seats) <= set(line.seats):
            return line
    if lines:
        sentence = _("No line of totals has all of {names}. Say which round to correct.")
    else:
        sentence = _("Session {id} is scored round by round. Say which round to correct.")
    names = listing(player.name for player in session.players_in(seats))
    detail = sentence.format(id=session.id, names=names)
    raise Conflict("round_needed", detail, session_id=session.id)


def _remainder(session: Session, line: Round, typed: Typed) -> tuple[list[int], int, int | None]:
    """What `line` needs to give these totals: its points, its rounds, and who took the rest."""
    others = progress(len(session.seats), [one.line for one in session.lines if one is not line])
    names = [player.name for player in session.players_in(line.seats)]
    away = {seat: score for seat, score in typed.items() if seat not in line.seats}
    for seat in _differing(session, away, others.totals):
        sentence = _("{name} left with {had}, and has played nothing since.")
        hint = _("If they played on first, undo the change of players, and give totals with it.")
        name = session.players[seat].name
        raise _conflict(session, sentence.format(name=name, had=others.totals[seat]), hint)
    if missing := [name for seat, name in zip(line.seats, names, strict=True) if seat not in typed]:
        raise entries.no_score(missing, len(names))
    totals, counted, inferred = _checked(session, line, [typed[seat] for seat in line.seats])
    had = [others.totals[seat] for seat in line.seats]
    for name, total, before in zip(names, totals, had, strict=True):
        if total < before:
            sentence = _(
                "{name} already has {had} in session {id}, so their total cannot be {total}. "
                "The totals must include the rounds that are recorded."
            )
            hint = _("If one of those is wrong, correct it first.")
            detail = sentence.format(name=name, had=before, id=session.id, total=total)
            raise _conflict(session, detail, hint)
    points = [total - before for total, before in zip(totals, had, strict=True)]
    count = counted - others.counted
    if others.dealt + count > MAX_ROUNDS:
        raise too_many_rounds()
    if count == 1:
        _check_as_a_round(line.number, names, points)
    return points, count, inferred


def _checked(
    session: Session, line: Round, scores: Sequence[TypedScore]
) -> tuple[Sequence[int], int, int | None]:
    """The bottom line of those who sat for `line`, and the rounds that the whole sheet makes."""
    so_far, names = session.progress, [one.name for one in session.players_in(line.seats)]
    away = [seat for seat, total in enumerate(so_far.totals) if total and seat not in line.seats]
    due = None
    if line.number < session.dealt and line is not session.lines[-1]:
        due = so_far.counted
    elif session.planned_rounds and REST in map(parse_score, names, scores):
        due = max(1, session.planned_rounds - (so_far.dealt - so_far.counted))
    try:
        return score_sheet_totals(names, scores, due, sum(so_far.totals[seat] for seat in away))
    except Refusal as refusal:
        if refusal.code == "wrong_total":
            refusal.facts["hints"] = [*_reminders(session, away), *refusal.hints]
        raise


def _reminders(session: Session, away: Sequence[int]) -> Iterator[str]:
    """What a sum of the bottom line holds, and what it must not."""
    if session.status != Status.FINISHED and session.lines:
        yield _("Give the totals of the whole game, with the rounds that are recorded.")
    if away:
        totals = session.progress.totals
        theirs = (f"{session.players[seat].name} ({totals[seat]})" for seat in away)
        yield _("That includes the points of {names}.").format(names=listing(theirs))
    sentence = _("{name}'s penalty of {points} is added afterwards: leave it out of the totals.")
    names = {player.id: player.name for player in session.players}
    for penalty in session.penalties:
        yield sentence.format(name=names[penalty.player_id], points=penalty.points)


def _check_as_a_round(number: int, names: Sequence[str], points: Sequence[int]) -> None:
    try:
        check_totals(names, points)
    except Refusal as refusal:
        sentence = _("These totals leave {points} for round {number}.")
        refusal.facts["hints"] = [sentence.format(points=listing(points), number=number)]
        raise


def _conflict(session: Session, detail: str, *hints: str) -> Conflict:
    return Conflict("round_conflict", detail, session_id=session.id, hints=list(hints))


def _confirm_length(tx: Transaction, session: Session, dealt: int) -> None:
    if session.planned_rounds not in (None, dealt):
        tx.answers.confirm(
            "length",
            ngettext(
                "These totals make {rounds} round, but the session was to last {planned}.",
                "These totals make {rounds} rounds, but the session was to last {planned}.",
                dealt,
            ).format(rounds=dealt, planned=session.planned_rounds),
            button=_("Save these totals"),
            rounds=dealt,
        )
