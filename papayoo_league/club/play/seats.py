"""Changing who sits at a table, putting a wrong name right, and taking a change back."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack

from papayoo_league.club import history
from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import Action, State
from papayoo_league.club.play import changes, penalties, permissions, score_sheets, sessions
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _
from papayoo_league.rules.games import next_dealer
from papayoo_league.rules.limits import check_table_size
from papayoo_league.storage.models import Entrant, Player, Session, Tournament
from papayoo_league.storage.transaction import Transaction


def replace(
    tx: Transaction, session: Session, named: Player, player: Player, reason: str | None
) -> None:
    """Give `named`'s seat to `player`. If a draw put that one at another table, they exchange."""
    elsewhere = sessions.at_another_table(tx, session, player)
    for touched, unseated in [(session, named), *((other, player) for other in elsewhere)]:
        permissions.check(tx, touched, Action.CHANGE_SEATS)
        if any(penalty.player_id == unseated.id for penalty in touched.penalties):
            why = _("{name} has a penalty, which only an admin's token can give to someone else.")
            policy.check(tx.role, Action.PENALISE, State.ANY, why.format(name=unseated.name))
    if elsewhere:
        doubt = _("{name} is down for table {table}, whose seat and scores would go to {other}.")
        facts = {"name": player.name, "table": elsewhere[0].table_number, "other": named.name}
        tx.answers.confirm("exchange", doubt.format(**facts), button=_("Exchange the two players"))
    for other in elsewhere:
        _give_seat(tx, other, player, named, reason)
    admit_to_table(tx, session, player)
    _give_seat(tx, session, named, player, reason)


def _give_seat(
    tx: Transaction, session: Session, wrong: Player, right: Player, reason: str | None
) -> None:
    """The right player may be on the sheet already, if they came back under another name."""
    old = session.players.index(wrong)
    new = session.players.index(right) if right in session.players else old
    seatings = [session.seated, *(line.seats for line in session.lines)]
    if right is wrong or (new != old and any({old, new} <= set(seats) for seats in seatings)):
        hints = [sessions.if_the_wrong_one_left()] * (len(session.seated) < len(session.seats))
        raise sessions.already_at_table(right.name, *hints)
    with changes.changing(tx, session, Action.CHANGE_SEATS, "player_replaced", reason):
        for penalty in session.penalties:
            if penalty.player_id == wrong.id:
                penalty.player_id = right.id
        session.seats[new].player = right
        session.seated = [new if seat == old else seat for seat in session.seated]
        for line in session.lines:
            line.seats = [new if seat == old else seat for seat in line.seats]


def take_back(tx: Transaction, session_id: int) -> ScoreSheet:
    """Undo a change of players: seat those of the last line again."""
    session = changes.get_for(tx, session_id, Action.TAKE_BACK_SEATS)
    changes.check_not_void(session)
    if not session.players_changed:
        if session.lines:
            sentence = _("Nobody has left or joined session {id} since its last round.")
        else:
            sentence = _(
                "Session {id} has not begun. To change its players, let them leave or join."
            )
        raise Conflict("nothing_to_undo", sentence.format(id=session.id))
    with changes.changing(tx, session, Action.TAKE_BACK_SEATS, "seats_changed"):
        session.seated = list(session.lines[-1].seats)
    tournament = session.rotation.tournament if session.rotation else None
    for entrant in tournament.entrants if tournament else ():
        if tournament and entrant.gone_before == session.id and entrant.player in session.at_table:
            entrant.withdrawn, entrant.gone_before = False, None
            who = {"name": tournament.name, "player_id": entrant.player_id}
            history.log(
                tx, "entrant_changed", who | {"withdrawn": True}, who | {"withdrawn": False}
            )
    tx.note(_("The change of players was taken back."))
    return score_sheets.of(tx, session)


def reseat(
    tx: Transaction, tables: Mapping[Session, Sequence[Player]], dealer: int | None = None
) -> None:
    """Say who is at these tables from now on. A penalty goes with its player to another of them."""
    with ExitStack() as stack:
        # The blocks end last first, and the history is to follow the tables' order.
        for session, players in reversed(list(tables.items())):
            check_table_size(len(players))
            stack.enter_context(changes.changing(tx, session, Action.CHANGE_SEATS, "seats_changed"))
            if not session.lines:
                due = next_dealer(session.at_table, session.first_dealer, players)
                session.first_dealer = due if dealer is None else dealer
            changes.seat(tx, session, players)
        penalties.follow_players(tables, list(tables))


def admit_to_table(tx: Transaction, session: Session, player: Player) -> None:
    tournament = session.rotation.tournament if session.rotation else None
    if tournament is None:
        return
    entrant = entrant_of(tournament, player)
    if entrant.disqualified:
        raise not_entered(player, tournament)
    # Whoever takes a seat is here, and must not be left out of the next draw.
    entrant.checked_in |= tournament.checks_in
    sessions.check_not_at_another_table(tx, session, player)


def entrant_of(tournament: Tournament, player: Player) -> Entrant:
    return entrants_of(tournament, [player])[0]


def entrants_of(tournament: Tournament, players: Sequence[Player]) -> list[Entrant]:
    entered = {entrant.player: entrant for entrant in tournament.entrants}
    for player in players:
        if player not in entered:
            raise not_entered(player, tournament)
    return [entered[player] for player in players]


def not_entered(player: Player, tournament: Tournament) -> Conflict:
    return Conflict(
        "not_entered",
        _("{name} is not in the field of {tournament}.").format(
            name=player.name, tournament=tournament.name
        ),
        player_id=player.id,
        hints=[_("An admin can enter them in the tournament, even once it has begun.")],
    )
