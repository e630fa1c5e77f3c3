"""Groups of entrants, such as a category or a home club. Each has a table of its own."""

from collections.abc import Mapping, Sequence

from papayoo_league.club import history
from papayoo_league.club.competitions import tournaments
from papayoo_league.club.competitions.tournaments import TournamentCard
from papayoo_league.club.lookup import Ref
from papayoo_league.club.people import roster
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import seats
from papayoo_league.errors import NotFound
from papayoo_league.i18n import _
from papayoo_league.rules.names import clean_name, name_key
from papayoo_league.storage.models import Tournament
from papayoo_league.storage.transaction import Transaction


def edit(
    tx: Transaction,
    ref: Ref,
    group: str,
    players: Sequence[PlayerRef] = (),
    *,
    remove: bool = False,
    apart: bool | None = None,
) -> TournamentCard:
    """Put entrants in a group, or `remove` them. With `apart`, no two of it are drawn together."""
    tournament = tournaments.get(tx, ref)
    _edit(tx, tournament, group, players, remove, apart)
    return tournaments.card(tx, tournament)


def _edit(
    tx: Transaction,
    tournament: Tournament,
    group: str,
    players: Sequence[PlayerRef],
    remove: bool = False,
    apart: bool | None = None,
) -> None:
    typed = clean_name(group)
    name = next((one for one in tournament.groups if name_key(one) == name_key(typed)), typed)

    if name not in tournament.groups and (remove or not players):
        sentence = _("{tournament} has no group {group}.")
        raise NotFound("not_found", sentence.format(tournament=tournament.name, group=name))

    def state() -> history.State:
        members = [one.player.id for one in tournament.entrants if name in (one.groups or ())]
        kept_apart = name in (tournament.groups_apart or ())
        return {"name": tournament.name, "group": name, "players": members, "apart": kept_apart}

    before = state()
    for entrant in seats.entrants_of(tournament, roster.find_all(tx, players)):
        entrant.groups = _with(entrant.groups, name, wanted=not remove)
    if apart is not None:
        tournament.groups_apart = _with(tournament.groups_apart, name, wanted=apart)
    history.log(tx, "group_changed", before, state())


def assign(tx: Transaction, ref: Ref, group_of: Mapping[str, str]) -> TournamentCard:
    """From a list's column: each entrant's name, and their group."""
    tournament = tournaments.get(tx, ref)
    for group in dict.fromkeys(filter(None, group_of.values())):
        _edit(tx, tournament, group, [name for name, its in group_of.items() if its == group])
    return tournaments.show(tx, ref)


def _with(names: list[str] | None, name: str, *, wanted: bool) -> list[str] | None:
    others = [one for one in names or () if one != name]
    return sorted([*others, name] if wanted else others) or None
