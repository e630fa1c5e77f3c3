"""Adding a round to a session, and taking back the last thing on its sheet."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import func, select

from papayoo_league.club.access.policy import TABLE_LINK, Action
from papayoo_league.club.play import changes, entries, live, permissions, score_sheets, seats
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.errors import Conflict, NotFound, Refusal
from papayoo_league.i18n import _, day
from papayoo_league.rules.limits import MAX_ROUNDS
from papayoo_league.rules.sessions import UNFINISHED, Status, night_of
from papayoo_league.rules.totals import too_many_rounds
from papayoo_league.rules.tournaments import SAME_MEETING
from papayoo_league.storage.models import Player, Round, Session
from papayoo_league.storage.transaction import Transaction

REPEAT_WINDOW = dt.timedelta(minutes=2)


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
    following = session.dealt + 1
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
    if number is None:
        confirm_repeat(tx, session, entry)
    store(tx, session, entry)
    return Recorded(score_sheets.of(tx, session), following)


def store(tx: Transaction, session: Session, entry: Entry) -> None:
    """Check and store the next round of a session that is unfinished."""
    played = _next_round(tx, session, entry, session.seated)
    played.recorded_at = tx.now
    event = "round_annulled" if entry.annulled else "round_recorded"
    with changes.changing(tx, session, Action.RECORD, event):
        append(tx, session, played)


def add_late(tx: Transaction, session: Session, entry: Entry, players: Sequence[Player]) -> None:
    """Add a round that these players played before the session ended, or its players changed."""
    changes.check_not_void(session)
    seats = [session.players.index(player) for player in players]
    played = _next_round(tx, session, entry, seats)
    action = Action.SETTLE if session.status in UNFINISHED else Action.EDIT_SESSION
    with changes.changing(tx, session, action, "round_recorded"):
        session.lines.append(played)


def _next_round(tx: Transaction, session: Session, entry: Entry, seats: Sequence[int]) -> Round:
    played = next_line(session, seats)
    entries.store(played, entries.score(tx, session, played, entry))
    played.dealer = entries.dealer_of(tx, session, played, entry)
    return played


def next_line(session: Session, seats: Sequence[int]) -> Round:
    """A line that is not stored yet, and has no points."""
    if session.dealt >= MAX_ROUNDS:
        raise too_many_rounds()
    return Round(number=session.dealt + 1, seats=list(seats), dealer=session.dealer_among(seats))


def append(tx: Transaction, session: Session, played: Round) -> None:
    if session.status == Status.PLANNED and session.rotation and _begins_late(tx, session, played):
        session.date = session.rotation.date = tx.tonight
    session.lines.append(played)
    session.status = Status.OPEN if session.remaining else Status.FINISHED


def _begins_late(tx: Transaction, session: Session, played: Round) -> bool:
    """Whether a table that was drawn ahead is being played tonight, and not typed up."""
    rotation = session.rotation
    if not (rotation and rotation.tournament) or session.date == tx.tonight:
        return False
    if not session.was_drawn_in_time(tx.zone):
        return False
    theirs = select(func.min(Round.recorded_at)).join(Session)
    first = tx.scalar(theirs.filter_by(rotation_id=rotation.id, date=session.date))
    was_played_then = first is not None and night_of(first, tx.zone) == session.date
    is_next_day = dt.timedelta() < tx.tonight - session.date <= SAME_MEETING
    if rotation.tournament.date is None:
        return not (was_played_then and is_next_day and played.totals_of)
    if session.date > tx.tonight or was_played_then:
        return False
    if is_next_day and rotation.number > 1 and played.totals_of:
        sentence = _("This table stays dated {date}. If it was played today, change its date.")
        tx.note(sentence.format(date=day(session.date)))
    return tx.role == TABLE_LINK or (is_next_day and rotation.number > 1 and not played.totals_of)


def undo(tx: Transaction, session_id: int | None = None, number: int | None = None) -> ScoreSheet:
    """Take back the last round, totals or change of players, and reopen the session.

    With `number`, that must be the last round, so that a resent request cannot remove a second.
    """
    session = _session_to_undo(tx) if session_id is None else changes.get(tx, session_id)
    if number is None and session.players_changed:
        return seats.take_back(tx, session.id)
    return _remove_last_line(tx, session, number)


def undo_totals(tx: Transaction, session_id: int) -> ScoreSheet:
    """Like `undo`, but never removes a round."""
    session = changes.get(tx, session_id)
    if not session.ends_with_totals:
        raise no_totals(session_id)
    return _remove_last_line(tx, session)


def _remove_last_line(tx: Transaction, session: Session, number: int | None = None) -> ScoreSheet:
    action = Action.CORRECT_TOTALS if session.ends_with_totals else Action.UNDO
    permissions.check(tx, session, action)
    changes.check_not_void(session)
    if number is not None and get(session, number).totals_of:
        raise conflict(session, number)
    if number not in (None, session.dealt):
        raise Conflict(
            "round_conflict",
            _("Only the last round can be removed. Correct or annul round {number}.").format(
                number=number
            ),
            session_id=session.id,
        )
    if not session.lines:
        sentence = _("Session {id} has no round to undo.")
        raise Conflict("nothing_to_undo", sentence.format(id=session.id))
    if session.players_changed:
        sentence = _("The players have changed since. That change would be taken back too.")
        tx.answers.confirm("players_changed", sentence, button=_("Take back both"))
        seats.take_back(tx, session.id)
    with changes.changing(tx, session, action, "round_undone"):
        removed = session.lines.pop()
        session.status = Status.OPEN if session.remaining else Status.FINISHED
    if removed.totals_of:
        tx.note(_("The totals were removed."))
    else:
        tx.note(_("Round {number} was removed.").format(number=removed.number))
    return score_sheets.of(tx, session)


def no_totals(session_id: int) -> NotFound:
    return NotFound("not_found", _("Session {id} has no final totals.").format(id=session_id))


def get(session: Session, number: int) -> Round:
    """The line that has this round: its own, or one of totals."""
    for line in session.lines:
        if line.number <= number <= line.last:
            return line
    raise no_round(session.id, number)


def no_round(session_id: int, number: int) -> NotFound:
    sentence = _("Session {id} has no round {number}.")
    return NotFound("not_found", sentence.format(id=session_id, number=number))


def is_stored_as(tx: Transaction, session: Session, entry: Entry, number: int) -> bool:
    """Whether round `number` is there with the points that `entry` gives."""
    if not (played := session.round(number)):
        return False
    if played.seats != session.seated and len(entry.scores) not in (0, len(played.seats)):
        return False
    scored = entries.score(tx, session, played, entry)
    return played.points == (list(scored.points) if scored else None)


def just_recorded(tx: Transaction, session: Session, entry: Entry) -> bool:
    """Whether the session's last round, entered within two minutes, has the same points."""
    if session.players_changed or not session.played_since(tx.now - REPEAT_WINDOW):
        return False
    try:
        return is_stored_as(tx, session, entry, session.dealt)
    except Refusal:
        return False


def confirm_repeat(tx: Transaction, session: Session, entry: Entry) -> None:
    """Up-arrow and Enter must not double a round."""
    if just_recorded(tx, session, entry):
        last = session.lines[-1]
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
    refusal = out_of_turn(session.id, number, session.dealt + 1)
    if number and 1 <= number <= session.dealt and not session.round(number):
        return Conflict(refusal.code, only_totals(session), **refusal.facts)
    return refusal


def only_totals(session: Session) -> str:
    sentence = _("Session {id} has only totals for that round. Correct those, or undo them.")
    return sentence.format(id=session.id)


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


def _session_to_undo(tx: Transaction) -> Session:
    recent = live.touched(tx)
    if not recent:
        sentence = _("No session was touched in the last 8 hours. Say which one.")
        raise Conflict("nothing_to_undo", sentence)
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
    elif session.round(session.dealt) and not session.played_since(tx.now - live.LIVE_FOR):
        tx.answers.confirm(
            "undo",
            _("This removes the last round of session {id}, of {date}, not a correction.").format(
                id=session.id, date=day(session.date)
            ),
            session_id=session.id,
        )
    return session
