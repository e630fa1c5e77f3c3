"""Recording a round or totals, in the session meant or in a new one."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select

from papayoo_league.club.people import roster
from papayoo_league.club.play import (
    changes,
    live,
    odd_dates,
    prompts,
    rounds,
    seats,
    sessions,
    table_numbers,
    targets,
    totals,
)
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.rounds import Recorded
from papayoo_league.club.play.sessions import Plan
from papayoo_league.club.play.targets import Target
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _
from papayoo_league.rules.names import name_key
from papayoo_league.rules.rounds import score_round, score_sheet_totals
from papayoo_league.rules.tricks import score_tricks
from papayoo_league.storage.models import HistoryEntry, Session
from papayoo_league.storage.transaction import Transaction


def record(tx: Transaction, entry: Entry, target: Target | None = None) -> Recorded:
    target, entry = target or Target(), replace(entry, players=roster.resolved(tx, entry.players))
    if found := targets.sessions_for(tx, entry.players, target):
        session = live.only_one(found)
        targets.check_plan(session, target.plan)
        prompts.confirm_not_old(tx, session, target)
        _follow_new_order(tx, session, entry, target)
        if target.doubt_repeats and target.number == session.dealt + 1:
            rounds.confirm_repeat(tx, session, entry)
        return _add(tx, session.id, entry, target)
    earlier = targets.earlier_sessions(tx, entry, target)
    if target.number is not None:
        for session in earlier:
            if rounds.is_stored_as(tx, session, entry, target.number):
                return rounds.add(tx, session.id, entry, target.number)
        if target.number != 1:
            raise (
                rounds.conflict(earlier[0], target.number) if earlier else _not_first(target.number)
            )
    if not entry.players:
        return _repeat_in_seat_order(tx, entry, target, earlier)
    return _start(tx, entry, target, earlier)


def _add(tx: Transaction, session_id: int, entry: Entry, target: Target) -> Recorded:
    if target.totals:
        return totals.add(tx, session_id, entry)
    return rounds.add(tx, session_id, entry, target.number)


def _follow_new_order(tx: Transaction, session: Session, entry: Entry, target: Target) -> None:
    """A first round that was undone and typed again may be putting the seats right."""
    if entry.players and target.session_id is None and _was_taken_back(tx, session):
        players = roster.find_all(tx, entry.players)
        if players != session.at_table:
            seats.reseat(tx, {session: players}, dealer=0)


def _was_taken_back(tx: Transaction, session: Session) -> bool:
    """Whether `record` started this session, and its only round was then undone."""
    if session.lines or session.rotation_id:
        return False
    at_once = select(HistoryEntry.id).filter_by(session_id=session.id, at=session.started_at)
    return tx.scalar(at_once.filter_by(action="round_recorded")) is not None


def _repeat_in_seat_order(
    tx: Transaction, entry: Entry, target: Target, earlier: Sequence[Session]
) -> Recorded:
    """Scores without names start a session only as a confirmed repeat of a last round."""
    if earlier and not target.totals and target.number is None:
        last = earlier[0]
        if rounds.just_recorded(tx, last, entry):
            named = replace(entry, players=[player.id for player in last.at_table])
            return _start(tx, named, target, earlier)
    raise live.none_live()


def _start(tx: Transaction, entry: Entry, target: Target, earlier: Sequence[Session]) -> Recorded:
    known = roster.recognise(tx, entry.players)
    names = roster.shown_names(tx, entry.players, known)
    if not target.new:
        prompts.check_nobody_has_left(tx, known, target.plan)
    # The scores come first: nobody should answer a question, only to be refused afterwards.
    plan = _check_scores(tx, entry, target, names)
    for session in live.sessions(tx, plan.date):
        if set(session.at_table) & set(known) and _was_taken_back(tx, session):
            sessions.void(tx, session.id)
    if earlier and target.number is None:
        prompts.confirm_repeat(tx, earlier, entry, target)
    if earlier and plan.date is None:
        prompts.confirm_not_backdated(tx, earlier[0])
    prompts.confirm_odd_names(tx, names, known, plan)
    same_table = earlier if target.new else ()
    players = sessions.admit(tx, entry.players, plan.date or tx.tonight, but=same_table)
    prompts.mention_unfinished(tx, players)
    odd_dates.confirm(tx, plan.date)
    session = sessions.new(tx, players, plan)
    if not target.totals:
        table_numbers.give(tx, session)
    changes.add(tx, session)
    return _add(tx, session.id, entry, target)


def _check_scores(tx: Transaction, entry: Entry, target: Target, names: list[str]) -> Plan:
    """Check the entry by itself. Returns the plan, whose length final totals may settle."""
    plan = target.plan
    length = plan.length(len(names))
    if target.totals:
        agreed = length.rounds if plan.sets_length else None
        _totals, played, _inferred = score_sheet_totals(names, entry.scores, agreed)
        return plan if plan.sets_length else replace(plan, rounds=played)
    if entry.tricks is not None:
        score_tricks(names, entry.tricks, entry.die, _dealer(tx, entry, names))
    elif not entry.annulled:
        score_round(names, entry.scores, entry.die)
    return plan


def _dealer(tx: Transaction, entry: Entry, names: list[str]) -> int:
    if entry.dealer is None:
        return 0
    [dealer] = roster.shown_names(tx, [entry.dealer], [roster.lookup(tx, entry.dealer)])
    keys = [name_key(name) for name in names]
    if name_key(dealer) not in keys:
        raise sessions.not_at_table(dealer, names)
    return keys.index(name_key(dealer))


def _not_first(number: int) -> Conflict:
    return Conflict(
        "round_conflict",
        _("This would be round 1 of a new session, not round {number}.").format(number=number),
        next_number=1,
    )
