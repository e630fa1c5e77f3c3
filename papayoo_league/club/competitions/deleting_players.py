"""Deleting a player who has no result, with their entries and their unplayed seats."""

from dataclasses import replace

from sqlalchemy import delete, select

from papayoo_league.club import history
from papayoo_league.club.competitions import moves
from papayoo_league.club.people import anonymising, merges, players, roster
from papayoo_league.club.people.players import PlayerCard
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import changes, live, penalties, rounds, seats
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _
from papayoo_league.rules.limits import MIN_PLAYERS
from papayoo_league.rules.sessions import Status
from papayoo_league.storage.models import (
    Entrant,
    HistoryEntry,
    Player,
    PlayerName,
    Round,
    Seat,
    Session,
    Tournament,
)
from papayoo_league.storage.transaction import Transaction


def delete_player(tx: Transaction, ref: PlayerRef) -> PlayerCard:
    player = roster.get(tx, ref)
    was, name = players.card(tx, player), player.name
    if has_results(tx, player):
        raise Conflict(
            "has_results",
            _("{name} has results, and cannot be deleted.").format(name=name),
            hints=[
                _("A duplicate can be merged into the right player."),
                _("Someone who has left can be marked inactive, or anonymised."),
            ],
        )
    if duplicates := merges.duplicates_of(tx, player):
        sentence = _("{other} was merged into {name}. Undo that merge first.")
        raise Conflict("has_results", sentence.format(other=duplicates[0].name, name=name))
    entries = tx.scalars(select(Entrant).filter_by(player_id=player.id)).all()
    for entrant in entries:
        entrant.withdrawn = True
        moves.free_seats(tx, tx.get_one(Tournament, entrant.tournament_id), [player])
    for session in _sessions_of(tx, player):
        _unseat(tx, session, player)
    for entrant in entries:
        tournament = tx.get_one(Tournament, entrant.tournament_id)
        tournament.entrants.remove(entrant)
        for other in tournament.entrants:
            other.apart_from = [one for one in other.apart_from if one != entrant.id]
    history.log(tx, "player_deleted", {"player_id": player.id, "name": name}, None)
    tx.execute(delete(PlayerName).filter_by(player_id=player.id))
    tx.delete(player)
    anonymising.drop_names_of_deleted(tx)
    tx.note(_("{name} was deleted.").format(name=name))
    return was


def undo_entry(tx: Transaction, session_id: int | None) -> ScoreSheet:
    """`rounds.undo`. If that round made new players beside another table, they go with it.

    It was probably meant for that table, so its session goes too. Any other stays, to be retyped.
    """
    sheet = rounds.undo(tx, session_id)
    session = changes.get(tx, sheet.id)
    if session.lines or session.penalties or len(live.sessions(tx)) < 2:
        return sheet
    # What the command that started it logged.
    theirs = (HistoryEntry.session_id == session.id) | HistoryEntry.session_id.is_(None)
    then = tx.scalars(
        select(HistoryEntry).where(theirs, HistoryEntry.at == session.started_at)
    ).all()
    made = {(one.after or {}).get("player_id") for one in then if one.action == "player_added"}
    new = [one for one in session.players if one.id in made]
    if new and any(one.action == "round_recorded" for one in then):
        changes.remove(tx, session)
        tx.note(_("Session {id} began with that round, and was removed too.").format(id=sheet.id))
        for player in new:
            if not (_sessions_of(tx, player) or merges.duplicates_of(tx, player)):
                delete_player(tx, player.id)
        return replace(sheet, status=Status.VOID, next_dealer=None)
    return sheet


def has_results(tx: Transaction, player: Player) -> bool:
    """Void and friendly sessions are results too, if anything was played in them."""
    lines = select(Seat.position, Round.seats).join(Round, Round.session_id == Seat.session_id)
    theirs = tx.execute(lines.where(Seat.player_id == player.id))
    return any(position in seats for position, seats in theirs)


def _sessions_of(tx: Transaction, player: Player) -> list[Session]:
    theirs = select(Session).join(Seat).filter_by(player_id=player.id)
    return list(tx.scalars(theirs.order_by(Session.id.desc())))


def _unseat(tx: Transaction, session: Session, player: Player) -> None:
    staying = [other for other in session.at_table if other is not player]
    for penalty in [one for one in session.penalties if one.player_id == player.id]:
        penalties.cancel(tx, session.id, penalty.id)
    is_empty = not (session.lines or session.penalties or session.rotation_id)
    if is_empty and session.status == Status.VOID and len(staying) < MIN_PLAYERS:
        changes.remove(tx, session)
        return
    if player not in session.at_table:
        return
    if len(staying) >= MIN_PLAYERS:
        seats.reseat(tx, {session: staying})
        if session.status != Status.VOID:
            sentence = _("Session {id} goes on without {name}.")
            tx.note(sentence.format(id=session.id, name=player.name))
        return
    sentence = _("{name} has a seat in session {id}, which would have too few players.")
    raise Conflict(
        "still_seated",
        sentence.format(name=player.name, id=session.id),
        session_id=session.id,
        hints=[_("Give that seat to someone else, take back the seating, or void the session.")],
    )
