"""Lists of people, into the club or a tournament, and out. Column names are never translated."""

import re
from collections.abc import Sequence

from papayoo_league.club.competitions import entrants
from papayoo_league.club.competitions.tournaments import TournamentCard
from papayoo_league.club.lookup import Ref
from papayoo_league.club.people import players, roster
from papayoo_league.club.people.players import PlayerCard, PlayerChanges
from papayoo_league.i18n import _, ngettext
from papayoo_league.rules.names import name_key
from papayoo_league.spreadsheets.name_lists.people import ALIAS_SEPARATOR, Person
from papayoo_league.spreadsheets.writing import Grid
from papayoo_league.storage.transaction import Transaction


def export(tx: Transaction) -> Grid:
    rows = [
        (one.id, one.name, one.guest, one.active, _joined(one.aliases))
        for one in players.search(tx)
    ]
    return Grid(_("Players"), ("player_id", "name", "guest", "active", "aliases"), rows)


def _joined(aliases: Sequence[str]) -> str:
    """A slash within an alias gets no-break spaces, which come back in as plain ones."""
    return ALIAS_SEPARATOR.join(re.sub("(?<=/) | (?=/)", "\xa0", alias) for alias in aliases)


def add(tx: Transaction, people: Sequence[Person], *, guest: bool = False) -> list[PlayerCard]:
    """Add those of a list who are not players yet, so that it can be loaded again as it grows."""
    found = roster.lookup_all(tx, [one.name for one in people])
    known = [player for player in found if player]
    new = [one for one, player in zip(people, found, strict=True) if player is None]
    roster.confirm_all_new(tx, [one.name for one in new], known)
    made = roster.create_all(tx, {roster.meant(tx, one.name): guest or one.guest for one in new})
    aliases = [alias for one in new for alias in one.aliases]
    owners = dict(zip(map(name_key, aliases), roster.lookup_all(tx, aliases), strict=True))
    changes = {}
    for one, player in zip(new, made, strict=True):
        free = []
        for alias in one.aliases:
            if (owner := owners[name_key(alias)]) in (None, player):
                owners[name_key(alias)] = player
                free.append(alias)
            elif owner:
                sentence = _("{name} does not get the alias {alias}, which stands for {owner}.")
                tx.note(sentence.format(name=player.name, alias=alias, owner=owner.name))
        changes[player] = PlayerChanges(active=one.active, add_aliases=free)
    cards = players.complete_new(tx, changes)
    if count := len(known):
        sentence = ngettext("{count} was already a player.", "{count} were already players.", count)
        tx.note(sentence.format(count=count))
    return cards


def enter(tx: Transaction, ref: Ref, people: Sequence[Person]) -> TournamentCard:
    """Enter a list in a tournament, each in their group if they have one."""
    entered = entrants.add(tx, ref, [one.name for one in people])
    return entrants.assign_groups(tx, entered.id, {one.name: one.group for one in people})
