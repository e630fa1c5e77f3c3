"""What a sync changed, counted for people."""

import datetime as dt
from dataclasses import dataclass, replace
from typing import Annotated

from papayoo_league.i18n import day
from papayoo_league.rules.names import list_order
from papayoo_league.storage.models import Player
from papayoo_league.sync import score_sheets, settling, versions
from papayoo_league.sync.applying import Applier
from papayoo_league.sync.drafts import was_typed_twice
from papayoo_league.sync.records import Kind
from papayoo_league.sync.versions import Version

MOST_NAMED = 10


@dataclass(frozen=True)
class Counts:
    added: Annotated[int, "How many were added"] = 0
    changed: Annotated[int, "How many were changed"] = 0
    removed: Annotated[int, "How many were removed"] = 0
    altered: Annotated[tuple[str, ...], "The first few that were changed or removed"] = ()

    def __bool__(self) -> bool:
        return any((self.added, self.changed, self.removed))


@dataclass(frozen=True)
class Taken:
    """What a sync changed in one copy."""

    players: Annotated[Counts, "Players"] = Counts()
    sessions: Annotated[Counts, "Sessions"] = Counts()
    leagues: Annotated[Counts, "Leagues"] = Counts()
    tournaments: Annotated[Counts, "Tournaments"] = Counts()
    rounds: Annotated[int, "Rounds added, counting those that final totals stand for"] = 0
    first: Annotated[dt.date | None, "The earliest night that changed"] = None
    last: Annotated[dt.date | None, "The latest night that changed"] = None
    new_players: Annotated[tuple[str, ...], "Players added"] = ()
    same_players: Annotated[tuple[str, ...], "Typed on both copies, and now one player"] = ()
    history: Annotated[int, "Entries added to the history"] = 0
    conflicts: Annotated[int, "How many conflicts are now open"] = 0

    @property
    def changed_anything(self) -> bool:
        return any((self.players, self.sessions, self.leagues, self.tournaments, self.history))


@dataclass(frozen=True)
class Synced(Taken):
    source: Annotated[str, "The file, the website, or the token that sent it"] = ""
    copy: Annotated[str | None, "Where the club was copied to first"] = None
    sent: Annotated[Taken | None, "What changed on the website"] = None
    hands: Annotated[int, "Hands from phones that wait on the website for an organiser"] = 0


def of_applied(applier: Applier, source: str, entries: int) -> Synced:
    ours = applier.ours
    changes = {
        u: (old, new) for u, (old, new) in applier.changes.items() if old.fields != new.fields
    }

    def of(kind: Kind) -> list[tuple[Version, Version]]:
        return [(old, new) for old, new in changes.values() if new.kind is kind]

    def counts(pairs: list[tuple[Version, Version]]) -> Counts:
        added, removed = sum(not old for old, _new in pairs), sum(not new for _old, new in pairs)
        altered = [old for old, _new in pairs if old]
        altered.sort(key=lambda old: (old["date"] or "", old["turn"] or 0, old["name"] or ""))
        named = tuple(map(called, altered[:MOST_NAMED]))
        return Counts(added, len(pairs) - added - removed, removed, named)

    def called(record: Version) -> str:
        if record.kind is not Kind.SESSION:
            return str(record["name"])
        return (
            f"{day(dt.date.fromisoformat(record['date']))} ({', '.join(names(record['players']))})"
        )

    def names(uids: list[str]) -> tuple[str, ...]:
        players = (ours.tx.get(Player, ours.id_of(Kind.PLAYER, uid)) for uid in set(uids))
        return tuple(sorted((player.name for player in players if player), key=list_order))

    typed_twice = {uid: new for uid, (_old, new) in changes.items() if was_typed_twice(new)}
    # The other copy may have found them first.
    same = [*applier.same_players, *(new["merged"]["kept_id"] for new in typed_twice.values())]
    players = {
        uid: (old, new)
        for uid, (old, new) in changes.items()
        if new.kind is Kind.PLAYER and uid not in (*same, *typed_twice)
    }
    known = [uid for uid, (old, _new) in players.items() if old]
    events = {v["tournament_id"] for pair in of(Kind.ENTRANT) + of(Kind.ROTATION) for v in pair}
    tournaments = counts(of(Kind.TOURNAMENT))
    sessions = [
        (old, new)
        for old, new in of(Kind.SESSION)
        if not (old and new) or {"turn", *versions.differing(old, new)} & new.unseen_changes(old)
    ]
    dates = [dt.date.fromisoformat((new or old)["date"]) for old, new in sessions]
    return Synced(
        source=source,
        # By their names now, since one may just have been anonymised.
        players=replace(counts(list(players.values())), altered=names(known)[:MOST_NAMED]),
        sessions=counts(sessions),
        leagues=counts(of(Kind.LEAGUE)),
        tournaments=replace(
            tournaments, changed=tournaments.changed + len(events - {None, *changes})
        ),
        rounds=sum(
            max(0, score_sheets.dealt(new) - score_sheets.dealt(old)) for old, new in sessions
        ),
        first=min(dates, default=None),
        last=max(dates, default=None),
        new_players=names([u for u, (old, new) in players.items() if not (old or new["merged"])]),
        same_players=names(same),
        history=entries,
        conflicts=settling.count(ours),
    )
