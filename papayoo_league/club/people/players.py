"""The club's players: adding, listing, renaming and marking them, and who comes regularly."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from sqlalchemy import func, select

from papayoo_league.club import history
from papayoo_league.club.access import visibility
from papayoo_league.club.people import roster
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _
from papayoo_league.rules.names import clean_name, list_order, name_key
from papayoo_league.storage.models import Player, PlayerName, Seat, Session
from papayoo_league.storage.transaction import Transaction

SEASON = dt.timedelta(days=365)
LATELY = dt.timedelta(days=31)


@dataclass(frozen=True)
class PlayerCard:
    id: Annotated[int, "The player"]
    name: Annotated[str, "The name that is shown"]
    aliases: Annotated[tuple[str, ...], "Other names that find this player"]
    guest: Annotated[bool, "A guest counts as an opponent, but is not ranked"]
    active: Annotated[bool, "False for someone who no longer comes"]
    anonymised: Annotated[bool, "Whether the name was removed"]


@dataclass(frozen=True, kw_only=True)
class PlayerChanges:
    """None keeps what is there."""

    name: str | None = None
    guest: bool | None = None
    active: bool | None = None
    add_aliases: Sequence[str] = ()
    remove_aliases: Sequence[str] = ()


def add(tx: Transaction, name: str, *, guest: bool = False) -> PlayerCard:
    return add_all(tx, [name], guest=guest)[0]


def add_all(tx: Transaction, names: Sequence[str], *, guest: bool = False) -> list[PlayerCard]:
    for name, owner in zip(names, roster.lookup_all(tx, names), strict=True):
        if owner:
            raise roster.name_taken(roster.meant(tx, name), owner)
    return [_card(player, ()) for player in roster.admit(tx, names, guests=guest)]


def show(tx: Transaction, ref: PlayerRef) -> PlayerCard:
    return card(tx, roster.get(tx, ref))


def search(
    tx: Transaction,
    *,
    name: str | None = None,
    active: bool | None = None,
    guest: bool | None = None,
) -> list[PlayerCard]:
    """Players in alphabetical order. `name` may be any part of a name or an alias."""
    names: dict[Player, list[PlayerName]] = defaultdict(list)
    for known in tx.scalars(select(PlayerName)):
        if _is_shown(tx, known):
            names[known.player].append(known)
    return [
        _card(player, names[player])
        for player in sorted(visibility.players(tx, list(names)), key=lambda p: list_order(p.name))
        if active in (None, player.active)
        and guest in (None, player.guest)
        and (name is None or any(name_key(name) in known.key for known in names[player]))
    ]


def rename(tx: Transaction, ref: PlayerRef, name: str) -> PlayerCard:
    """The old name stays as an alias, so that old habits and old sheets still find the player."""
    return edit(tx, ref, PlayerChanges(name=name))


def edit(tx: Transaction, ref: PlayerRef, changes: PlayerChanges) -> PlayerCard:
    player, name = roster.get(tx, ref), changes.name
    if name is not None or changes.add_aliases:
        check_not_anonymised(player)
    action = "player_edited" if name is None else "player_renamed"
    with history.logging(tx, action, lambda: _state(card(tx, player))):
        if name is not None:
            roster.add_name(tx, player, clean_name(name))
            if len(clean_name(name).split()) != len(player.name.split()):
                player.first_names = None
            player.name = clean_name(name)
        for alias in map(clean_name, changes.add_aliases):
            if name_key(alias) != name_key(player.name):
                roster.add_name(tx, player, alias)
        for alias in changes.remove_aliases:
            _remove_alias(tx, player, clean_name(alias))
        player.guest = player.guest if changes.guest is None else changes.guest
        player.active = player.active if changes.active is None else changes.active
    return card(tx, player)


def complete_new(tx: Transaction, changes: Mapping[Player, PlayerChanges]) -> list[PlayerCard]:
    """Like `edit` with no query, for players just created: `active`, and aliases that are free."""
    cards = []
    for player, its in changes.items():
        before = _card(player, ())
        aliases = {name_key(alias): alias for alias in map(clean_name, its.add_aliases)}
        aliases.pop(name_key(player.name), None)
        names = [PlayerName(key=key, name=alias, player=player) for key, alias in aliases.items()]
        tx.add_all(names)
        player.active = its.active is not False
        cards.append(_card(player, names))
        history.log(tx, "player_edited", _state(before), _state(cards[-1]))
    return cards


def card(tx: Transaction, player: Player) -> PlayerCard:
    return _card(player, [one for one in roster.names_of(tx, player) if _is_shown(tx, one)])


def _is_shown(tx: Transaction, known: PlayerName) -> bool:
    return visibility.sees_all(tx) or known.key == name_key(known.player.name)


def check_not_anonymised(player: Player) -> None:
    if player.anonymised:
        raise Conflict(
            "player_anonymised",
            _("{name} was anonymised, and cannot be given a name again.").format(name=player.name),
        )


def _card(player: Player, names: Sequence[PlayerName]) -> PlayerCard:
    aliases = sorted(known.name for known in names if known.key != name_key(player.name))
    return PlayerCard(
        player.id, player.name, tuple(aliases), player.guest, player.active, player.anonymised
    )


def _remove_alias(tx: Transaction, player: Player, alias: str) -> None:
    known = tx.get(PlayerName, name_key(alias))
    if known is None or known.player is not player or known.key == name_key(player.name):
        raise Conflict(
            "unknown_alias",
            _("{alias} is not an alias of {name}.").format(alias=alias, name=player.name),
        )
    tx.delete(known)
    tx.flush()


def _state(player: PlayerCard) -> dict[str, Any]:
    marks = {"guest": player.guest, "active": player.active}
    return {"player_id": player.id, "name": player.name, "aliases": list(player.aliases), **marks}


def regulars(tx: Transaction) -> set[int]:
    """Active players with two nights in the club's last year, and members who are new or recent.

    The year ends at the club's latest night, so that a summer break changes nothing.
    """
    latest = tx.scalar(select(func.max(Session.date)).where(Session.date <= tx.tonight))
    latest = latest or tx.tonight
    nights = select(Seat.player_id, func.count(Session.date.distinct()), func.max(Session.date))
    nights = nights.join(Session).where(Session.date > latest - SEASON).group_by(Seat.player_id)
    came = {player: (count, last) for player, count, last in tx.execute(nights)}
    never_seated = ~select(Seat).where(Seat.player_id == Player.id).exists()
    found = set()
    for player, guest, new in tx.execute(
        select(Player.id, Player.guest, never_seated).where(Player.active)
    ):
        count, last = came.get(player, (0, dt.date.min))
        if count > 1 or (not guest and (new or last > latest - LATELY)):
            found.add(player)
    return found
