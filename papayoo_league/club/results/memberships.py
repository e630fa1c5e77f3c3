"""Who is in each group of a league or a tournament."""

from collections.abc import Collection

from sqlalchemy import select

from papayoo_league.club.access import visibility
from papayoo_league.errors import NotFound
from papayoo_league.i18n import _, listing
from papayoo_league.rules.names import name_key, printable
from papayoo_league.storage.models import League, Merge, Tournament
from papayoo_league.storage.transaction import Transaction

Grouped = League | Tournament


def of(tx: Transaction, competition: Grouped) -> dict[str, set[int]]:
    """The players of each group, public or not."""
    groups: dict[str, set[int]] = {name: set() for name in competition.groups}
    if isinstance(competition, Tournament):
        pairs = [(g, one.player_id) for one in competition.entrants for g in one.groups or ()]
    else:
        pairs = [(one["group"], p) for one in competition.members or () for p in one["players"]]
    kept = dict(tx.execute(select(Merge.duplicate_id, Merge.kept_id)).all()) if pairs else {}
    for group, player in pairs:
        while player in kept:
            player = kept[player]
        groups[group].add(player)
    return groups


def named(tx: Transaction, competition: Grouped, typed: str) -> str:
    groups = visibility.groups(tx, competition)
    if name := next((one for one in groups if name_key(one) == name_key(typed)), None):
        return name
    hints = [_("Its groups are {names}.").format(names=listing(groups))]
    sentence = _("{tournament} has no group {group}.")
    detail = sentence.format(tournament=competition.name, group=printable(typed[:80]))
    raise NotFound("not_found", detail, hints=hints if groups else [])


def divisions(tx: Transaction, league: League, players: Collection[int]) -> dict[str, list[int]]:
    """These players, in their order, by division from the top. Newcomers are in the lowest."""
    names = league.divisions or []
    groups = of(tx, league) if names else {}
    found: dict[str, list[int]] = {name: [] for name in names}
    for player in players if names else ():
        found[next((name for name in names if player in groups[name]), names[-1])].append(player)
    return found
