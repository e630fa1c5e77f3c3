"""Adding a round, or a sheet's final totals, to a session, and taking the last one back."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from papayoo_league.club.access.policy import Action
from papayoo_league.club.play import (
    changes,
    entries,
    live,
    permissions,
    score_sheets,
    seats,
    sequels,
)
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.errors import Conflict, NotFound, Refusal
from papayoo_league.i18n import _, day, ngettext
from papayoo_league.rules.rounds import REST, parse_score, score_sheet_totals
from papayoo_league.rules.sessions import Status
from papayoo_league.rules.table import MAX_ROUNDS
from papayoo_league.rules.totals import too_many_rounds
from papayoo_league.storage.models import Round, Session
from papayoo_league.storage.transaction import Transaction

REPEAT_WINDOW = dt.timedelta(minutes=2)
_KEPT = ("number", "dealer", "points", "die", "piles", "tricks", "inferred_seat")


@dataclass(frozen=True)
class Recorded:
    """`stored` is false for a retry. Final totals have no `number`."""

    sheet: ScoreSheet
    number: int | None
    stored: bool = True


def add(tx: Transaction, session_id: int, entry: Entry, number: int | None = None) -> Recorded:
    """Add the session's next round.

    `number` is the number that it must get. If that round is there with the same points, this is
    a retry, and nothing is stored.
    """
    session = changes.get(tx, session_id)
    changes.check_not_void(session)
    following = len(session.rounds) + 1
    if number is not None and 1 <= number < following:
        if not is_stored_as(tx, session, entry, number):
            raise conflict(session, number)
        tx.note(_("Round {number} was already recorded.").format(number=number))
        return Recorded(score_sheets.of(tx, session), number, stored=False)
    if number not in (None, following):
        raise conflict(session, number)
    if session.status == Status.FINISHED and just_recorded(tx, session, entry):
        sentence = _("Session {id} is finished: these points were its last round.")
        raise changes.closed(session, sentence, can_reopen=False)
    changes.check_unfinished(session)
    if following > MAX_ROUNDS:
        raise too_many_rounds()
    played = Round(number=following, recorded_at=tx.now)
    played.dealer = entries.dealer_of(tx, session, entry, session.next_dealer)
    entries.store(played, entries.score(tx, session, entry, played.dealer, following))
    if number is None:
        confirm_repeat(tx, session, entry)
    event = "round_annulled" if entry.annulled else "round_recorded"
    with changes.changing(tx, session, Action.RECORD, event):
        _begin(tx, session)
        session.rounds.append(played)
        session.status = Status.OPEN if session.remaining else Status.FINISHED
    return Recorded(score_sheets.of(tx, session), following)


def add_totals(tx: Transaction, session_id: int, entry: Entry, *, so_far: bool = False) -> Recorded:
    """Finish a session with its paper sheet's totals, which include any rounds that it has.

    Totals `so_far` may be of fewer rounds than were planned: the players are about to change.
    """
    session = changes.get(tx, session_id)
    changes.check_unfinished(session)
    totals, rounds, inferred = score_totals(tx, session, entry)
    _confirm_replacing(tx, session, totals)
    if not so_far:
        confirm_length(tx, session, rounds)
    with changes.changing(tx, session, Action.RECORD_TOTALS, "totals_recorded"):
        _begin(tx, session)
        session.replaced_rounds = [
            {key: getattr(played, key) for key in _KEPT} for played in session.rounds
        ] or None
        session.rounds.clear()
        session.bare_totals, session.inferred_seat = list(totals), inferred
        session.status = Status.FINISHED
    return Recorded(score_sheets.of(tx, session), None)


def _confirm_replacing(tx: Transaction, session: Session, totals: Sequence[int]) -> None:
    if not (count := len(session.rounds)):
        return
    for name, total, had in zip(session.names, totals, session.progress.totals, strict=True):
        if total < had:
            sentence = _(
                "{name} already has {had} in session {id}, so their total cannot be {total}. "
                "The totals must include the rounds that are recorded."
            )
            facts = {"name": name, "had": had, "id": session.id, "total": total}
            raise Conflict("round_conflict", sentence.format(**facts), session_id=session.id)
    sentence = ngettext(
        "These totals take the place of the round that session {id} has.",
        "These totals take the place of the {count} rounds that session {id} has.",
        count,
    )
    tx.answers.confirm(
        "replace",
        sentence.format(count=count, id=session.id),
        button=_("Replace the rounds"),
        session_id=session.id,
    )


def score_totals(
    tx: Transaction, session: Session, entry: Entry
) -> tuple[tuple[int, ...], int, int | None]:
    scores = entries.in_seat_order(tx, session, entry)
    has_rest = any(parse_score(n, s) == REST for n, s in zip(session.names, scores, strict=False))
    return score_sheet_totals(session.names, scores, session.planned_rounds if has_rest else None)


def has_totals(tx: Transaction, session: Session, entry: Entry) -> bool:
    """Whether the session, however it was entered, has these final totals."""
    try:
        return session.progress.totals == list(score_totals(tx, session, entry)[0])
    except Refusal:
        return False


def confirm_length(tx: Transaction, session: Session, rounds: int) -> None:
    if session.planned_rounds not in (None, rounds):
        tx.answers.confirm(
            "length",
            ngettext(
                "These totals make {rounds} round, but the session was to last {planned}.",
                "These totals make {rounds} rounds, but the session was to last {planned}.",
                rounds,
            ).format(rounds=rounds, planned=session.planned_rounds),
            button=_("Save these totals"),
            rounds=rounds,
        )


def undo(tx: Transaction, session_id: int | None = None, number: int | None = None) -> ScoreSheet:
    """Remove a session's last round, or its final totals, and reopen it.

    With `number`, that must be the last round, so that a resent request cannot remove a second.
    """
    session = _session_to_undo(tx) if session_id is None else changes.get(tx, session_id)
    action = Action.CORRECT_TOTALS if session.bare_totals else Action.UNDO
    permissions.check(tx, session, action)
    changes.check_not_void(session)
    if number is not None and get(session, number) is not session.rounds[-1]:
        raise Conflict(
            "round_conflict",
            _("Only the last round can be removed. Correct or annul round {number}.").format(
                number=number
            ),
            session_id=session.id,
        )
    if session.continues_id and not session.progress.dealt:
        return seats.take_back(tx, session.id)
    if not session.progress.dealt:
        raise _nothing_to_undo(_("Session {id} has no round to undo.").format(id=session.id))
    sequels.confirm_reopening(tx, session)
    with changes.changing(tx, session, action, "round_undone"):
        if session.rounds:
            removed = session.rounds.pop().number
            tx.note(_("Round {number} was removed.").format(number=removed))
        else:
            session.rounds = [Round(**kept) for kept in session.replaced_rounds or ()]
            session.bare_totals = session.inferred_seat = session.replaced_rounds = None
            tx.note(_("The final totals were removed."))
        session.status = Status.OPEN if session.remaining else Status.FINISHED
    return score_sheets.of(tx, session)


def undo_totals(tx: Transaction, session_id: int) -> ScoreSheet:
    """Like `undo`, but never removes a round."""
    if not changes.get(tx, session_id).bare_totals:
        raise no_totals(session_id)
    return undo(tx, session_id)


def no_totals(session_id: int) -> NotFound:
    return NotFound("not_found", _("Session {id} has no final totals.").format(id=session_id))


def get(session: Session, number: int) -> Round:
    if not 1 <= number <= len(session.rounds):
        raise NotFound(
            "not_found",
            _("Session {id} has no round {number}.").format(id=session.id, number=number),
        )
    return session.rounds[number - 1]


def is_stored_as(tx: Transaction, session: Session, entry: Entry, number: int) -> bool:
    """Whether round `number` is there with the points that `entry` gives."""
    if not 1 <= number <= len(session.rounds):
        return False
    played = session.rounds[number - 1]
    dealer = entries.dealer_of(tx, session, entry, played.dealer)
    scored = entries.score(tx, session, entry, dealer, number)
    return played.points == (list(scored.points) if scored else None)


def just_recorded(tx: Transaction, session: Session, entry: Entry) -> bool:
    """Whether the session's last round, entered within two minutes, has the same points."""
    if not session.played_since(tx.now - REPEAT_WINDOW):
        return False
    try:
        return is_stored_as(tx, session, entry, len(session.rounds))
    except Refusal:
        return False


def confirm_repeat(tx: Transaction, session: Session, entry: Entry) -> None:
    """Up-arrow and Enter must not double a round."""
    if just_recorded(tx, session, entry):
        last = session.rounds[-1]
        tx.answers.confirm(
            "repeat",
            _(
                "The same points were recorded a moment ago, as round {number} of session {id}."
            ).format(number=last.number, id=session.id),
            button=_("Save it as another round"),
            session_id=session.id,
            round=last.number,
        )


def conflict(session: Session, number: int | None) -> Conflict:
    return out_of_turn(session.id, number, len(session.rounds) + 1)


def out_of_turn(session_id: int, number: int | None, following: int) -> Conflict:
    if number is not None and 1 <= number < following:
        sentence = _(
            "Round {number} of session {id} is recorded with other points. Correct it instead."
        )
    else:
        sentence = _("The next round of session {id} is number {next}, not {number}.")
    return Conflict(
        "round_conflict",
        sentence.format(id=session_id, number=number, next=following),
        session_id=session_id,
        next_number=following,
    )


def _begin(tx: Transaction, session: Session) -> None:
    """A table drawn ahead for a tournament with no fixed date is dated when it is played."""
    tournament = session.rotation.tournament if session.rotation else None
    if session.status == Status.PLANNED and tournament and tournament.date is None:
        session.date = tx.tonight


def _session_to_undo(tx: Transaction) -> Session:
    recent = live.touched(tx)
    if not recent:
        raise _nothing_to_undo(_("No session was touched in the last 8 hours. Say which one."))
    session = recent[0]
    if len(recent) > 1:
        tx.answers.confirm(
            "undo",
            _("Several sessions were touched lately. The latest is session {id}: {names}.").format(
                id=session.id, names=", ".join(session.names)
            ),
            session_id=session.id,
        )
    # Someone who has just corrected an old session may think that this takes the correction back.
    elif session.rounds and not session.played_since(tx.now - live.LIVE_FOR):
        tx.answers.confirm(
            "undo",
            _("This removes the last round of session {id}, of {date}, not a correction.").format(
                id=session.id, date=day(session.date)
            ),
            session_id=session.id,
        )
    return session


def _nothing_to_undo(detail: str) -> Conflict:
    return Conflict("nothing_to_undo", detail)
