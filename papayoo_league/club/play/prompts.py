"""The questions that `record` asks when an entry looks like a slip."""

from collections.abc import Sequence

from sqlalchemy import select

from papayoo_league.club.people import roster
from papayoo_league.club.play import live, rounds, totals
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.sessions import Plan, have_left
from papayoo_league.club.play.targets import Target
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, day, listing
from papayoo_league.rules.names import name_key
from papayoo_league.rules.sessions import UNFINISHED, Status, night_of
from papayoo_league.storage.models import Player, Seat, Session
from papayoo_league.storage.transaction import Transaction


def confirm_not_old(tx: Transaction, session: Session, target: Target) -> None:
    """A correction makes an old session live again, and an old seating stays the latest."""
    entered = [session.started_at, *(played.recorded_at for played in session.lines[-1:])]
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


def confirm_repeat(
    tx: Transaction, earlier: Sequence[Session], entry: Entry, target: Target
) -> None:
    if not target.totals:
        rounds.confirm_repeat(tx, earlier[0], entry)
        return
    # A whole sheet is never the same twice by chance, so there is no time limit on asking.
    for session in earlier:
        if totals.are_on(tx, session, entry):
            tx.answers.confirm(
                "repeat",
                _("The same totals are already recorded, as session {id}.").format(id=session.id),
                button=_("Save it as another session"),
                session_id=session.id,
            )


def confirm_not_backdated(tx: Transaction, last: Session) -> None:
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


def confirm_odd_names(
    tx: Transaction, names: list[str], known: list[Player | None], plan: Plan
) -> None:
    """Unknown names that could be a live table's: the starts of its names, or one nickname."""
    odd = [name for name, player in zip(names, known, strict=True) if player is None]
    for session in live.sessions(tx, plan.date) if odd else ():
        absent = [player.name for player in session.at_table if player not in known]
        if len(absent) != len(odd) or len(session.seated) != len(known):
            continue
        if len(odd) == 1:
            doubt = _("{name} is not a player yet, and session {id} has {absent} in that place.")
            detail = doubt.format(name=odd[0], id=session.id, absent=absent[0])
            roster.confirm_new(tx, odd[0], detail, absent)
        elif meant := _paired(odd, absent):
            doubt = _("{names} are not players yet, but look like those of this table.")
            tx.answers.confirm(
                f"that_table:{session.id}",
                doubt.format(names=listing(odd)),
                button=_("Add them as new players, at a table of their own"),
                session_id=session.id,
                meant=meant,
                hints=[live.in_words(session)],
            )


def _paired(typed: Sequence[str], names: Sequence[str]) -> dict[str, str]:
    """Each with the name that it begins, in seat order. One may be left over, to take the last."""
    left, pairs = list(names), {}
    for short in sorted(typed, key=len, reverse=True):
        if name := next((one for one in left if name_key(one).startswith(name_key(short))), None):
            pairs[short] = name
            left.remove(name)
    others = [short for short in typed if short not in pairs]
    return pairs | dict(zip(others, left, strict=True)) if len(others) < 2 else {}


def check_nobody_has_left(tx: Transaction, known: list[Player | None], plan: Plan) -> None:
    """A live table's players, with someone who has left it, must not start a second sheet."""
    for session in live.sessions(tx, plan.date):
        if set(session.at_table) < set(known) <= set(session.players):
            gone = [one.name for one in known if one and one not in session.at_table]
            hint = _("Leave them out, or let them join session {id} again, or ask for a new one.")
            hints = [hint.format(id=session.id)]
            raise Refusal("unknown_player", have_left(gone), player=gone[0], hints=hints)


def mention_unfinished(tx: Transaction, players: Sequence[Player]) -> None:
    theirs = select(Session).join(Seat).filter_by(player_id=players[0].id)
    for session in tx.scalars(theirs.where(Session.status.in_(UNFINISHED))):
        if set(session.at_table) == set(players):
            sentence = _("These players' session {id}, of {date}, was never finished.")
            tx.note(sentence.format(id=session.id, date=day(session.date)))
