"""What each rotation and each knockout stage of a tournament gave its players."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

from papayoo_league.club.play import seatings
from papayoo_league.rules.knockouts import Finish
from papayoo_league.rules.scoring import (
    PARTS,
    Scoring,
    SeatResult,
    SessionScore,
    score_of,
    seat_results,
)
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.rules.tournaments import Absence, PlayedRotation
from papayoo_league.storage import results_table
from papayoo_league.storage.models import Result, Rotation, Session
from papayoo_league.storage.transaction import Transaction


def played(tx: Transaction, rotation: Rotation, scoring: Scoring) -> PlayedRotation:
    sessions = seatings.sessions_of(tx, rotation)
    dated = Result.date.in_({session.date for session in sessions})
    theirs = Result.session_id.in_([session.id for session in sessions])
    seats = [
        (session, player.id)
        for session in sessions
        for player in session.took_part
        if session.status != Status.VOID or player.id not in _stood_up(session)
    ]
    standing = [session for session in sessions if session.status != Status.VOID]
    results: dict[int, list[SessionScore]] = {}
    for night in results_table.scores(tx, scoring, dated, theirs).values():
        results |= {player: [*results.get(player, ()), *own] for player, own in night.items()}
    skipped = dict(absence for session in standing for absence in _absences(session))
    for player in skipped.keys() & results.keys():
        results[player] = [one._replace(win=0) for one in results[player]]
    return PlayedRotation(
        results,
        seated={player for _session, player in seats},
        excused={player for session, player in seats if session.status not in UNFINISHED},
        skipped=skipped,
        unpenalised=[one for session in standing for one in _unpenalised(session, scoring)],
    )


def _stood_up(session: Session) -> Collection[int]:
    """The players for want of whom it was voided, or ended early."""
    tournament = session.rotation.tournament if session.rotation else None
    is_short = session.status not in UNFINISHED and session.remaining
    entrants = tournament.entrants if tournament and is_short else ()
    return {one.player_id for one in entrants if session.id in one.stood_up}


def _absences(session: Session) -> Iterator[tuple[int, Absence]]:
    """Whoever left a game that then had to end has missed the rest of it too."""
    so_far, took_part, leavers = session.progress, session.took_part, _stood_up(session)
    whole = max(session.planned_rounds or 0, so_far.counted)
    for player, rounds in zip(session.players, so_far.rounds, strict=True):
        has_left = leavers and (player.id in leavers or player not in session.at_table)
        missed = so_far.counted - rounds + (max(0, whole - so_far.dealt) if has_left else 0)
        if missed and player in took_part:
            yield player.id, Absence(missed, Fraction(missed, whole))


def _results(session: Session, penalties: Sequence[int]) -> list[SeatResult]:
    so_far, finished = session.progress, session.status == Status.FINISHED
    weight = session.length.weight(so_far) if finished else Fraction()
    return [] if session.friendly else seat_results(so_far, penalties, weight)


def _unpenalised(session: Session, scoring: Scoring) -> Iterator[SessionScore]:
    for one in _results(session, [0] * len(session.seats)):
        over_par = one.points * PARTS - one.par
        figures = (one.places_top, one.places_bottom, one.standard)
        score = score_of(scoring, over_par, one.rounds, *figures)
        yield SessionScore(session.id, one.points, one.rounds, over_par, one.win, score)


def finishes(session: Session) -> list[Finish]:
    """How a knockout's table stands, best first. At a void one, all who came are level."""
    leavers, is_void = _stood_up(session), session.status == Status.VOID
    results = {} if is_void else {x.seat: x for x in _results(session, session.penalty_points)}
    found = []
    for seat, player in enumerate(session.players):
        if (own := results.get(seat)) and own.rounds:
            total = own.points + own.penalty
            against_par = Fraction(total * PARTS - own.par, PARTS * own.rounds)
            place = None if player.id in leavers else own.place
            found.append(Finish(player.id, place, total, against_par))
        elif seat in session.seated and player.id not in leavers:
            found.append(Finish(player.id, 1 if is_void else None, None, Fraction()))
    # Those who were behind a leaver move up.
    places = sorted(one.place for one in found if one.place)
    found = [one._replace(place=one.place and places.index(one.place) + 1) for one in found]
    return sorted(found, key=lambda one: (one.place is None, one.place))


def stage(tx: Transaction, rotation: Rotation) -> list[list[Finish]]:
    """A stage's tables once they are all in. It has none until then, or if nothing was played."""
    sessions = seatings.tables(tx, rotation).values()
    tables = [finishes(session) for session in sessions]
    is_out = any(session.status in UNFINISHED for session in sessions)
    return [] if is_out or all(one.total is None for its in tables for one in its) else tables
