"""Hiding an event's results before the prizes, and revealing its podium place by place.

It ends with the night, so it cannot be forgotten. Only for a tournament that is not finished does
it last into the next days of the same meeting.
"""

import datetime as dt
from dataclasses import dataclass, replace
from typing import Annotated, Any

from papayoo_league.club import history, lookup
from papayoo_league.club.competitions import rooms
from papayoo_league.club.lookup import Ref
from papayoo_league.club.results import archives, standings, updates
from papayoo_league.club.results.standings import Scope, StandingLine
from papayoo_league.errors import Conflict, Refusal
from papayoo_league.i18n import _, day, listing
from papayoo_league.rules.sessions import night_of
from papayoo_league.rules.standings import PODIUM
from papayoo_league.rules.tournaments import SAME_MEETING
from papayoo_league.storage import hidden_results
from papayoo_league.storage.models import Tournament
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class CurtainCard:
    """Once all of the podium is `revealed`, it stays up and nothing is hidden any more."""

    night: Annotated[dt.date, "Tonight"]
    hidden: Annotated[bool, "Whether results are hidden"]
    revealed: Annotated[int, "How many of the podium's 3 places are shown, from the third"] = 0
    since: Annotated[dt.date | None, "The first date whose results it hides"] = None
    tournament_id: Annotated[int | None, "Whose prizes it is for, if not the night's"] = None


def read(stored: dict[str, Any]) -> CurtainCard:
    night, since = (dt.date.fromisoformat(stored[key]) for key in ("night", "since"))
    revealed = stored["revealed"]
    return CurtainCard(night, revealed < PODIUM, revealed, since, stored["tournament_id"] or None)


def show(tx: Transaction) -> CurtainCard:
    curtain = read(tx.club.curtain) if tx.club.curtain else None
    if curtain is None or not (curtain.night == tx.tonight or _goes_on(tx, curtain)):
        return CurtainCard(tx.tonight, hidden=False)
    event = _event(tx, curtain)
    return replace(curtain, night=tx.tonight, tournament_id=event.id if event else None)


def _event(tx: Transaction, curtain: CurtainCard) -> Tournament | None:
    return tx.by_id(Tournament, curtain.tournament_id or 0)


def _goes_on(tx: Transaction, curtain: CurtainCard) -> bool:
    if not (curtain.hidden and curtain.night < tx.tonight <= curtain.night + SAME_MEETING):
        return False
    if not ((event := _event(tx, curtain)) and event.finished):
        return event is not None
    ended = updates.finished_at(tx).get(event.id)
    return ended is not None and night_of(ended, tx.zone) == tx.tonight


def apply(tx: Transaction) -> None:
    """Keep what is hidden from the rest of this reading, but for the places that are revealed."""
    if not tx.hidden_since and (curtain := show(tx)).hidden and curtain.since:
        podium(tx)
        hidden_results.hide(tx, curtain.since)


def notice(tx: Transaction) -> list[str]:
    """What to tell a reader to whom it was applied."""
    sentence = _("The results since {date} are hidden until the prizes.")
    return [sentence.format(date=day(tx.hidden_since))] if tx.hidden_since else []


def podium(tx: Transaction) -> list[StandingLine]:
    """The lines that the room has been shown."""
    if __name__ not in tx.info:
        revealed = show(tx).revealed
        lines = standings.show(tx, prizes_scope(tx)).podium if revealed else []
        tx.info[__name__] = [line for line in lines if (line.rank or 0) > PODIUM - revealed]
    shown: list[StandingLine] = tx.info[__name__]
    return shown


def prizes_scope(tx: Transaction) -> Scope:
    """Once the curtain is tied to a tournament, or a place is revealed, that is settled."""
    curtain = show(tx)
    if curtain.tournament_id or curtain.revealed:
        return _scope(tx, curtain.tournament_id)
    return rooms.prizes_scope(tx)


def _scope(tx: Transaction, tournament_id: int | None) -> Scope:
    return Scope(tournament=tournament_id) if tournament_id else archives.club_games(tx.tonight)


def edit(tx: Transaction, *, hidden: bool) -> CurtainCard:
    """Either way, the podium comes down."""
    curtain = show(tx)
    if (curtain.hidden, curtain.revealed) != (hidden, 0):
        if hidden:
            _store(tx, prizes_scope(tx) if curtain.hidden else rooms.prizes_scope(tx), 0)
        else:
            tx.club.curtain = None
        history.log(tx, "standings_hidden" if hidden else "standings_shown", None, {})
    return show(tx)


def _store(tx: Transaction, prizes: Scope, revealed: int) -> None:
    event = prizes.tournament if isinstance(prizes.tournament, int) else None
    since = (event and archives.first_day_of_meeting(tx, event)) or tx.tonight
    tx.club.curtain = {
        "night": tx.tonight.isoformat(),
        "since": since.isoformat(),
        "tournament_id": event,
        "revealed": revealed,
    }


def reveal(tx: Transaction, tournament: Ref | None = None, *, tonight: bool = False) -> CurtainCard:
    """Show the next place, skipping one that a tie has emptied.

    To name a `tournament`, or `tonight` for the other games, starts on that podium instead.
    """
    if tournament is not None and tonight:
        raise Refusal("invalid_scope", _("Choose either a tournament or tonight's other games."))
    scope, done = prizes_scope(tx), show(tx).revealed
    if tournament is not None or tonight:
        named = None if tournament is None else lookup.competition(tx, Tournament, tournament).id
        scope, done = _scope(tx, named), done if _scope(tx, named) == scope else 0
    table = standings.show(tx, scope)
    if not (to_come := [line for line in table.podium if (line.rank or 0) <= PODIUM - done]):
        raise Conflict("no_podium", _("There is no place left to reveal."))
    if not (done or archives.is_decided(tx, scope, table)):
        sentence = _("{name} is not decided yet, so its podium may change.")
        tx.answers.confirm(
            "tables_out", sentence.format(name=table.title), button=_("Reveal it all the same")
        )
    if not done:
        edit(tx, hidden=True)
    rank = to_come[-1].rank or 1
    _store(tx, scope, PODIUM + 1 - rank)
    if rank == 1:
        history.log(tx, "standings_shown", None, {})
    names = listing(line.name for line in to_come if line.rank == rank)
    tx.note(_("Place {rank}: {names}.").format(rank=rank, names=names))
    return show(tx)
