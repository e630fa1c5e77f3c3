"""Someone joins or leaves a table that is under way, on a club night or in a tournament."""

from collections.abc import Sequence

from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import entrants, moves
from papayoo_league.club.people import roster
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import (
    changes,
    live,
    permissions,
    score_sheets,
    seatings,
    seats,
    sessions,
    totals,
)
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.confirmations import ON_PAPER
from papayoo_league.errors import Conflict, Refusal
from papayoo_league.i18n import _, listing, ngettext
from papayoo_league.rules.limits import MIN_PLAYERS, check_table_size
from papayoo_league.rules.rounds import TypedScore
from papayoo_league.storage.models import Player, Session
from papayoo_league.storage.transaction import Transaction


def join(
    tx: Transaction,
    session_id: int,
    players: Sequence[PlayerRef],
    after: PlayerRef | None = None,
    totals: Sequence[TypedScore] = (),
) -> ScoreSheet:
    """Seat these players for the session's remaining rounds.

    They sit to the left of `after`, or else where they sat before, or last. `totals` are a paper
    sheet's so far.
    """
    session = changes.get_for(tx, session_id, Action.CHANGE_SEATS)
    changes.check_unfinished(session)
    if session.rotation and session.rotation.knockout and (totals or session.lines):
        raise Conflict(
            "table_started", _("Nobody can join a final or a knockout table that has begun.")
        )
    check_table_size(len(session.seated) + len(players))
    for known in filter(None, roster.recognise(tx, players)):
        sessions.check_not_at_another_table(tx, session, known)
    _enter_walk_ins(tx, session, players)
    joining = sessions.admit(tx, players, session.date, but=[session])
    for player in joining:
        if player in session.at_table:
            raise sessions.already_at_table(player.name)
        seats.admit_to_table(tx, session, player)
    seated = session.at_table
    if after is None:
        everyone = dict.fromkeys([*session.players_in(session.clockwise), *joining])
        seated = [player for player in everyone if player in (*seated, *joining)]
    else:
        gap = sessions.seat_of(tx, seated, after) + 1
        seated[gap:gap] = joining
    _take_what_was_played(tx, session, totals)
    _play_on(tx, session, seated)
    tx.note(sessions.have_joined([player.name for player in joining]))
    return score_sheets.of(tx, session)


def leave(
    tx: Transaction,
    session_id: int | None,
    players: Sequence[PlayerRef],
    totals: Sequence[TypedScore] = (),
) -> ScoreSheet:
    """Play the session's remaining rounds without these players. They stay on its sheet."""
    leaving = roster.find_all(tx, players)
    if session_id is None:
        session = live.only_one(live.sessions_of(tx, leaving))
    else:
        session = changes.get(tx, session_id)
    permissions.check(tx, session, Action.CHANGE_SEATS)
    gone = {sessions.seat_of(tx, session.at_table, player.id) for player in leaving}
    staying = [player for seat, player in enumerate(session.at_table) if seat not in gone]
    changes.check_unfinished(session)
    _take_what_was_played(tx, session, totals)
    going_home = _going_home(tx, session, leaving)
    if len(staying) >= MIN_PLAYERS:
        _play_on(tx, session, staying)
    elif session.lines or not going_home:
        _end_for_lack_of_players(tx, session, staying)
    tx.note(sessions.have_left([player.name for player in leaving]))
    if going_home and (tournament := session.rotation and session.rotation.tournament):
        tx.answers.confirmed.add(moves.not_begun(session))
        # From a table of 3 that has not begun, this is also what finds the others a game.
        entrants.withdraw(tx, tournament.id, [player.id for player in leaving])
        for player in leaving:
            sentence = _("{name} was withdrawn from {tournament}.")
            tx.note(sentence.format(name=player.name, tournament=tournament.name))
            seats.entrant_of(tournament, player).gone_before = session.id
        if session not in tx:
            # The rotation was drawn again. Show where the others sit now, or else its first table.
            tables = seatings.sessions_of(tx, seatings.rotations_of(tx, tournament)[-1])
            theirs = [table for player in staying for table in tables if player in table.at_table]
            session = (theirs or tables)[0]
    return score_sheets.of(tx, session)


def replace(
    tx: Transaction, session_id: int, wrong: PlayerRef, right: PlayerRef, reason: str | None = None
) -> ScoreSheet:
    """The wrong person was named: give their seat, scores and penalties to the right one."""
    session = changes.get_for(tx, session_id, Action.CHANGE_SEATS)
    changes.check_not_void(session)
    named = session.players[sessions.seat_of(tx, session.players, wrong)]
    _enter_walk_ins(tx, session, [right])
    seats.replace(tx, session, named, roster.admit(tx, [right])[0], reason)
    return score_sheets.of(tx, session)


def _enter_walk_ins(tx: Transaction, session: Session, players: Sequence[PlayerRef]) -> None:
    """At a tournament's table, offer an admin to enter whoever is not in its field."""
    tournament = session.rotation.tournament if session.rotation else None
    if not tournament or tournament.finished or not policy.allows(tx.role, Action.RUN_TOURNAMENTS):
        return
    withdrawn = {entrant.player: entrant.withdrawn for entrant in tournament.entrants}
    for ref in players:
        known = roster.lookup(tx, ref)
        if known not in withdrawn:
            question = _("{name} is not in the field of {tournament}.")
        elif known and withdrawn[known]:
            question = _("{name} was withdrawn from {tournament}.")
        else:
            continue
        # First, so that a name that looks like a slip is asked about as such.
        entrants.add(tx, tournament.id, [ref], seated=True)
        name = roster.find(tx, ref).name
        detail = question.format(name=name, tournament=tournament.name)
        tx.answers.confirm(f"walk_in:{name}", detail, button=_("Enter them, and seat them"))


def _play_on(tx: Transaction, session: Session, players: Sequence[Player]) -> None:
    if not session.remaining:
        sentence = _("Session {id} has no rounds left to play. Start a new one.")
        raise Conflict("no_rounds", sentence.format(id=session.id), session_id=session.id)
    seats.reseat(tx, {session: players})


def _take_what_was_played(tx: Transaction, session: Session, typed: Sequence[TypedScore]) -> None:
    """A table with no round recorded may have played on paper, or on since its last totals."""
    if typed := typed or tx.answers.paper_totals:
        totals.add(tx, session.id, Entry(scores=typed), so_far=True)
        if not session.remaining:
            sentence = _("With these totals the game is over. Enter them as its final totals.")
            raise Conflict("no_rounds", sentence, session_id=session.id)
    elif not session.lines or session.ends_with_totals:
        ask_about_paper(tx, session)


def ask_about_paper(tx: Transaction, session: Session) -> None:
    if session.lines:
        question = _("Has this table played on paper since round {number}?")
    else:
        question = _("No round is recorded at this table. Has it played any on paper?")
    tx.answers.confirm(
        ON_PAPER,
        question.format(number=session.dealt),
        button=_("No, it has not"),
        session_id=session.id,
        players=session.names,
        hints=[_("If it has, give each player's total so far with this change.")],
    )


def _going_home(tx: Transaction, session: Session, leaving: Sequence[Player]) -> bool:
    """Whether those who leave a tournament's table leave the tournament too."""
    rotation = session.rotation
    if not (rotation and rotation.tournament) or rotation.knockout or rotation.tournament.finished:
        return False
    names = [p.name for p in leaving if seats.entrant_of(rotation.tournament, p).in_play]
    if not names:
        return False
    if policy.allows(tx.role, Action.RUN_TOURNAMENTS):
        question = ngettext("Has {names} gone home?", "Have {names} gone home?", len(names))
        choices = {
            "back": _("Back for the next rotation"),
            "home": _("Gone home: leave out of later draws"),
        }
        return tx.answers.choose("gone", question.format(names=listing(names)), choices) == "home"
    sentence = ngettext(
        "{names} will be drawn again, unless an admin withdraws them from the tournament.",
        "{names} will all be drawn again, unless an admin withdraws them from the tournament.",
        len(names),
    )
    tx.note(sentence.format(names=listing(names)))
    return False


def _end_for_lack_of_players(tx: Transaction, session: Session, staying: Sequence[Player]) -> None:
    """Offer to end a game that has begun, and refuse one that has not."""
    join_first = _("To go on, let someone join first.")
    if session.lines:
        question = _("Too few would be left to play: it takes 3.")
        tx.answers.confirm(
            "too_few", question, button=_("End the game as it stands"), hints=[join_first]
        )
        if session.rotation and (tournament := session.rotation.tournament):
            leaving = [player for player in session.at_table if player not in staying]
            for entrant in seats.entrants_of(tournament, leaving):
                entrant.stood_up = sorted({*entrant.stood_up, session.id})
        sessions.finish(tx, session.id)
        return
    if session.rotation and session.rotation.tournament:
        other_way = _("If they are withdrawn from the tournament, the others are found a table.")
    else:
        other_way = _("Or seat the players again, or void this session.")
    try:
        check_table_size(len(staying))
    except Refusal as refusal:
        refusal.facts["hints"] = [join_first, other_way]
        raise
