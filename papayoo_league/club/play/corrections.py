"""Putting right what was recorded: scores, swapped columns, and rounds beyond repair."""

from dataclasses import replace
from typing import TypeVar

from papayoo_league.club.access.policy import Action
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import changes, entries, rounds, score_sheets, sessions
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.errors import Conflict, Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.rounds import TypedScore
from papayoo_league.rules.totals import duplicate_player
from papayoo_league.storage.models import Round, Session
from papayoo_league.storage.transaction import Transaction

T = TypeVar("T")


def correct(
    tx: Transaction, session_id: int, number: int, entry: Entry, reason: str | None = None
) -> ScoreSheet:
    """Change a past round. What `entry` leaves out stays as it was, other players' scores too."""
    session = changes.get_for(tx, session_id, Action.CORRECT)
    changes.check_not_void(session)
    sessions.check_has_rounds(session)
    played = rounds.get(session, number)
    dealer = entries.dealer_of(tx, session, entry, played.dealer)
    kept = _inferred_seat_kept(tx, session, entry, played.inferred_seat)
    try:
        scored = entries.score(tx, session, _completed(tx, session, played, entry), dealer, number)
    except Refusal as refusal:
        if refusal.code == "wrong_total" and kept is not None:
            hint = _("{name} took the rest, but that figure now stands. Give them rest again.")
            refusal.facts["hints"] = [hint.format(name=session.names[kept])]
        raise
    if scored and scored.inferred_seat is None:
        scored = replace(scored, inferred_seat=kept)
    was_finished = not session.remaining
    event = "round_corrected" if scored else "round_annulled"
    with changes.changing(tx, session, Action.CORRECT, event, reason):
        played.dealer = dealer
        entries.store(played, scored)
    if was_finished and session.remaining:
        tx.note(_("Nobody has reached the threshold now, so the session is open again."))
    return score_sheets.of(tx, session)


def annul(tx: Transaction, session_id: int, number: int, reason: str | None = None) -> ScoreSheet:
    """The round keeps its number and its dealer, but counts nowhere."""
    return correct(tx, session_id, number, Entry(annulled=True), reason)


def correct_totals(
    tx: Transaction, session_id: int, entry: Entry, reason: str | None = None
) -> ScoreSheet:
    """Change the final totals of a session that has nothing else."""
    session = changes.get_for(tx, session_id, Action.CORRECT_TOTALS)
    changes.check_not_void(session)
    if not session.bare_totals:
        raise Conflict(
            "round_needed",
            _("Session {id} is scored round by round. Say which round to correct.").format(
                id=session.id
            ),
            session_id=session.id,
        )
    scores = _overlaid(tx, session, entry, list(session.bare_totals))
    totals, played, inferred = rounds.score_totals(tx, session, Entry(scores=scores))
    if played != session.progress.dealt:
        rounds.confirm_length(tx, session, played)
    kept = _inferred_seat_kept(tx, session, entry, session.inferred_seat)
    with changes.changing(tx, session, Action.CORRECT_TOTALS, "totals_corrected", reason):
        session.bare_totals = list(totals)
        session.inferred_seat = kept if inferred is None else inferred
    return score_sheets.of(tx, session)


def swap(
    tx: Transaction,
    session_id: int,
    one: PlayerRef,
    other: PlayerRef,
    number: int | None = None,
    reason: str | None = None,
) -> ScoreSheet:
    """Two players' scores were in each other's columns: in round `number`, or throughout."""
    session = changes.get_for(tx, session_id, Action.CORRECT)
    changes.check_not_void(session)
    a, b = sessions.seat_of(tx, session, one), sessions.seat_of(tx, session, other)
    if a == b:
        raise duplicate_player(session.names[a])
    across = {a: b, b: a}

    def swapped(column: list[T] | None) -> list[T] | None:
        return column and [column[across.get(seat, seat)] for seat in range(len(column))]

    def moved(seat: int | None) -> int | None:
        return None if seat is None else across.get(seat, seat)

    with changes.changing(tx, session, Action.CORRECT, "scores_swapped", reason):
        session.bare_totals = swapped(session.bare_totals)
        session.inferred_seat = moved(session.inferred_seat)
        session.replaced_rounds = session.replaced_rounds and [
            kept
            | {"points": swapped(kept["points"]), "piles": swapped(kept["piles"])}
            | {"inferred_seat": moved(kept["inferred_seat"]), "tricks": None}
            for kept in session.replaced_rounds
        ]
        for played in session.rounds if number is None else [rounds.get(session, number)]:
            played.points, played.piles = swapped(played.points), swapped(played.piles)
            played.inferred_seat = moved(played.inferred_seat)
            # A log follows the seats, so it no longer gives these piles. The history keeps it.
            played.tricks = None
    return score_sheets.of(tx, session)


def _completed(tx: Transaction, session: Session, played: Round, entry: Entry) -> Entry:
    """`entry`, with what it leaves out taken from the stored round."""
    entry = replace(entry, papayoo=entry.papayoo or played.die)
    if entry.annulled or entry.tricks is not None:
        return entry
    if played.points is None:
        return entry if entry.scores else replace(entry, annulled=True)
    if not entry.scores and played.tricks:
        return replace(entry, tricks=played.tricks)
    scores = _overlaid(tx, session, entry, entries.as_entered(played))
    return replace(entry, players=(), scores=scores)


def _overlaid(
    tx: Transaction, session: Session, entry: Entry, stored: list[TypedScore]
) -> list[TypedScore]:
    if entry.scores and not entry.players:
        return list(entry.scores)
    named = entries.by_seat(tx, session, entry)
    return [named.get(seat, score) for seat, score in enumerate(stored)]


def _inferred_seat_kept(
    tx: Transaction, session: Session, entry: Entry, seat: int | None
) -> int | None:
    """A score that was inferred stays marked until someone types it."""
    retyped = entry.tricks is not None or (entry.scores and not entry.players)
    return None if retyped or seat in entries.by_seat(tx, session, entry) else seat
