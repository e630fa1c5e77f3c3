"""What happened in one rotation of a tournament, as its standings need it."""

from collections import Counter, defaultdict
from fractions import Fraction

from papayoo_league.club.play import games, seatings
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.rules.tournaments import Absence, PlayedRotation
from papayoo_league.storage import results_table
from papayoo_league.storage.models import Result, Rotation, Session
from papayoo_league.storage.transaction import Transaction


def of(tx: Transaction, rotation: Rotation) -> PlayedRotation:
    sessions = seatings.sessions_of(tx, rotation)
    dated = Result.date.in_({session.date for session in sessions})
    theirs = Result.session_id.in_([session.id for session in sessions])
    found = results_table.played(tx, games.split_ids(tx), dated, theirs)
    played = [session for _date, session in found]
    entrants = rotation.tournament.entrants if rotation.tournament else []
    stood_up = {(session, one.player_id) for one in entrants for session in one.stood_up}
    seats = [
        (session, player.id)
        for session in sessions
        for player in session.players
        if session.status != Status.VOID or (session.id, player.id) not in stood_up
    ]
    return PlayedRotation(
        played,
        seated={player for _session, player in seats},
        excused={player for session, player in seats if session.status not in UNFINISHED},
        skipped=_skipped([session for session in sessions if session.status != Status.VOID]),
    )


def _skipped(sessions: list[Session]) -> dict[int, Absence]:
    by_table = defaultdict(list)
    for session in sessions:
        by_table[session.table_number].append(session)
    absences = {}
    for parts in by_table.values():
        planned = parts[0].whole_length if parts[0].planned_rounds else 0
        whole = max(planned, sum(part.progress.counted for part in parts))
        for player in {player for part in parts for player in part.players}:
            if rounds := sum(part.progress.counted for part in parts if player not in part.players):
                absences[player.id] = Absence(rounds, Fraction(rounds, whole))
    return absences


def final_totals(tx: Transaction, final: Rotation) -> dict[int, int]:
    """The finalists' totals once it is over. If someone left, the others' totals carry on."""
    sessions = of(tx, final).sessions
    if not sessions or any(s.status in UNFINISHED for s in seatings.sessions_of(tx, final)):
        return {}
    totals: Counter[int] = Counter()
    for session in sessions:
        totals.update(dict(zip(session.players, session.totals, strict=True)))
    return {player: totals[player] for player in sessions[-1].players}
