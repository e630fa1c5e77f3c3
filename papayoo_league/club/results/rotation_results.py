"""What happened in one rotation of a tournament, as its standings need it."""

from collections.abc import Iterator
from fractions import Fraction

from sqlalchemy import select, tuple_

from papayoo_league.club.play import seatings
from papayoo_league.rules.scoring import Scoring
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.rules.tournaments import Absence, PlayedRotation
from papayoo_league.storage import results_table
from papayoo_league.storage.models import Result, Rotation, Session
from papayoo_league.storage.transaction import Transaction


def of(tx: Transaction, rotation: Rotation, scoring: Scoring) -> PlayedRotation:
    sessions = seatings.sessions_of(tx, rotation)
    dated = Result.date.in_({session.date for session in sessions})
    theirs = Result.session_id.in_([session.id for session in sessions])
    entrants = rotation.tournament.entrants if rotation.tournament else []
    stood_up = {(session, one.player_id) for one in entrants for session in one.stood_up}
    seats = [
        (session, player.id)
        for session in sessions
        for player in session.took_part
        if session.status != Status.VOID or (session.id, player.id) not in stood_up
    ]
    standing = (session for session in sessions if session.status != Status.VOID)
    return PlayedRotation(
        results_table.scores(tx, scoring, dated, theirs),
        seated={player for _session, player in seats},
        excused={player for session, player in seats if session.status not in UNFINISHED},
        skipped=dict(absence for session in standing for absence in _absences(session)),
    )


def _absences(session: Session) -> Iterator[tuple[int, Absence]]:
    so_far, took_part = session.progress, session.took_part
    whole = max(session.planned_rounds or 0, so_far.counted)
    for player, played in zip(session.players, so_far.rounds, strict=True):
        if (missed := so_far.counted - played) and player in took_part:
            yield player.id, Absence(missed, Fraction(missed, whole))


def final_totals(tx: Transaction, final: Rotation) -> dict[int, int]:
    """Once it is over, the totals of the finalists who have a place in it."""
    theirs = select(Session.date, Session.id).filter_by(rotation_id=final.id)
    query = select(Result.player_id, Result.points + Result.penalty).where(
        tuple_(Result.date, Result.session_id).in_(theirs), Result.finished, Result.place > 0
    )
    return dict(tx.execute(query).all())
