"""Starting, finding, editing, ordering, finishing, reopening and voiding a session."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import select

from papayoo_league.club import closed_leagues, history, lookup
from papayoo_league.club.access import visibility
from papayoo_league.club.access.policy import Action
from papayoo_league.club.lookup import Ref
from papayoo_league.club.people import roster
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import changes, live, odd_dates, score_sheets, table_numbers
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.errors import Conflict, Refusal
from papayoo_league.i18n import _, day, listing, ngettext
from papayoo_league.rules.limits import MAX_ROUNDS, USUAL_ROUNDS, check_table_size
from papayoo_league.rules.sessions import MAX_THRESHOLD, Length, Status
from papayoo_league.storage import bulk, play_order, results_table
from papayoo_league.storage.models import MAX_ID, League, Player, Rotation, Seat, Session
from papayoo_league.storage.selections import Selection
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class Plan:
    """What was agreed for a session. By default it is tonight, lasts 4 rounds, and counts."""

    rounds: int | Literal["each"] | None = None
    until: int | None = None
    date: dt.date | None = None
    friendly: bool | None = None

    @property
    def sets_length(self) -> bool:
        return self.rounds is not None or self.until is not None

    def length(self, players: int) -> Length:
        rounds = players if self.rounds == "each" else self.rounds
        if self.until is None:
            rounds = USUAL_ROUNDS if rounds is None else rounds
            if 1 <= rounds <= MAX_ROUNDS:
                return Length(rounds, None)
        elif rounds is None and 1 <= self.until <= MAX_THRESHOLD:
            return Length(None, self.until)
        raise Refusal(
            "invalid_length",
            _(
                "A session lasts either 1 to {rounds} rounds, "
                "or until a threshold of 1 to {points} points."
            ).format(rounds=MAX_ROUNDS, points=MAX_THRESHOLD),
        )


def start(
    tx: Transaction,
    players: Sequence[PlayerRef],
    plan: Plan | None = None,
    dealer: PlayerRef | None = None,
    *,
    at_a_table: bool = True,
) -> ScoreSheet:
    """Seat the players clockwise. The first deals, unless `dealer` says otherwise.

    A paper sheet that is typed up is not `at_a_table`, and takes no table's number.
    """
    plan = plan or Plan()
    check_table_size(len(players))
    odd_dates.confirm(tx, plan.date)
    session = new(tx, admit(tx, players, plan.date or tx.tonight), plan)
    if dealer is not None:
        session.first_dealer = seat_of(tx, session.at_table, dealer)
    if at_a_table:
        table_numbers.give(tx, session)
    changes.add(tx, session)
    return score_sheets.of(tx, session)


def new(tx: Transaction, players: Sequence[Player], plan: Plan) -> Session:
    """A session that is not stored yet."""
    return Session(
        date=plan.date or tx.tonight,
        status=Status.OPEN,
        friendly=bool(plan.friendly),
        length=plan.length(len(players)),
        first_dealer=0,
        seats=changes.seats_for(players),
        seated=list(range(len(players))),
        lines=[],
        penalties=[],
    )


def admit(
    tx: Transaction, refs: Sequence[PlayerRef], date: dt.date, but: Sequence[Session] = ()
) -> list[Player]:
    """Like `roster.admit`, and asks about a typed name that is at another live table."""
    players = roster.admit(tx, refs)
    typed = {player for ref, player in zip(refs, players, strict=True) if not isinstance(ref, int)}
    for other in live.sessions(tx, date):
        if other not in but and (busy := [p.name for p in other.at_table if p in typed]):
            tx.answers.confirm(
                f"other_table:{other.id}",
                ngettext(
                    "{names} is already playing in session {id}.",
                    "{names} are already playing in session {id}.",
                    len(busy),
                ).format(names=listing(busy), id=other.id),
                button=_("Seat them here too"),
                session_id=other.id,
                players=busy,
                hints=[
                    _("A namesake needs a name of their own, with an initial for instance."),
                    _("If that table has changed or stopped, leave, join or finish its session."),
                ],
            )
    return players


def seat_of(tx: Transaction, players: Sequence[Player], ref: PlayerRef) -> int:
    """Where that player is among these, counting from 0."""
    player = roster.lookup(tx, ref)
    if player is None or player not in players:
        names = [one.name for one in players]
        raise not_at_table(roster.shown_names(tx, [ref], [player])[0], names)
    return players.index(player)


def not_at_table(name: str, seated: Sequence[str]) -> Refusal:
    return Refusal(
        "unknown_player",
        _("{name} is not at this table, which seats {names}.").format(
            name=name, names=listing(seated)
        ),
        player=name,
    )


def have_left(names: Sequence[str]) -> str:
    sentence = ngettext("{names} has left.", "{names} have left.", len(names))
    return sentence.format(names=listing(names))


def have_joined(names: Sequence[str]) -> str:
    sentence = ngettext("{names} has joined.", "{names} have joined.", len(names))
    return sentence.format(names=listing(names))


def if_the_wrong_one_left() -> str:
    return _("If the wrong player left or joined, undo back to that change, and make it again.")


def already_at_table(name: str, *hints: str) -> Refusal:
    sentence = _("{name} is already at this table.")
    return Refusal("duplicate_player", sentence.format(name=name), player=name, hints=list(hints))


def show(tx: Transaction, session_id: int) -> ScoreSheet:
    return score_sheets.of(tx, changes.get(tx, session_id))


def search(tx: Transaction, **which: Any) -> list[ScoreSheet]:
    """Those that `find` gives."""
    return load(tx, find(tx, **which))


def load(tx: Transaction, ids: Sequence[int]) -> list[ScoreSheet]:
    queries = (select(Session).where(Session.id.in_(some)) for some in bulk.in_batches(ids))
    found = {x.id: x for query in queries for x in tx.scalars(query.options(*Session.in_full()))}
    return score_sheets.of_all(tx, [found[own] for own in ids if own in found])


def find(
    tx: Transaction,
    *,
    date: dt.date | None = None,
    first: dt.date | None = None,
    last: dt.date | None = None,
    player: PlayerRef | None = None,
    status: str | None = None,
    tournament_id: int | None = None,
    league: Ref | None = None,
    newest_first: bool = False,
    limit: int | None = None,
    offset: int = 0,
) -> Sequence[int]:
    """The ids of sessions, in played order."""
    first, last = date or first or dt.date.min, date or last or dt.date.max
    query = select(Session.id).where(Session.date.between(first, last), visibility.sessions(tx))
    if player is not None:
        theirs = select(Seat.session_id).filter_by(player_id=roster.find_all(tx, [player])[0].id)
        query = query.where(Session.id.in_(theirs))
    if status is not None:
        query = query.where(Session.status == status)
    if tournament_id is not None:
        query = query.join(Rotation).where(Rotation.tournament_id == min(tournament_id, MAX_ID))
    if league is not None:
        counted = Selection.of(lookup.competition(tx, League, league)).sessions
        query = query.where(counted, Session.status != Status.VOID)
    order = (Session.date, Session.turn)
    query = query.order_by(*(column.desc() if newest_first else column for column in order))
    return tx.scalars(query.limit(limit).offset(offset)).all()


def edit(tx: Transaction, session_id: int, plan: Plan, reason: str | None = None) -> ScoreSheet:
    """Change what `plan` sets."""
    session = changes.get_for(tx, session_id, Action.EDIT_SESSION)
    if plan.date not in (None, session.date):
        odd_dates.confirm(tx, plan.date)
    with changes.changing(tx, session, Action.EDIT_SESSION, "session_edited", reason):
        session.date = plan.date or session.date
        session.friendly = session.friendly if plan.friendly is None else plan.friendly
        session.length = plan.length(len(session.seated)) if plan.sets_length else session.length
    return score_sheets.of(tx, session)


def finish(tx: Transaction, session_id: int, reason: str | None = None) -> ScoreSheet:
    """End a session early. It gives its win if at least half of it was played."""
    session = changes.get_for(tx, session_id, Action.FINISH)
    changes.check_not_void(session)
    if not session.lines:
        raise Conflict(
            "no_rounds",
            _("Session {id} has no round yet. Void it if it will not be played.").format(
                id=session.id
            ),
            session_id=session.id,
        )
    with changes.changing(tx, session, Action.FINISH, "session_finished", reason):
        session.status = Status.FINISHED
    return score_sheets.of(tx, session)


def reopen(tx: Transaction, session_id: int, reason: str | None = None) -> ScoreSheet:
    """Let a finished session play on, or a void one count again."""
    session = changes.get(tx, session_id)
    check_table_size(len(session.seated))
    for player in session.took_part:
        check_not_at_another_table(tx, session, player)
    is_over = not session.remaining or (session.ends_with_totals and not session.players_changed)
    status = Status.FINISHED if session.status == Status.VOID and is_over else Status.OPEN
    with changes.changing(tx, session, Action.EDIT_SESSION, "session_reopened", reason):
        session.status = status
    return score_sheets.of(tx, session)


def void(tx: Transaction, session_id: int, reason: str | None = None) -> ScoreSheet:
    """Keep a session on record, but count it nowhere."""
    session = changes.get(tx, session_id)
    if session.penalties and not session.lines:
        sentence = _("Nothing was played in session {id}, so its penalties still count.")
        tx.note(sentence.format(id=session.id))
    with changes.changing(tx, session, Action.EDIT_SESSION, "session_voided", reason):
        session.status = Status.VOID
    return score_sheets.of(tx, session)


def cut_short(tx: Transaction, session: Session) -> None:
    """Finish a session as it stands, or void it if it never began."""
    status = session.status
    (finish if session.lines else void)(tx, session.id)
    session.cut_short_from = status


def resume(tx: Transaction, session: Session) -> None:
    """Undo `cut_short`."""
    with changes.changing(tx, session, Action.EDIT_SESSION, "session_reopened"):
        session.status = Status(session.cut_short_from or session.status)


def at_another_table(tx: Transaction, session: Session, player: Player) -> list[Session]:
    """The player's sessions at other tables of the same tournament rotation."""
    if session.rotation is None or session.rotation.tournament is None:
        return []
    theirs = select(Session).join(Seat).filter_by(player_id=player.id)
    found = tx.scalars(theirs.where(Session.rotation_id == session.rotation_id))
    others = (
        s for s in found if s.status != Status.VOID and s.table_number != session.table_number
    )
    return [other for other in others if player in other.took_part]


def check_not_at_another_table(tx: Transaction, session: Session, player: Player) -> None:
    for other in at_another_table(tx, session, player):
        raise Conflict(
            "already_seated",
            _("{name} is at table {table} in this rotation.").format(
                name=player.name, table=other.table_number
            ),
        )


def move(
    tx: Transaction, session_id: int, before: int | None = None, reason: str | None = None
) -> list[ScoreSheet]:
    """Put a session before another, or last. Returns its night's sessions in order."""
    session = changes.get_for(tx, session_id, Action.EDIT_SESSION)
    closed_leagues.check_not_covered(tx, session)
    night = _night_of(tx, session)
    others = [other for other in night if other is not session]
    at = len(others) if before is None else _place_of(changes.get(tx, before), session, others)
    order = [*others[:at], session, *others[at:]]
    if order != night:
        # Only this game's turns change, so that a move made on another copy stands too.
        earlier = others[at - 1].turn if at else None
        free = play_order.between(earlier, others[at].turn, 1) if at < len(others) else None
        moved = [session] if free else order[at:]
        for one, turn in zip(moved, free or play_order.following(tx, len(moved)), strict=True):
            one.turn = turn
        results_table.recount(tx, session.date, session.date)
        was, now = ({"in_night": listed.index(session) + 1} for listed in (night, order))
        history.log(tx, "session_moved", was, now, session_id=session.id, reason=reason)
    return score_sheets.of_all(tx, order)


def neighbours(tx: Transaction, session: Session) -> list[Session]:
    """The other sessions of its night, in order."""
    return [other for other in _night_of(tx, session) if other is not session]


def _night_of(tx: Transaction, session: Session) -> list[Session]:
    query = select(Session).filter_by(date=session.date).order_by(Session.turn)
    return list(tx.scalars(query.options(*Session.with_seats())))


def _place_of(other: Session, session: Session, others: list[Session]) -> int:
    if other.date != session.date:
        sentence = _("Session {id} is of {date}. Only one night's sessions can be put in order.")
        raise Conflict("other_night", sentence.format(id=other.id, date=day(other.date)))
    if other is session:
        raise Conflict("same_game", _("Name another session to put it before."))
    return others.index(other)
