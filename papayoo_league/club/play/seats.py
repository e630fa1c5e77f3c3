"""Changing who sits at a table: someone leaves or joins, or the wrong person was named."""

from collections.abc import Sequence

from papayoo_league.club.people import roster
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import changes, live, score_sheets, sessions
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.club.play.sessions import Plan
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _
from papayoo_league.rules.table import check_table_size
from papayoo_league.rules.totals import duplicate_player
from papayoo_league.storage.models import Entrant, Penalty, Player, Session, Tournament
from papayoo_league.storage.transaction import Transaction


def leave(tx: Transaction, session_id: int | None, players: Sequence[PlayerRef]) -> ScoreSheet:
    """End the session, and start its remaining rounds without these players."""
    leaving = roster.find_all(tx, players)
    if session_id is None:
        theirs = [s for s in live.sessions(tx) if set(leaving) <= set(s.players)]
        session = live.only_one(theirs or live.sessions(tx))
    else:
        session = changes.get(tx, session_id)
    gone = {sessions.seat_of(tx, session, player.id) for player in leaving}
    return _play_on(tx, session, [p for seat, p in enumerate(session.players) if seat not in gone])


def join(
    tx: Transaction,
    session_id: int,
    players: Sequence[PlayerRef],
    after: PlayerRef | None = None,
) -> ScoreSheet:
    """End the session, and start its remaining rounds with these players too.

    They sit to the left of `after`, or else in the last seats.
    """
    session = changes.get(tx, session_id)
    changes.check_unfinished(session)
    if session.rotation and session.rotation.final and (session.rounds or session.continues_id):
        raise Conflict("table_started", _("The final has begun, so nobody can join it."))
    check_table_size(len(session.seats) + len(players))
    joining = sessions.admit(tx, players, session.date, but=[session])
    for player in joining:
        _check_may_sit(tx, session, player)
    gap = len(session.seats) if after is None else sessions.seat_of(tx, session, after) + 1
    return _play_on(tx, session, [*session.players[:gap], *joining, *session.players[gap:]])


def replace(
    tx: Transaction, session_id: int, wrong: PlayerRef, right: PlayerRef, reason: str | None = None
) -> ScoreSheet:
    """The wrong person was named: give their seat, scores and penalties to the right one."""
    session = changes.get(tx, session_id)
    changes.check_not_void(session)
    named = session.players[sessions.seat_of(tx, session, wrong)]
    [player] = roster.admit(tx, [right])
    if elsewhere := sessions.at_another_table(tx, session, player):
        doubt = _("{name} is down for table {table}, whose seat and scores would go to {other}.")
        facts = {"name": player.name, "table": elsewhere[0].table_number, "other": named.name}
        tx.answers.confirm("exchange", doubt.format(**facts))
    for other in elsewhere:
        _give_seat(tx, other, player, named, reason)
    _check_may_sit(tx, session, player)
    _give_seat(tx, session, named, player, reason)
    return score_sheets.of(tx, session)


def _give_seat(
    tx: Transaction, session: Session, wrong: Player, right: Player, reason: str | None
) -> None:
    with changes.changing(tx, session, "player_replaced", reason):
        for penalty in session.penalties:
            if penalty.player_id == wrong.id:
                penalty.player_id = right.id
        session.seats[session.players.index(wrong)].player = right


def reseat(
    tx: Transaction,
    session: Session,
    players: Sequence[Player],
    penalties: Sequence[Penalty] | None = None,
    dealer: int | None = None,
) -> None:
    """Change the seats of a session that has no rounds. `penalties` follow their players."""
    check_table_size(len(players))
    dealer = _next_dealer(session, players) if dealer is None else dealer
    carried = changes.penalties_for(players, session.penalties if penalties is None else penalties)
    if penalties is None and len(carried) < len(session.penalties):
        tx.note(_("A penalty went with its seat. Give it again if the player comes back."))
    with changes.changing(tx, session, "seats_changed"):
        session.seats.clear()
        tx.flush()
        session.seats = sessions.seats_for(players)
        session.first_dealer, session.penalties = dealer, carried


def _play_on(tx: Transaction, session: Session, players: Sequence[Player]) -> ScoreSheet:
    changes.check_unfinished(session)
    check_table_size(len(players))
    if not session.rounds:
        reseat(tx, session, players)
        return score_sheets.of(tx, session)
    if not session.remaining:
        raise Conflict(
            "no_rounds",
            _("Session {id} has no rounds left to play. Start a new one.").format(id=session.id),
            session_id=session.id,
        )
    sessions.finish(tx, session.id)
    sequel = sessions.new(tx, players, Plan(date=session.date, friendly=session.friendly))
    sequel.length = session.length.rest(session.progress)
    sequel.first_dealer = _next_dealer(session, players)
    sequel.continues_id = session.id
    sequel.rotation, sequel.table_number = session.rotation, session.table_number
    changes.add(tx, sequel)
    sentence = _("Session {id} is finished. Session {sequel} plays the rest of it.")
    tx.note(sentence.format(id=session.id, sequel=sequel.id))
    return score_sheets.of(tx, sequel)


def _next_dealer(session: Session, players: Sequence[Player]) -> int:
    """The deal goes on clockwise, to the first player who is still there."""
    turn = session.players[session.next_dealer :] + session.players[: session.next_dealer]
    return next((players.index(player) for player in turn if player in players), 0)


def _check_may_sit(tx: Transaction, session: Session, player: Player) -> None:
    if player in session.players:
        raise duplicate_player(player.name)
    tournament = session.rotation.tournament if session.rotation else None
    if tournament is None:
        return
    entrant_of(tournament, player)
    sessions.check_not_at_another_table(tx, session, player)


def entrant_of(tournament: Tournament, player: Player) -> Entrant:
    for entrant in tournament.entrants:
        if entrant.player is player:
            return entrant
    raise not_entered(player, tournament)


def not_entered(player: Player, tournament: Tournament) -> Conflict:
    return Conflict(
        "not_entered",
        _("{name} is not in the field of {tournament}.").format(
            name=player.name, tournament=tournament.name
        ),
        player_id=player.id,
    )
