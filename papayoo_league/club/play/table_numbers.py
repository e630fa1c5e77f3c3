"""Numbers for the tables that are started by names, and finding a table by its number."""

from collections.abc import Collection, Sequence
from itertools import chain, count

from sqlalchemy import func, select

from papayoo_league.club.access.policy import Action
from papayoo_league.club.play import changes, live
from papayoo_league.confirmations import Answers
from papayoo_league.errors import NotFound
from papayoo_league.i18n import _, listing
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.storage.models import Rotation, Session
from papayoo_league.storage.transaction import Transaction


def current_rotation(tx: Transaction) -> Rotation | None:
    """What "the latest seating" means everywhere: tonight's last, or with none, the last drawn.

    One just drawn for a past date is being played or typed up, so it counts as tonight's.
    """
    backdated = (Session.date < tx.tonight) & (Session.started_at > tx.now - live.LIVE_FOR)
    in_play = select(Session.rotation_id).where(
        Session.status != Status.VOID, (Session.date == tx.tonight) | backdated
    )
    # Nobody sat down to an imported rotation, and its sessions have no start.
    drawn_at = select(func.min(Session.started_at)).where(Session.rotation_id == Rotation.id)
    # Not by id alone: an earlier seating may have come from another copy since.
    when = drawn_at.scalar_subquery()
    last = select(Rotation).where(when.is_not(None))
    last = last.order_by(when.desc(), Rotation.id.desc()).limit(1)
    return tx.scalar(last.where(Rotation.id.in_(in_play))) or tx.scalar(last)


def _in_the_room(tx: Transaction) -> list[Session]:
    """Those that a number can mean: the latest seating's, and others begun lately. Latest last."""
    rotation = current_rotation(tx)
    seated = select(Session).filter_by(rotation_id=rotation.id) if rotation else None
    found = [] if seated is None else tx.scalars(seated.options(*Session.with_seats())).all()
    others = [
        session
        for session in live.touched(tx)
        if session.table_number
        and session not in found
        and (session.status in UNFINISHED or not session.rotation_id)
        and (session.date == tx.tonight or tx.now - (session.started_at or tx.now) < live.LIVE_FOR)
    ]
    # A seating's table comes before one of an earlier seating that is still playing.
    order = {one: (0 if one.rotation_id else 1, one.started_at or tx.now) for one in others}
    order |= {one: (int(one.status != Status.VOID), one.started_at or tx.now) for one in found}
    return sorted(order, key=lambda one: (order[one], one.id))


def session_at(tx: Transaction, table: int) -> Session:
    """The last to sit down at that table."""
    room = _in_the_room(tx)
    if not (there := [session for session in room if session.table_number == table]):
        numbers = sorted({one.table_number or 0 for one in room if one.status in UNFINISHED})
        hints = [_("The tables in play are: {numbers}.").format(numbers=listing(numbers))]
        detail = _("There is no table {table}.") if room else _("Nobody has been seated yet.")
        raise NotFound("not_found", detail.format(table=table), hints=hints * bool(numbers))
    # Two copies of the club may each have given out this number.
    by_names = [one for one in there if one.status in UNFINISHED and not one.rotation_id]
    return live.only_one(by_names) if len(by_names) > 1 else there[-1]


def table_or_session(tx: Transaction, number: int, answers: Answers) -> int:
    """The id of the session that a bare number means. It asks if that could be either of two."""
    table = {one.table_number: one for one in _in_the_room(tx)}.get(number)
    if table is None or table.id == number:
        return number
    choices = {"table": live.in_words(table), "session": _("Session {id}").format(id=number)}
    chosen = answers.choose("table_or_session", _("Which do you mean?"), choices)
    return table.id if chosen == "table" else number


def give(tx: Transaction, session: Session) -> None:
    """To a new session: the number that its players had last, if it is free, or else the lowest."""
    room, playing = _in_the_room(tx), live.sessions(tx)
    events = (one.rotation and one.rotation.tournament for one in room)
    # A seating keeps all its numbers while it goes on, for the sheets that are still to be typed.
    goes_on = any(one.rotation_id for one in playing) or any(x and not x.finished for x in events)
    kept = [one for one in room if goes_on and one.rotation_id and one.date == session.date]
    used = {one.table_number for one in (*playing, *kept)}
    theirs = [
        one.table_number for one in reversed(room) if set(one.at_table) == set(session.at_table)
    ]
    session.table_number = _first_free(used, theirs)


def make_way(tx: Transaction, tables: int) -> None:
    """A seating takes the numbers up to `tables`, so those who were started by names move up."""
    playing = live.sessions(tx)
    used = {*range(1, tables + 1), *(session.table_number for session in playing)}
    for session in reversed(playing):
        if not session.rotation_id and 0 < (session.table_number or 0) <= tables:
            with changes.changing(tx, session, Action.START, "seats_changed"):
                session.table_number = _first_free(used)
            used.add(session.table_number)
            sentence = _("{names} are now table {number}.")
            tx.note(sentence.format(names=listing(session.names), number=session.table_number))


def _first_free(used: Collection[int | None], wished: Sequence[int | None] = ()) -> int:
    return next(n for n in chain(wished, count(1)) if n and n not in used)
