"""`record`: working out which session an entry belongs to, or that it starts one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import select

from papayoo_league.club.people import roster
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import changes, live, rounds, score_sheets, seatings, seats, sessions
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.rounds import Recorded
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.club.play.sessions import Plan
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _, day
from papayoo_league.rules.names import name_key
from papayoo_league.rules.rounds import score_round, score_sheet_totals
from papayoo_league.rules.sessions import UNFINISHED, Status, night_of
from papayoo_league.rules.table import check_table_size
from papayoo_league.rules.tricks import score_tricks
from papayoo_league.storage.models import HistoryEntry, Player, Seat, Session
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


def record(tx: Transaction, entry: Entry, target: Target | None = None) -> Recorded:
    target = target or Target()
    if found := _candidates(tx, entry.players, target):
        session = live.only_one(found)
        _check_plan(session, target.plan)
        _confirm_not_old(tx, session, target)
        _follow_new_order(tx, session, entry, target)
        if target.doubt_repeats and target.number == len(session.rounds) + 1:
            rounds.confirm_repeat(tx, session, entry)
        return _add(tx, session.id, entry, target)
    earlier = _earlier_sessions(tx, entry, target)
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


def candidates(tx: Transaction, players: Sequence[PlayerRef], target: Target) -> list[ScoreSheet]:
    """The sessions that a round about to be entered could go to. None means that it starts one."""
    found = sorted(_candidates(tx, players, target), key=lambda session: session.id)
    for session in found:
        changes.check_unfinished(session)
    return score_sheets.of_all(tx, found)


def _candidates(tx: Transaction, players: Sequence[PlayerRef], target: Target) -> list[Session]:
    if target.table is not None:
        return [seatings.session_at(tx, target.table)]
    if target.session_id is not None:
        return [changes.get(tx, target.session_id)]
    if players:
        check_table_size(len(players))
    found = [] if target.new else live.sessions(tx, target.plan.date)
    if target.totals:
        found = [session for session in found if not session.rounds]
    if not players:
        return found
    known = set(roster.recognise(tx, players))
    theirs = [session for session in found if set(session.players) == known]
    # After --new the latest is meant, but between two nights nobody can tell.
    return theirs if len({session.date for session in theirs}) > 1 else theirs[:1]


def _add(tx: Transaction, session_id: int, entry: Entry, target: Target) -> Recorded:
    if target.totals:
        return rounds.add_totals(tx, session_id, entry)
    return rounds.add(tx, session_id, entry, target.number)


def _check_plan(session: Session, plan: Plan) -> None:
    """Options for a new session may be repeated by up-arrow, but must not be silently dropped."""
    length = plan.length(len(session.seats)) if plan.sets_length else session.length
    if (
        (length.rounds, length.until) != (session.planned_rounds, session.until)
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


def _confirm_not_old(tx: Transaction, session: Session, target: Target) -> None:
    """A correction makes an old session live again, and an old seating stays the latest."""
    entered = [session.started_at, *(played.recorded_at for played in session.rounds[-1:])]
    if (
        target.session_id is None
        and target.plan.date is None
        and session.status == Status.OPEN
        and session.date < tx.tonight
        and not any(moment and tx.now - moment < live.LIVE_FOR for moment in entered)
    ):
        tx.answers.confirm(
            "old_session",
            _("This would go to session {id}, of {date}, which was never finished.").format(
                id=session.id, date=day(session.date)
            ),
            session_id=session.id,
            hints=[_("For a session of tonight, ask for a new one.")],
        )


def _follow_new_order(tx: Transaction, session: Session, entry: Entry, target: Target) -> None:
    """A first round that was undone and typed again may be putting the seats right."""
    if entry.players and target.session_id is None and _was_taken_back(tx, session):
        players = roster.find_all(tx, entry.players)
        if players != session.players:
            seats.reseat(tx, session, players, dealer=0)


def _was_taken_back(tx: Transaction, session: Session) -> bool:
    """Whether `record` started this session, and its only round was then undone."""
    if session.progress.dealt or session.rotation_id or session.continues_id:
        return False
    at_once = select(HistoryEntry.id).filter_by(session_id=session.id, at=session.started_at)
    return tx.scalar(at_once.filter_by(action="round_recorded")) is not None


def _earlier_sessions(tx: Transaction, entry: Entry, target: Target) -> list[Session]:
    """Where this entry may have gone already, the latest first."""
    date = target.plan.date
    found = [session for session in live.touched(tx) if date in (None, session.date)]
    if not entry.players:
        return [session for session in found[:1] if len(session.seats) == len(entry.scores)]
    if date:
        dated = select(Session).where(Session.date == date, Session.status != Status.VOID)
        found += [session for session in tx.scalars(dated) if session not in found]
    players = set(roster.recognise(tx, entry.players))
    return [session for session in found if set(session.players) == players]


def _repeat_in_seat_order(
    tx: Transaction, entry: Entry, target: Target, earlier: Sequence[Session]
) -> Recorded:
    """Scores without names start a session only as a confirmed repeat of a last round."""
    if earlier and not target.totals and target.number is None:
        last = earlier[0]
        if rounds.just_recorded(tx, last, entry):
            named = replace(entry, players=[player.id for player in last.players])
            return _start(tx, named, target, earlier)
    raise live.none_live()


def _start(tx: Transaction, entry: Entry, target: Target, earlier: Sequence[Session]) -> Recorded:
    known = roster.recognise(tx, entry.players)
    names = roster.shown_names(tx, entry.players, known)
    # The figures come first: nobody should answer a question, only to be refused afterwards.
    plan = _check_figures(tx, entry, target, names)
    for session in live.sessions(tx, plan.date):
        if set(session.players) & set(known) and _was_taken_back(tx, session):
            sessions.void(tx, session.id)
    if earlier and target.number is None:
        _confirm_repeat(tx, earlier, entry, target)
    if earlier and plan.date is None:
        _confirm_not_backdated(tx, earlier[0])
    _confirm_odd_name(tx, names, known, plan)
    same_table = earlier if target.new else ()
    players = sessions.admit(tx, entry.players, plan.date or tx.tonight, but=same_table)
    _mention_unfinished(tx, players)
    session = sessions.new(tx, players, plan)
    changes.add(tx, session)
    return _add(tx, session.id, entry, target)


def _check_figures(tx: Transaction, entry: Entry, target: Target, names: list[str]) -> Plan:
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


def _confirm_repeat(
    tx: Transaction, earlier: Sequence[Session], entry: Entry, target: Target
) -> None:
    if not target.totals:
        rounds.confirm_repeat(tx, earlier[0], entry)
        return
    # A whole sheet is never the same twice by chance, so there is no time limit on asking.
    for session in earlier:
        if rounds.has_totals(tx, session, entry):
            tx.answers.confirm(
                "repeat",
                _("The same totals are already recorded, as session {id}.").format(id=session.id),
                session_id=session.id,
            )


def _confirm_not_backdated(tx: Transaction, last: Session) -> None:
    """Someone typing up old sheets may have forgotten the date on this one."""
    entered = last.started_at
    if entered and tx.now - entered < live.LIVE_FOR and last.date < night_of(entered, tx.zone):
        tx.answers.confirm(
            "backdated",
            _(
                "These players' last session was entered for {date}; this one would be tonight's."
            ).format(date=day(last.date)),
            date=last.date.isoformat(),
            hints=[_("Give its date if it is an old one too.")],
        )


def _confirm_odd_name(
    tx: Transaction, names: list[str], known: list[Player | None], plan: Plan
) -> None:
    """A live table's players with one unknown name: probably a nickname, or a bad slip."""
    if known.count(None) != 1:
        return
    odd = names[known.index(None)]
    for session in live.sessions(tx, plan.date):
        absent = [player.name for player in session.players if player not in known]
        if len(absent) == 1 and len(session.seats) == len(known):
            doubt = _("{name} is not a player yet, and session {id} has {absent} in that place.")
            roster.confirm_new(
                tx, odd, doubt.format(name=odd, id=session.id, absent=absent[0]), absent
            )


def _mention_unfinished(tx: Transaction, players: Sequence[Player]) -> None:
    theirs = select(Session).join(Seat).filter_by(player_id=players[0].id)
    for session in tx.scalars(theirs.where(Session.status.in_(UNFINISHED))):
        if set(session.players) == set(players):
            sentence = _("These players' session {id}, of {date}, was never finished.")
            tx.note(sentence.format(id=session.id, date=day(session.date)))


def _not_first(number: int) -> Conflict:
    return Conflict(
        "round_conflict",
        _("This would be round 1 of a new session, not round {number}.").format(number=number),
        next_number=1,
    )
