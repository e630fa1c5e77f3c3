"""Which session an entry is meant for, when the user may not have said."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from papayoo_league.club.people import roster
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import changes, live, score_sheets, table_numbers
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.club.play.sessions import Plan
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _
from papayoo_league.rules.limits import check_table_size
from papayoo_league.rules.sessions import Status
from papayoo_league.storage.models import Player, Session
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class Target:
    """Where an entry should go. Left empty, its players or the only live session decide.

    `number` is the number that the round must get. It skips the question about repeats, unless
    `doubt_repeats` is set. `totals` marks a whole sheet's final totals.
    """

    session_id: int | None = None
    table: int | None = None
    new: bool = False
    number: int | None = None
    totals: bool = False
    plan: Plan = Plan()  # noqa: RUF009 (it is frozen)
    doubt_repeats: bool = False


def candidates(tx: Transaction, players: Sequence[PlayerRef], target: Target) -> list[ScoreSheet]:
    """The sessions that a round about to be entered could go to. None means that it starts one."""
    found = sorted(sessions_for(tx, players, target), key=lambda session: session.id)
    for session in found:
        changes.check_unfinished(session)
    return score_sheets.of_all(tx, found)


def sessions_for(tx: Transaction, players: Sequence[PlayerRef], target: Target) -> list[Session]:
    """The session that `target` names, or else the live ones that fit it and these players."""
    if target.table is not None:
        return [table_numbers.session_at(tx, target.table)]
    if target.session_id is not None:
        return [changes.get(tx, target.session_id)]
    if players:
        check_table_size(len(players))
    found = [] if target.new else live.sessions(tx, target.plan.date)
    if not players:
        return found
    known = set(roster.recognise(tx, players))
    theirs = [session for session in found if _is_theirs(session, known, target)]
    # After --new the latest is meant, but between two nights nobody can tell.
    return theirs if len({session.date for session in theirs}) > 1 else theirs[:1]


def _is_theirs(session: Session, players: set[Player | None], target: Target) -> bool:
    """A bottom line may also name those who have left."""
    allowed = session.players if target.totals else session.at_table
    return set(session.at_table) <= players <= set(allowed)


def check_plan(session: Session, plan: Plan) -> None:
    """Options for a new session may be repeated by up-arrow, but must not be silently dropped."""
    length = plan.length(len(session.seated)) if plan.sets_length else session.length
    if (
        length != session.length
        or plan.date not in (None, session.date)
        or plan.friendly not in (None, session.friendly)
    ):
        raise Conflict(
            "plan_conflict",
            _(
                "Session {id} was started with another length, date or friendly mark. "
                "Edit it, or ask for a new session."
            ).format(id=session.id),
            session_id=session.id,
        )


def earlier_sessions(tx: Transaction, entry: Entry, target: Target) -> list[Session]:
    """Where this entry may have gone already, the latest first."""
    date = target.plan.date
    found = [session for session in live.touched(tx) if date in (None, session.date)]
    if not entry.players:
        return [session for session in found[:1] if len(session.seated) == len(entry.scores)]
    if date:
        dated = select(Session).where(Session.date == date, Session.status != Status.VOID)
        found += [session for session in tx.scalars(dated) if session not in found]
    players = set(roster.recognise(tx, entry.players))
    return [session for session in found if _is_theirs(session, players, target)]
