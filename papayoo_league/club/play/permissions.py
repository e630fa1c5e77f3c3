"""The access policy applied to one session: the state that it is in, and who may change it."""

import datetime as dt

from sqlalchemy import select

from papayoo_league.club import history
from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import TABLE_LINK, Action, State
from papayoo_league.i18n import _
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.storage.models import Rotation, Seat, Session
from papayoo_league.storage.transaction import Transaction

GRACE = dt.timedelta(minutes=30)
"""Long enough to read the result, and to take back a slip in the last round."""


def may(tx: Transaction, session: Session, action: Action) -> bool:
    return policy.allows(tx.role, action, _state(tx, session, action))


def allowed(tx: Transaction, session: Session) -> set[Action]:
    """All that the transaction's role may do to this session, for a page to offer."""
    return {action for action in Action if may(tx, session, action)}


def check(tx: Transaction, session: Session, action: Action) -> None:
    state = _state(tx, session, action)
    if not policy.allows(tx.role, action, state):
        policy.check(tx.role, action, state, _why_not(tx, session, action, state))


def _state(tx: Transaction, session: Session, action: Action) -> State:
    state = State.PLAYING if session.status in UNFINISHED else State.ANY
    if not (session.rotation and session.rotation.knockout):
        state |= State.NO_KNOCKOUT
    # It takes three queries, so it is worked out only where it can matter.
    if State.JUST_PLAYED in policy.states_for(tx.role, action) and _just_played(tx, session):
        state |= State.JUST_PLAYED
    return state


def _why_not(tx: Transaction, session: Session, action: Action, state: State) -> str | None:
    if not policy.states_for(tx.role, action):
        return None
    if tx.role == TABLE_LINK:
        return _("This round can no longer be undone here. Ask the organiser to correct it.")
    if State.PLAYING in state:
        return _("Only an admin's token can change who plays a final or a knockout.")
    return _("Session {id} is over, so only an admin's token can change it.").format(id=session.id)


def _just_played(tx: Transaction, session: Session) -> bool:
    return (
        session.played_since(tx.now - GRACE)
        and _last_change_added_a_round(tx, session)
        and not _has_moved_on(tx, session)
    )


def _last_change_added_a_round(tx: Transaction, session: Session) -> bool:
    last = history.last_to_the_sheet(tx, session.id)
    # A round can be annulled as it is added, or afterwards, which is a correction.
    added = last and last.action in ("round_recorded", "round_annulled")
    return bool(last and added and not (last.before or {}).get("rounds"))


def _has_moved_on(tx: Transaction, session: Session) -> bool:
    """Whether, since the last round, its tournament went on or a player was seated anew."""
    rotation = session.rotation
    if rotation and rotation.tournament and session.status not in UNFINISHED:
        later = select(Rotation.id).filter_by(tournament_id=rotation.tournament_id)
        if rotation.tournament.finished or tx.scalar(later.where(Rotation.id > rotation.id)):
            return True
    anew = (
        select(Session.id)
        .join(Seat)
        .where(
            Seat.player_id.in_([player.id for player in session.at_table]),
            Session.id > session.id,
            Session.started_at >= session.lines[-1].recorded_at,
            Session.date <= tx.tonight,
            Session.status != Status.VOID,
        )
    )
    return tx.scalar(anew.limit(1)) is not None
