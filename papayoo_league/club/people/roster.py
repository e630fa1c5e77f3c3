"""Finding or creating the player for a typed name, with a question if it may be a misspelling."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import select

from papayoo_league.club import history
from papayoo_league.club.access import visibility
from papayoo_league.errors import Conflict, NotFound, Refusal
from papayoo_league.i18n import _, alternatives, listing, ngettext
from papayoo_league.rules.name_index import NameIndex
from papayoo_league.rules.names import clean_name, name_key
from papayoo_league.rules.totals import check_different, duplicate_player
from papayoo_league.storage.bulk import in_batches
from papayoo_league.storage.models import MAX_ID, Merge, Player, PlayerName
from papayoo_league.storage.transaction import Transaction

PlayerRef = int | str | Player
"""A player's id, a name as it was typed, or the player whom that name was found to be."""


def meant(tx: Transaction, typed: str) -> str:
    name = clean_name(typed)
    return tx.answers.meant.get(name, name)


def lookup(tx: Transaction, ref: PlayerRef) -> Player | None:
    """The player with that name or alias, or that id. A merged duplicate's id leads on."""
    if isinstance(ref, Player):
        return ref
    if isinstance(ref, str):
        return lookup_all(tx, [ref])[0]
    while merge := tx.by_id(Merge, ref):
        ref = merge.kept_id
    return tx.by_id(Player, ref)


def lookup_all(tx: Transaction, names: Sequence[str]) -> list[Player | None]:
    """Like `lookup` for each name, in one query."""
    keys = [name_key(meant(tx, name)) for name in names]
    query = select(PlayerName.key, Player).join(Player)
    owners: dict[str, Player] = {}
    for some in in_batches(keys):
        owners.update(tx.execute(query.where(PlayerName.key.in_(some))).all())
    return [owners.get(key) for key in keys]


def find(tx: Transaction, ref: PlayerRef) -> Player:
    player = lookup(tx, ref)
    if player is None:
        raise unknown(tx, ref)
    return player


def get(tx: Transaction, ref: PlayerRef) -> Player:
    """Like `find`, for a player who is the subject of a request rather than a detail of it."""
    if isinstance(ref, int) and not visibility.players(tx, [*filter(None, [lookup(tx, ref)])]):
        raise NotFound("not_found", unknown(tx, ref).detail)
    return find_all(tx, [ref])[0]


def unknown(tx: Transaction, ref: PlayerRef) -> Refusal:
    if isinstance(ref, int):
        return Refusal("unknown_player", _("There is no player {id}.").format(id=ref), player=ref)
    name = meant(tx, str(ref))
    similar = _finder_of_look_alikes(tx)(name)
    hint = _("Did you mean {names}?").format(names=alternatives(similar))
    return Refusal(
        "unknown_player",
        _("Nobody in the club is called {name}.").format(name=name),
        player=name,
        hints=[hint] if similar else [],
    )


def recognise(tx: Transaction, refs: Sequence[PlayerRef]) -> list[Player | None]:
    """Different players, with None for each name that is new. An id must be known."""
    players = _resolve(tx, refs)
    known = [player for player in players if player]
    if len(set(known)) < len(known):
        raise duplicate_player(next(p.name for p in known if known.count(p) > 1))
    check_different(shown_names(tx, refs, players))
    _say_whose(tx, zip(refs, players, strict=True))
    return players


def _resolve(tx: Transaction, refs: Sequence[PlayerRef]) -> list[Player | None]:
    named = iter(lookup_all(tx, [ref for ref in refs if isinstance(ref, str)]))
    numbered: dict[Any, Player] = _unmerged(tx, [ref for ref in refs if isinstance(ref, int)])
    return [
        next(named) if isinstance(ref, str) else numbered.get(ref) or find(tx, ref) for ref in refs
    ]


def _unmerged(tx: Transaction, ids: Sequence[int]) -> dict[int, Player]:
    found: dict[int, Player] = {}
    for some in in_batches([one for one in ids if 0 < one <= MAX_ID]):
        query = select(Player).where(Player.id.in_(some))
        query = query.where(Player.id.not_in(select(Merge.duplicate_id)))
        found |= {player.id: player for player in tx.scalars(query)}
    return found


def resolved(tx: Transaction, refs: Sequence[PlayerRef]) -> list[PlayerRef]:
    """The same references, with their players in place of the names that are known."""
    found = zip(refs, recognise(tx, refs), strict=True)
    return [player if player and isinstance(ref, str) else ref for ref, player in found]


def find_all(tx: Transaction, refs: Sequence[PlayerRef]) -> list[Player]:
    # First of all, since any other refusal may name them.
    for ref in () if visibility.sees_all(tx) else refs:
        if not visibility.players(tx, [find(tx, ref)]):
            raise unknown(tx, ref)
    return [player or find(tx, ref) for ref, player in zip(refs, recognise(tx, refs), strict=True)]


def find_each(tx: Transaction, refs: Sequence[PlayerRef]) -> list[Player]:
    """Like `find_all`, but each name is taken by itself, so a player may come twice."""
    found = [player or find(tx, ref) for ref, player in zip(refs, _resolve(tx, refs), strict=True)]
    _say_whose(tx, zip(refs, found, strict=True))
    return found


def shown_names(
    tx: Transaction, refs: Sequence[PlayerRef], players: Sequence[Player | None]
) -> list[str]:
    return [p.name if p else meant(tx, str(ref)) for ref, p in zip(refs, players, strict=True)]


def admit(tx: Transaction, refs: Sequence[PlayerRef], *, guests: bool = False) -> list[Player]:
    """The players named, creating those who are new. A look-alike name needs confirmation."""
    players = recognise(tx, refs)
    names = shown_names(tx, refs, players)
    new = [name for name, player in zip(names, players, strict=True) if player is None]
    _confirm_look_alikes(tx, new, [player for player in players if player])
    made = iter(create_all(tx, dict.fromkeys(new, guests)))
    return [player or next(made) for player in players]


def confirm_all_new(tx: Transaction, typed: Sequence[str], present: Collection[Player]) -> None:
    """Before creating players of these names, who are listed beside those `present`."""
    names = [meant(tx, name) for name in typed]
    check_different(names)
    _confirm_look_alikes(tx, names, present)


def _confirm_look_alikes(tx: Transaction, new: Sequence[str], present: Collection[Player]) -> None:
    unanswered = [name for name in new if not tx.answers.is_confirmed(_is_new(name))]
    if not unanswered:
        return
    # Someone who is named as well cannot be who was meant.
    look_alikes = _finder_of_look_alikes(tx, but=present)
    for name in unanswered:
        if similar := look_alikes(name):
            doubt = _("{name} is not a player yet, but looks like {similar}.")
            confirm_new(tx, name, doubt.format(name=name, similar=alternatives(similar)), similar)


def confirm_new(tx: Transaction, name: str, doubt: str, suggestions: list[str]) -> None:
    tx.answers.confirm(_is_new(name), doubt, name=name, suggestions=suggestions)


def _is_new(name: str) -> str:
    return f"new_player:{name}"


def create_all(tx: Transaction, is_guest: Mapping[str, bool]) -> list[Player]:
    """A player for each of these names, which must be free and different."""
    players = [Player(name=name, guest=guest) for name, guest in is_guest.items()]
    if players:
        tx.add_all(PlayerName(key=name_key(p.name), name=p.name, player=p) for p in players)
        tx.flush()
    added = [{"player_id": one.id, "name": one.name, "guest": one.guest} for one in players]
    history.log_additions(tx, "player_added", added)
    if names := [one.name for one in players if not one.guest]:
        sentence = ngettext("New player: {names}.", "New players: {names}.", len(names))
        tx.note(sentence.format(names=_first_few(names)))
    if names := [one.name for one in players if one.guest]:
        sentence = ngettext("New guest: {names}.", "New guests: {names}.", len(names))
        tx.note(sentence.format(names=_first_few(names)))
    return players


def _first_few(names: Sequence[str], most: int = 12) -> str:
    others = _("{count} others").format(count=len(names) - most)
    return listing([*names[:most], others] if len(names) > most + 1 else names)


def add_name(tx: Transaction, player: Player, name: str) -> None:
    """Let `player` go by `name`, in this spelling."""
    known = tx.get(PlayerName, name_key(name))
    if known is None:
        tx.add(PlayerName(key=name_key(name), name=name, player=player))
    elif known.player is player:
        known.name = name
    else:
        raise name_taken(name, known.player)


def name_taken(name: str, owner: Player) -> Conflict:
    if name_key(name) == name_key(owner.name):
        sentence = _("There is already a player called {owner}.")
    else:
        sentence = _("{name} is an alias of {owner}.")
    return Conflict(
        "name_taken",
        sentence.format(name=name, owner=owner.name),
        hints=[_("Tell namesakes apart, with an initial for instance, or merge a duplicate.")],
        player_id=owner.id,
    )


def names_of(tx: Transaction, player: Player) -> list[PlayerName]:
    return list(tx.scalars(select(PlayerName).filter_by(player_id=player.id)))


def owners(tx: Transaction) -> dict[str, str]:
    """From each name and alias to its player's name, without those who were anonymised."""
    names = select(PlayerName.name, Player.name).join(Player).where(~Player.anonymised)
    return dict(tx.execute(names).all())


def _finder_of_look_alikes(
    tx: Transaction, but: Collection[Player] = ()
) -> Callable[[str], list[str]]:
    left_out = {player.name for player in but}
    owner_of = {name: owner for name, owner in owners(tx).items() if owner not in left_out}
    index = NameIndex(owner_of)
    return lambda name: sorted({owner_of[one] for one in index.look_alikes(name)}, key=name_key)


def all_names(tx: Transaction) -> dict[int, str]:
    """Every player's name by id."""
    return dict(tx.execute(select(Player.id, Player.name)).all())


def _say_whose(tx: Transaction, matched: Iterable[tuple[PlayerRef, Player | None]]) -> None:
    """Note whom each alias stands for."""
    for ref, player in matched:
        if (
            player
            and isinstance(ref, str)
            and name_key(typed := meant(tx, ref)) != name_key(player.name)
        ):
            tx.note(_("“{typed}” is taken as {name}.").format(typed=typed, name=player.name))
