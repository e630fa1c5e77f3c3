"""Which players a file's names stand for."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from sqlalchemy import select

from papayoo_league.club.people import anonymising, players, roster
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.name_index import NameIndex
from papayoo_league.rules.names import clean_name, name_key
from papayoo_league.rules.totals import check_different
from papayoo_league.spreadsheets.reading.report import Fault, Place, Report
from papayoo_league.spreadsheets.reading.results import Occasion, Sheet, SheetSession
from papayoo_league.storage.models import HistoryEntry, Import, Player, PlayerName
from papayoo_league.storage.transaction import Transaction

_MAX_COMPARISONS, _MAX_NAMES = 500_000, 20_000


@dataclass(frozen=True)
class LookAlike:
    name: Annotated[str, "A new player"]
    similar: Annotated[tuple[str, ...], "Who may be the same person"]


def occasion(tx: Transaction) -> Occasion:
    """What a file's reader needs to know of the club."""
    return Occasion(tx.zone, names=tx.scalars(select(PlayerName.name)).all())


def newcomers(tx: Transaction, sessions: Sequence[SheetSession]) -> list[LookAlike]:
    """Every name that the club does not know, in order, with any that it looks like."""
    known = set(tx.scalars(select(PlayerName.key)))
    names = [name for name in _names_in(sessions) if name_key(name) not in known]
    similar = {one.name: one.similar for one in look_alikes(tx, names, sessions)}
    return [LookAlike(name, similar.get(name, ())) for name in sorted(names, key=name_key)]


def aliases_from(
    tx: Transaction, sheet: Sheet, same_players: Iterable[tuple[str, str]]
) -> dict[str, str]:
    """From each new name that is said to be a player's, or another of the file's, to that one."""
    pairs = [(clean_name(name), clean_name(other)) for name, other in same_players]
    said = {name_key(name): other for name, other in pairs}
    in_file = {name_key(name): name for name in _names_in(sheet.sessions)} if said else {}
    aliases = {}
    for typed, _other in pairs:
        if (name := in_file.get(name_key(typed))) is None:
            detail = _("Nobody in the file is called {name}.").format(name=typed)
            raise Refusal("unknown_player", detail, player=typed)
        other = _last_said(name, said)
        if name_key(other) == name_key(name):
            continue
        owner, player = roster.lookup(tx, name), roster.lookup(tx, other)
        if not player and name_key(other) not in in_file:
            raise roster.unknown(tx, other)
        if owner and owner is not player:
            raise roster.name_taken(name, owner)
        if not owner:
            aliases[name] = in_file.get(name_key(other)) or roster.find(tx, other).name
    return aliases


def renamed(sheet: Sheet, aliases: Mapping[str, str]) -> Sheet:
    if not aliases:
        return sheet
    hint = _("“{typed}” is taken as {name}.")
    _check_nobody_sits_twice(sheet.sessions, aliases, hint)
    sessions = tuple(
        replace(one, players=tuple(aliases.get(name, name) for name in one.players))
        for one in sheet.sessions
    )
    notes = (hint.format(typed=alias, name=name) for alias, name in aliases.items())
    return replace(sheet, sessions=sessions, notes=(*sheet.notes, *notes))


def keep_aliases(
    tx: Transaction, aliases: Mapping[str, str], ids: Mapping[str, int], new: Container[str]
) -> None:
    """So that the next import knows them. An older player's go in the history, one entry each."""
    for alias, name in aliases.items():
        if name in new:
            roster.add_name(tx, roster.get(tx, ids[name]), alias)
        elif name in ids:
            players.edit(tx, ids[name], players.PlayerChanges(add_aliases=[alias]))


def take_back_aliases(tx: Transaction, made: Import) -> None:
    """Undo `keep_aliases`, whose entries follow the import's own."""
    following = select(HistoryEntry).where(HistoryEntry.id > made.history_id)
    count = (made.entry.after or {}).get("alias_count", 0)
    for entry in tx.scalars(following.order_by(HistoryEntry.id).limit(count)).all():
        before, after = entry.before or {}, entry.after or {}
        for alias in set(after["aliases"]) - set(before["aliases"]):
            player = roster.lookup(tx, alias)
            is_theirs = player is roster.lookup(tx, after["player_id"])
            if player and is_theirs and name_key(player.name) != name_key(alias):
                players.edit(tx, player.id, players.PlayerChanges(remove_aliases=[alias]))


def _last_said(name: str, said: Mapping[str, str]) -> str:
    """Mimi may be said to be Michell, and Michell to be Michel."""
    passed = set()
    while name_key(other := said.get(name_key(name), name)) != name_key(name):
        passed.add(name_key(name))
        if name_key(other) in passed:
            detail = _("{name} and {other} are each said to be the other. Keep one of the names.")
            raise Refusal("duplicate_player", detail.format(name=name, other=other))
        name = other
    return name


def _names_in(sessions: Sequence[SheetSession]) -> list[str]:
    return list(dict.fromkeys(name for one in sessions for name in one.players))


def recognise(
    tx: Transaction, sessions: Sequence[SheetSession]
) -> tuple[dict[str, int], list[str]]:
    """The players for the names that the club knows, and a note on those that are aliases."""
    query = select(PlayerName.key, Player.id, Player.name).join(Player)
    known = {row.key: row for row in tx.execute(query)}
    found = {n: known[name_key(n)] for n in _names_in(sessions) if name_key(n) in known}
    aliases = {n: p.name for n, p in found.items() if name_key(p.name) != name_key(n)}
    if aliases:
        hint = _("In this club, “{typed}” is another name for {name}.")
        _check_nobody_sits_twice(sessions, aliases, hint)
    pattern = _("“{typed}” is taken as {name}.")
    notes = [pattern.format(typed=alias, name=name) for alias, name in aliases.items()]
    return {name: player.id for name, player in found.items()}, notes


def anonymised(
    tx: Transaction, new: Sequence[str], sessions: Sequence[SheetSession], stored: Container[int]
) -> dict[str, int]:
    """The players for those `new` names that were anonymised. `stored` are positions in the file.

    A file that has the name in a session of the club's is the club's own, so it is not asked about.
    """
    found, labels = {}, {}
    for name, earlier in anonymising.among(tx, new).items():
        is_ours = any(name in one.players for at, one in enumerate(sessions) if at in stored)
        then = _("It is the same person: keep their results under that label")
        if is_ours or anonymising.is_the_same_person(tx, name, earlier, then):
            player = anonymising.player_of(tx, earlier)
            found[name], labels[name] = player.id, player.name
            tx.note(_("A name that was anonymised is taken as {name}.").format(name=player.name))
    if labels:
        _check_nobody_sits_twice(sessions, labels, _("“{typed}” is taken as {name}."))
    return found


def _check_nobody_sits_twice(
    sessions: Sequence[SheetSession], aliases: Mapping[str, str], hint: str
) -> None:
    report = Report(annul_faulty=False)
    report.sheets += dict.fromkeys(one.sheet for one in sessions)
    for one in sessions:
        try:
            check_different([aliases.get(name, name) for name in one.players])
        except Refusal as refusal:
            refusal.facts["hints"] = [
                hint.format(typed=name, name=aliases[name])
                for name in one.players
                if name in aliases
            ]
            report.add(Fault(Place(one.sheet, one.line), refusal))
    report.refuse_if_faulty()


def look_alikes(
    tx: Transaction, names: Sequence[str], sessions: Sequence[SheetSession]
) -> tuple[LookAlike, ...]:
    """Each new name that could be a slip for a player's, or for an earlier name in the file."""
    owners = roster.owners(tx)
    index = NameIndex(owners)
    met: dict[str, set[str]] = defaultdict(set)
    for table in {one.players for one in sessions}:
        keys = [name_key(name) for name in table]
        for name in table:
            met[name].update(keys)
    found = []
    for name in names:
        if index.comparisons > _MAX_COMPARISONS or len(owners) > _MAX_NAMES:
            tx.note(_("There are too many new names to check them all for look-alikes."))
            break
        alike = {owners[known] for known in index.look_alikes(name)}
        # Two who shared a table are two people.
        if similar := sorted(owner for owner in alike if name_key(owner) not in met[name]):
            found.append(LookAlike(name, tuple(similar)))
        owners[name] = name
        index.add(name)
    return tuple(found)
