"""Changing who sits at a table, putting a wrong name right, and taking a change back."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack

from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import Action, State
from papayoo_league.club.people import roster
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import (
    changes,
    games,
    permissions,
    score_sheets,
    sequels,
    sessions,
    waiting_penalties,
)
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.club.play.sessions import Plan
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _, listing
from papayoo_league.rules.sessions import Status
from papayoo_league.rules.table import check_table_size
from papayoo_league.rules.totals import duplicate_player
from papayoo_league.storage.models import Entrant, Player, Session, Tournament
from papayoo_league.storage.transaction import Transaction


def replace(
    tx: Transaction, session_id: int, wrong: PlayerRef, right: PlayerRef, reason: str | None = None
) -> ScoreSheet:
    """The wrong person was named: give their seat, scores and penalties to the right one."""
    session = changes.get_for(tx, session_id, Action.CHANGE_SEATS)
    changes.check_not_void(session)
    named = session.players[sessions.seat_of(tx, session, wrong)]
    [player] = roster.admit(tx, [right])
    elsewhere = sessions.at_another_table(tx, session, player)
    parts = [part for part in games.parts(tx, session) if part.status != Status.VOID]
    # Nobody may be left at two tables of a rotation, so an exchange takes the whole game.
    theirs = [part for part in parts if named in part.players] if elsewhere else [session]
    seats = [(part, named) for part in theirs] + [(other, player) for other in elsewhere]
    for touched, unseated in seats:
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
    for part in theirs:
        _give_seat(tx, part, named, player, reason)
    if still := [part.id for part in parts if named in part.players]:
        sentence = _("{name} is still named in the rest of this game: no. {ids}.")
        tx.note(sentence.format(name=named.name, ids=listing(still)))
    return score_sheets.of(tx, session)


def _give_seat(
    tx: Transaction, session: Session, wrong: Player, right: Player, reason: str | None
) -> None:
    with changes.changing(tx, session, Action.CHANGE_SEATS, "player_replaced", reason):
        for penalty in session.penalties:
            if penalty.player_id == wrong.id:
                penalty.player_id = right.id
        session.seats[session.players.index(wrong)].player = right
        waiting_penalties.claim(tx, session)


def take_back(tx: Transaction, session_id: int) -> ScoreSheet:
    """Undo a change of players: void the session that it started, and reopen the one before."""
    sequel = changes.get_for(tx, session_id, Action.TAKE_BACK_SEATS)
    changes.check_not_void(sequel)
    earlier = games.earlier(tx, sequel)
    if earlier is None or sequel.progress.dealt:
        sentence = _("Session {id} has been played, or did not start with a change of players.")
        raise Conflict("nothing_to_undo", sentence.format(id=sequel.id))
    for player in earlier.players:
        sessions.check_not_at_another_table(tx, earlier, player)
    if earlier.bare_totals:
        # No round can be added to totals, so the sequel stays, with the same players as before.
        reseat(tx, {sequel: earlier.players})
        sequels.bring_back(tx, sequel)
        sentence = _("The players are as they were. Session {id} keeps its totals.")
        tx.note(sentence.format(id=earlier.id))
        return score_sheets.of(tx, sequel)
    if earlier.status == Status.VOID:
        permissions.check(tx, earlier, Action.EDIT_SESSION)
    sequels.give_way(tx, sequel, earlier)
    with changes.changing(tx, earlier, Action.TAKE_BACK_SEATS, "session_reopened"):
        earlier.status = Status.OPEN if earlier.remaining else Status.FINISHED
        waiting_penalties.claim(tx, earlier)
    return score_sheets.of(tx, earlier)


def reseat(
    tx: Transaction, tables: Mapping[Session, Sequence[Player]], dealer: int | None = None
) -> None:
    """Give new seats to sessions that have no rounds. Penalties follow their players."""
    with ExitStack() as stack:
        # The blocks end last first, and the history is to follow the tables' order.
        for session, players in reversed(list(tables.items())):
            check_table_size(len(players))
            stack.enter_context(changes.changing(tx, session, Action.CHANGE_SEATS, "seats_changed"))
            session.first_dealer = _next_dealer(session, players) if dealer is None else dealer
            session.seats.clear()
            tx.flush()
            session.seats = sessions.seats_for(players)
            waiting_penalties.set_aside(tx, session, staying=players)
        for session in tables:
            waiting_penalties.claim(tx, session)


def play_on(tx: Transaction, session: Session, players: Sequence[Player]) -> ScoreSheet:
    """Go on with these players: in the same session if it has played nothing, else in a sequel."""
    check_table_size(len(players))
    if not session.progress.dealt:
        reseat(tx, {session: players})
        if earlier := games.earlier(tx, session):
            sequels.hand_back_penalties(tx, earlier)
        return score_sheets.of(tx, session)
    if not session.remaining:
        raise Conflict(
            "no_rounds",
            _("Session {id} has no rounds left to play. Start a new one.").format(id=session.id),
            session_id=session.id,
        )
    if other := games.sequel(tx, session):
        raise sequels.went_on(session, other)
    if session.status != Status.FINISHED:
        sessions.finish(tx, session.id)
    sequel = sessions.new(tx, players, Plan(date=session.date, friendly=session.friendly))
    sequel.length = session.length.rest(session.progress)
    sequel.first_dealer = _next_dealer(session, players)
    sequel.continues_id = session.id
    sequel.rotation, sequel.table_number = session.rotation, session.table_number
    changes.add(tx, sequel)
    sentence = _("Session {id} is finished. Session {sequel} plays the rest of it.")
    tx.note(sentence.format(id=session.id, sequel=sequel.id))
    if sequel.until:
        sentence = _("It ends when someone takes {until} more: what the highest total lacked.")
        tx.note(sentence.format(until=sequel.until))
    return score_sheets.of(tx, sequel)


def _next_dealer(session: Session, players: Sequence[Player]) -> int:
    """The deal goes on clockwise, to the first player who is still there."""
    turn = session.players[session.next_dealer :] + session.players[: session.next_dealer]
    return next((players.index(player) for player in turn if player in players), 0)


def admit_to_table(tx: Transaction, session: Session, player: Player) -> None:
    if player in session.players:
        raise duplicate_player(player.name)
    tournament = session.rotation.tournament if session.rotation else None
    if tournament is None:
        return
    entrant = entrant_of(tournament, player)
    if entrant.disqualified:
        raise not_entered(player, tournament)
    # Whoever takes a seat is here, and must not be left out of the next draw.
    entrant.checked_in = tournament.checks_in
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
