"""Changing a league's or a tournament's groups."""

from collections.abc import Collection, Mapping, Sequence

from papayoo_league.club import history
from papayoo_league.club.people import roster
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import seats
from papayoo_league.club.results import memberships
from papayoo_league.club.results.memberships import Grouped
from papayoo_league.rules.names import clean_name, name_key
from papayoo_league.storage.models import League, Tournament
from papayoo_league.storage.transaction import Transaction


def edit(
    tx: Transaction,
    competition: Grouped,
    group: str,
    players: Sequence[PlayerRef] = (),
    *,
    remove: bool = False,
    apart: bool | None = None,
    public: bool | None = None,
    team: bool | None = None,
) -> None:
    """Put players in a group, or `remove` them. To join a division is to leave the others.

    Strangers see it only if it is `public`. One that is no `team` is a category, and stays out of
    the teams' table. With `apart`, a tournament's draws spread it over the tables.
    """
    is_filled = players and not remove
    name = spelt(competition, group) if is_filled else memberships.named(tx, competition, group)
    marks = {"groups_public": public, "categories": None if team is None else not team}
    marks |= {"groups_apart": apart} if isinstance(competition, Tournament) else {}

    def state() -> history.State:
        members = sorted(memberships.of(tx, competition).get(name, ()))
        marked = {_MARKS[key]: name in (getattr(competition, key) or ()) for key in marks}
        return {"name": competition.name, "group": name, "players": members, **marked}

    before, found = state(), roster.find_all(tx, players)
    if isinstance(competition, Tournament):
        for entrant in seats.entrants_of(competition, found):
            entrant.groups = _with(entrant.groups, name, wanted=not remove)
    else:
        ids, groups = {player.id for player in found}, memberships.of(tx, competition)
        divisions = competition.divisions or ()
        for other in divisions if name in divisions and not remove else ():
            groups[other] -= ids
        groups[name] = groups[name] - ids if remove else groups.get(name, set()) | ids
        set_members(competition, groups)
    for key, wanted in marks.items():
        if wanted is not None:
            setattr(competition, key, _with(getattr(competition, key), name, wanted=wanted))
    action = "league_group_changed" if isinstance(competition, League) else "group_changed"
    history.log(tx, action, before, state())


_MARKS = {"groups_public": "public", "categories": "category", "groups_apart": "apart"}


def spelt(competition: Grouped, typed: str) -> str:
    """As the competition has it, if it has such a group."""
    name = clean_name(typed)
    return next((one for one in competition.groups if name_key(one) == name_key(name)), name)


def set_members(league: League, groups: Mapping[str, Collection[int]]) -> None:
    members = [{"group": name, "players": sorted(ids)} for name, ids in groups.items() if ids]
    league.members = members or None


def _with(names: list[str] | None, name: str, *, wanted: bool) -> list[str] | None:
    others = [one for one in names or () if one != name]
    return sorted([*others, name] if wanted else others) or None
