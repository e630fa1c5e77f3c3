"""Someone joins or leaves a table that is under way, on a club night or in a tournament."""

from collections.abc import Sequence

from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import entrants, moves
from papayoo_league.club.people import roster
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import (
    changes,
    games,
    live,
    permissions,
    rounds,
    score_sheets,
    seatings,
    seats,
    sequels,
    sessions,
)
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.errors import Conflict, Refusal
from papayoo_league.i18n import _, listing, ngettext
from papayoo_league.rules.rounds import TypedScore
from papayoo_league.rules.table import MIN_PLAYERS, check_table_size
from papayoo_league.storage.models import Player, Session
from papayoo_league.storage.transaction import Transaction

ON_PAPER = "on_paper"
"""The question of what a table with no recorded round has played."""


def join(
    tx: Transaction,
    session_id: int,
    players: Sequence[PlayerRef],
    after: PlayerRef | None = None,
    totals: Sequence[TypedScore] = (),
) -> ScoreSheet:
    """End the session, and start its remaining rounds with these players too.

    They sit to the left of `after`, or else last. `totals` are a paper sheet's so far, by seat.
    """
    session = changes.get_for(tx, session_id, Action.CHANGE_SEATS)
    changes.check_unfinished(session)
    if session.rotation and session.rotation.final and (totals or games.has_begun(session)):
        raise Conflict("table_started", _("The final has begun, so nobody can join it."))
    check_table_size(len(session.seats) + len(players))
    for known in filter(None, roster.recognise(tx, players)):
        sessions.check_not_at_another_table(tx, session, known)
    enter_walk_ins(tx, session, players)
    joining = sessions.admit(tx, players, session.date, but=[session])
    for player in joining:
        seats.admit_to_table(tx, session, player)
    gap = len(session.seats) if after is None else sessions.seat_of(tx, session, after) + 1
    _take_what_was_played(tx, session, totals)
    return seats.play_on(tx, session, [*session.players[:gap], *joining, *session.players[gap:]])


def leave(
    tx: Transaction,
    session_id: int | None,
    players: Sequence[PlayerRef],
    totals: Sequence[TypedScore] = (),
) -> ScoreSheet:
    """End the session, and start its remaining rounds without these players."""
    leaving = roster.find_all(tx, players)
    if session_id is None:
        theirs = [s for s in live.sessions(tx) if set(leaving) <= set(s.players)]
        session = live.only_one(theirs or live.sessions(tx))
    else:
        session = changes.get(tx, session_id)
    permissions.check(tx, session, Action.CHANGE_SEATS)
    gone = {sessions.seat_of(tx, session, player.id) for player in leaving}
    staying = [player for seat, player in enumerate(session.players) if seat not in gone]
    changes.check_unfinished(session)
    _take_what_was_played(tx, session, totals)
    going_home = _going_home(tx, session, leaving)
    if len(staying) >= MIN_PLAYERS:
        session = changes.get(tx, seats.play_on(tx, session, staying).id)
    elif games.has_begun(session) or not going_home:
        _end_for_lack_of_players(tx, session, staying)
    if going_home and (tournament := session.rotation and session.rotation.tournament):
        tx.answers.confirmed.add(moves.not_begun(session))
        # From a table of 3 that has not begun, this is also what finds the others a game.
        entrants.withdraw(tx, tournament.id, [player.id for player in leaving])
        for player in leaving:
            seats.entrant_of(tournament, player).gone_before = session.id
        # That may have drawn the rotation again, and this session may be no more.
        seated = seatings.tables(tx, seatings.rotations_of(tx, tournament)[-1]).values()
        session = session if session in tx else next(s for s in seated if staying[0] in s.players)
    return score_sheets.of(tx, session)


def enter_walk_ins(tx: Transaction, session: Session, players: Sequence[PlayerRef]) -> None:
    """At a tournament's table, the pages offer an admin to enter whoever is not in its field."""
    tournament = session.rotation.tournament if session.rotation else None
    if not tournament or tournament.finished or not policy.allows(tx.role, Action.RUN_TOURNAMENTS):
        return
    entered = {entrant.player for entrant in tournament.entrants if not entrant.withdrawn}
    known = roster.recognise(tx, players)
    for ref, player, name in zip(
        players, known, roster.shown_names(tx, players, known), strict=True
    ):
        if player not in entered:
            question = _("{name} is not in the field of {tournament}.")
            question = question.format(name=name, tournament=tournament.name)
            if tx.answers.choose(
                f"walk_in:{name}", question, {"yes": _("Enter them, and seat them")}
            ):
                entrants.add(tx, tournament.id, [ref], seated=True)


def _take_what_was_played(tx: Transaction, session: Session, totals: Sequence[TypedScore]) -> None:
    if totals:
        rounds.add_totals(tx, session.id, Entry(scores=totals), so_far=True)
    elif not session.rounds:
        question = _("No round is recorded at this table. Has it played any on paper?")
        if not tx.answers.choose(ON_PAPER, question, {"none": _("Nothing was played yet")}):
            tx.note(
                _(
                    "No round was recorded, so the seats change from round 1. If some were played "
                    "on paper, put the seats back, and give their totals with the change."
                )
            )


def _going_home(tx: Transaction, session: Session, leaving: Sequence[Player]) -> bool:
    """Whether those who leave a tournament's table leave the tournament too."""
    rotation = session.rotation
    if not (rotation and rotation.tournament) or rotation.final or rotation.tournament.finished:
        return False
    names = [p.name for p in leaving if seats.entrant_of(rotation.tournament, p).in_play]
    if not names:
        return False
    if policy.allows(tx.role, Action.RUN_TOURNAMENTS):
        question = ngettext("Has {names} gone home?", "Have {names} gone home?", len(names))
        choices = {
            "home": _("Gone home: leave out of later draws"),
            "back": _("Back for the next rotation"),
        }
        if answer := tx.answers.choose("gone", question.format(names=listing(names)), choices):
            return answer == "home"
    sentence = ngettext(
        "{names} will be drawn again, unless an admin withdraws them from the tournament.",
        "{names} will all be drawn again, unless an admin withdraws them from the tournament.",
        len(names),
    )
    tx.note(sentence.format(names=listing(names)))
    return False


def _end_for_lack_of_players(tx: Transaction, session: Session, staying: Sequence[Player]) -> None:
    """Offer the ways on. The pages can take the first of them at once."""
    join_first = _("To go on, let someone join first.")
    if games.has_begun(session):
        question = _("Too few would be left to play: it takes 3.")
        choices = {"end": _("End the game as it stands")}
        if tx.answers.choose("too_few", question, choices, hints=[join_first]):
            _end(tx, session)
            return
        other_way = _("To end the game as it stands, finish its session.")
    elif session.rotation and session.rotation.tournament:
        other_way = _("If they are withdrawn from the tournament, the others are found a table.")
    else:
        other_way = _("Or seat the players again, or void this session.")
    try:
        check_table_size(len(staying))
    except Refusal as refusal:
        refusal.facts["hints"] = [join_first, other_way]
        raise


def _end(tx: Transaction, session: Session) -> None:
    earlier = games.earlier(tx, session)
    if session.rounds:
        sessions.finish(tx, session.id)
    elif earlier and not session.bare_totals:
        sequels.drop(tx, session, earlier)
