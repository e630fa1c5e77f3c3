"""Lists of people, into the club or a tournament, and out. Column names are never translated."""

import re
from collections.abc import Sequence

from papayoo_league.club.competitions import entrants, nights, tournaments
from papayoo_league.club.competitions.nights import Split
from papayoo_league.club.competitions.tournaments import TournamentCard
from papayoo_league.club.lookup import Ref
from papayoo_league.club.people import anonymising, players, roster
from papayoo_league.club.people.players import PlayerCard, PlayerChanges
from papayoo_league.club.play.seatings import Seating
from papayoo_league.club.play.sessions import Plan
from papayoo_league.i18n import _, ngettext
from papayoo_league.rules.names import name_key
from papayoo_league.spreadsheets.name_lists.people import ALIAS_SEPARATOR, Person
from papayoo_league.spreadsheets.writing import Grid
from papayoo_league.storage.transaction import Transaction
from papayoo_league.transfers import registrations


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
    people = _without_the_anonymised(tx, people)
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
    keep_surnames(tx, people)
    if count := len(known):
        sentence = ngettext("{count} was already a player.", "{count} were already players.", count)
        tx.note(sentence.format(count=count))
    return cards


def keep_surnames(tx: Transaction, people: Sequence[Person]) -> None:
    """Where a surname is not all but the name's first word, for the lists that sort by it."""
    told = [one for one in people if one.first_names > 1]
    for one, player in zip(told, roster.lookup_all(tx, [one.name for one in told]), strict=True):
        if player and player.name.casefold().split() == one.name.casefold().split():
            player.first_names = one.first_names


def seat(tx: Transaction, people: Sequence[Person], plan: Plan, split: Split) -> Seating:
    people = _without_the_anonymised(tx, people)
    seating = nights.seat(tx, [one.name for one in people], plan, split)
    keep_surnames(tx, people)
    return seating


def enter(tx: Transaction, ref: Ref, people: Sequence[Person]) -> TournamentCard:
    """Enter a list in a tournament, each in their group if they have one.

    A file that names some of the field is a later export, and what it changes is confirmed first.
    """
    tournament = tournaments.running(tx, ref)
    people = _without_the_anonymised(tx, people)
    changes = registrations.compare(tx, tournament, people)
    changes.confirm(tx)
    entering, listed = [one.name for one in changes.entering], any(x.is_listed for x in people)
    entrants.add(tx, tournament.id, entering, listed=listed)
    if changes.cancelled:
        entrants.withdraw(tx, tournament.id, changes.cancelled)
    for name, (left, _group) in changes.moved.items():
        for group in left:
            entrants.edit_group(tx, tournament.id, group, [name], remove=True)
    keep_surnames(tx, people)
    groups = {one.name: one.group for one in changes.entering}
    return entrants.assign_groups(tx, tournament.id, groups)


def check_in(
    tx: Transaction, ref: Ref, people: Sequence[Person], *, undo: bool = False
) -> TournamentCard:
    """As on entering, a name that is typed lets back in whoever withdrew, and a file's does not."""
    tournament = tournaments.running(tx, ref)
    here = people if undo else registrations.without_the_withdrawn(tx, tournament, people)
    return entrants.check_in(tx, tournament.id, [one.name for one in here], undo=undo)


def _without_the_anonymised(tx: Transaction, people: Sequence[Person]) -> list[Person]:
    """An old list may still have someone who asked to be forgotten. A typed name is a new one."""
    gone = anonymising.among(tx, [one.name for one in people if one.is_listed])
    left_out = set()
    for name, earlier in gone.items():
        then = _("It is the same person: leave them out")
        if not roster.lookup(tx, name) and anonymising.is_the_same_person(tx, name, earlier, then):
            left_out.add(name)
            tx.note(_("A name that was anonymised is left out."))
    return [one for one in people if one.name not in left_out]
