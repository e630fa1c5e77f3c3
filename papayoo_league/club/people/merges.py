"""Duplicate players: finding likely ones, merging one into the right player, and undoing that."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from sqlalchemy import ColumnElement, Select, func, select, tuple_
from sqlalchemy.orm import aliased

from papayoo_league.club import closed_leagues, history
from papayoo_league.club.people import players, roster
from papayoo_league.club.people.players import PlayerCard
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _, listing
from papayoo_league.rules.name_index import NameIndex
from papayoo_league.rules.names import clean_name, name_key
from papayoo_league.storage import earlier_nights, results_table
from papayoo_league.storage.models import (
    Entrant,
    Merge,
    Penalty,
    Player,
    Rotation,
    Round,
    Seat,
    Session,
    Tournament,
)
from papayoo_league.storage.transaction import Transaction

_ENTRY = (
    "id",
    "tournament_id",
    "player_id",
    "withdrawn",
    "groups",
    "checked_in",
    "walked_in",
    "disqualified",
    "pinned_table",
    "apart_from",
)

NEWEST = 100
"""A slip makes a new player, so only so many of the newest are compared with the others."""


def merge(tx: Transaction, duplicate_ref: PlayerRef, kept_ref: PlayerRef) -> PlayerCard:
    """Give the duplicate's sessions and names to the kept player, as if typed rightly all along."""
    duplicate, kept = roster.get(tx, duplicate_ref), roster.find(tx, kept_ref)
    _check_could_be_one_person(tx, duplicate, kept)
    dropped = _drop_double_entries(tx, duplicate, kept)
    names = roster.names_of(tx, duplicate)
    moved: dict[str, Any] = {
        "sessions": sorted(_sessions(tx, duplicate)),
        "tournaments": sorted(_tournaments(tx, duplicate)),
        "names": sorted(known.key for known in names),
        "dropped_entries": dropped,
    }
    _move(tx, duplicate, kept, moved["sessions"], moved["tournaments"])
    for known in names:
        known.player = kept
    tx.add(Merge(duplicate_id=duplicate.id, kept_id=kept.id, moved=moved))
    _log(tx, "player_merged", duplicate, None, kept.id)
    return players.card(tx, kept)


@dataclass(frozen=True)
class Preview:
    """What a merge would move, and how many sessions the kept player has already."""

    duplicate: PlayerCard
    kept: PlayerCard
    sessions: int
    tournaments: int
    kept_sessions: int


def preview(tx: Transaction, duplicate_ref: PlayerRef, kept_ref: PlayerRef) -> Preview:
    """It is refused if the merge would be."""
    duplicate, kept = roster.get(tx, duplicate_ref), roster.find(tx, kept_ref)
    _check_could_be_one_person(tx, duplicate, kept)
    sessions = _sessions(tx, duplicate)
    closed_leagues.check_none_covers(tx, Session.id.in_(sessions))
    cards = players.card(tx, duplicate), players.card(tx, kept)
    return Preview(
        *cards, len(sessions), len(_tournaments(tx, duplicate)), len(_sessions(tx, kept))
    )


def unmerge(tx: Transaction, duplicate_ref: PlayerRef) -> PlayerCard:
    """Give a merged duplicate back its own sessions and names. Later sessions stay put."""
    merged = _find_merge(tx, duplicate_ref)
    duplicate, kept = tx.get_one(Player, merged.duplicate_id), tx.get_one(Player, merged.kept_id)
    if tx.get(Merge, kept.id):
        raise _refused(
            _("{name} was merged too, later. Undo that merge first.").format(name=kept.name)
        )
    players.check_not_anonymised(kept)
    if name_key(kept.name) == name_key(duplicate.name):
        raise roster.name_taken(duplicate.name, kept)
    # A tournament entry goes back with all its seats, those drawn since the merge too.
    entered = merged.moved["tournaments"]
    _move(
        tx, kept, duplicate, {*merged.moved["sessions"], *_sessions_in(tx, kept, entered)}, entered
    )
    _restore_entries(tx, merged.moved.get("dropped_entries", ()))
    for known in roster.names_of(tx, kept):
        if known.key in merged.moved["names"] and known.key != name_key(kept.name):
            known.player = duplicate
    roster.add_name(tx, duplicate, duplicate.name)
    tx.delete(merged)
    _log(tx, "player_unmerged", duplicate, kept.id, None)
    return players.card(tx, duplicate)


def duplicates_of(tx: Transaction, player: Player) -> list[Player]:
    """Everyone who was merged into this player, directly or not."""
    query = select(Player).join(Merge, Merge.duplicate_id == Player.id)
    direct = tx.scalars(query.where(Merge.kept_id == player.id)).all()
    return [found for one in direct for found in (one, *duplicates_of(tx, one))]


def _check_could_be_one_person(tx: Transaction, duplicate: Player, kept: Player) -> None:
    names = {"one": duplicate.name, "other": kept.name}
    if duplicate is kept:
        raise _refused(_("Both names already belong to {other}.").format(**names))
    players.check_not_anonymised(duplicate)
    players.check_not_anonymised(kept)
    if shared := sorted(_sessions(tx, duplicate) & _sessions(tx, kept)):
        sentence = _(
            "{one} and {other} shared a table (session {sessions}), so they are two people."
        )
        hint = _("If one left and came back as the other, replace that name in the session first.")
        detail = sentence.format(**names, sessions=listing(shared[:5]))
        raise _refused(detail, sessions=shared, hints=[hint])
    for tournament in _tournaments(tx, duplicate) & _tournaments(tx, kept):
        if all(_sessions_in(tx, player, [tournament]) for player in (duplicate, kept)):
            raise _refused(
                _("{one} and {other} were both seated in one tournament.").format(**names)
            )


def _drop_double_entries(tx: Transaction, duplicate: Player, kept: Player) -> list[dict[str, Any]]:
    """Where one person was entered twice, the entry that was never seated goes. Returns those."""
    dropped = []
    for tournament_id in sorted(_tournaments(tx, duplicate) & _tournaments(tx, kept)):
        tournament = tx.get_one(Tournament, tournament_id)
        spare, staying = sorted(
            (entrant for entrant in tournament.entrants if entrant.player in (duplicate, kept)),
            key=lambda entrant: (
                bool(_sessions_in(tx, entrant.player, [tournament_id])),
                entrant.in_play,
                entrant.checked_in,
                entrant.player is kept,
            ),
        )
        dropped.append({key: getattr(spare, key) for key in _ENTRY})
        tournament.entrants.remove(spare)
        for other in tournament.entrants:
            other.apart_from = [entrant for entrant in other.apart_from if entrant != spare.id]
        pinned = spare.pinned_table not in (None, staying.pinned_table)
        if pinned or spare.apart_from or spare.disqualified > staying.disqualified:
            sentence = _(
                "The second entry in {tournament} was pinned, kept apart or disqualified. "
                "Set that again for {name}."
            )
            tx.note(sentence.format(tournament=tournament.name, name=kept.name))
    return dropped


def _restore_entries(tx: Transaction, dropped: Iterable[dict[str, Any]]) -> None:
    for entry in dropped:
        tournament = tx.get(Tournament, entry["tournament_id"])
        if not tournament or any(e.player_id == entry["player_id"] for e in tournament.entrants):
            continue
        rivals = [other for other in tournament.entrants if other.id in entry["apart_from"]]
        for rival in rivals:
            rival.apart_from = sorted([*rival.apart_from, entry["id"]])
        tx.add(Entrant(**entry | {"apart_from": [rival.id for rival in rivals]}))
        tx.flush()
        tx.expire(tournament)


def _find_merge(tx: Transaction, ref: PlayerRef) -> Merge:
    if isinstance(ref, int):
        found = tx.by_id(Merge, ref)
    else:
        ref = clean_name(str(ref))
        named = select(Merge, Player.name).join(Player, Player.id == Merge.duplicate_id)
        rows = tx.execute(named.order_by(Player.id.desc()))
        found = next((row for row, name in rows if name_key(name) == name_key(ref)), None)
    if found is None:
        raise Conflict("not_merged", _("No duplicate {name} was merged.").format(name=ref))
    return found


def _sessions(tx: Transaction, player: Player) -> set[int]:
    return set(tx.scalars(select(Seat.session_id).filter_by(player_id=player.id)))


def _sessions_in(tx: Transaction, player: Player, tournaments: Collection[int]) -> set[int]:
    seated = select(Seat.session_id).filter_by(player_id=player.id).join(Session).join(Rotation)
    return set(tx.scalars(seated.where(Rotation.tournament_id.in_(tournaments))))


def _tournaments(tx: Transaction, player: Player) -> set[int]:
    return set(tx.scalars(select(Entrant.tournament_id).filter_by(player_id=player.id)))


def _move(
    tx: Transaction,
    source: Player,
    target: Player,
    sessions: Collection[int],
    tournaments: Collection[int],
) -> None:
    # A seat that was given to someone else since the merge is no longer theirs to take back.
    sessions = set(sessions) & _sessions(tx, source)
    concerned: ColumnElement[bool] = Session.id.in_(sessions)
    closed_leagues.check_none_covers(tx, concerned)
    for table, which in (
        (Seat, Seat.session_id.in_(sessions)),
        (Penalty, Penalty.session_id.in_(sessions)),
        (Entrant, Entrant.tournament_id.in_(tournaments)),
    ):
        row: Any
        for row in tx.scalars(select(table).filter_by(player_id=source.id).where(which)).all():
            row.player_id = target.id
    tx.flush()
    tx.expire_all()
    for tournament in tx.scalars(select(Tournament).where(Tournament.id.in_(tournaments))):
        tournament.final_table = tournament.final_table and [
            line | {"player_id": target.id} if line["player_id"] == source.id else line
            for line in tournament.final_table
        ]
    if sessions:
        dates = select(func.min(Session.date), func.max(Session.date)).where(concerned)
        results_table.recount(tx, *tx.execute(dates).one())


def _log(tx: Transaction, action: str, duplicate: Player, was: int | None, now: int | None) -> None:
    who = {"player_id": duplicate.id}
    history.log(tx, action, who | {"merged_into": was}, who | {"merged_into": now})


def _refused(detail: str, **facts: object) -> Conflict:
    return Conflict("merge_refused", detail, **facts)


def likely_duplicates(tx: Transaction, most: int = 20) -> list[tuple[PlayerCard, PlayerCard]]:
    """Pairs with like names who never played at the same time. The newer player comes first."""
    named = select(Player.id, Player.name).where(~Player.anonymised)
    named = named.where(Player.id.not_in(select(Merge.duplicate_id))).order_by(Player.id.desc())
    alike, found = _like_names(tuple(map(tuple, tx.execute(named)))), []

    def seen_together(nights: ColumnElement[bool]) -> set[tuple[int, int]]:
        pairs = _playing_beside(dict(alike)).where(nights)
        return {(newer, older) for newer, older in tx.execute(pairs)} if alike else set()

    earlier = partial(seen_together, Session.date < tx.tonight)
    met = earlier_nights.kept(tx, tx.tonight, repr(alike), earlier, len)
    met = met | seen_together(Session.date >= tx.tonight)
    apart = dict(tx.execute(select(Player.id, Player.distinct_from)).all())
    for newer, olders in alike:
        known = {*(older for older in olders if (newer, older) in met), *(apart[newer] or ())}
        # On the copy where they were told apart, the other may have been the newer.
        known.update(o for o in olders if newer in (apart[o] or ()))
        found += [(newer, older) for older in olders if older not in known]
        if len(found) >= most:
            break
    return [(players.show(tx, one), players.show(tx, two)) for one, two in found[:most]]


def _playing_beside(alike: Mapping[int, list[int]]) -> Select[int, int]:
    """Pairs who shared a table or a seating, or of whom one sat down while the other played."""
    own, theirs = aliased(Session), aliased(Seat)

    def began_during(one: type[Session], other: type[Session]) -> ColumnElement[bool]:
        later = Round.recorded_at > one.started_at
        goes_on = (
            select(Round.number).where(Round.session_id == other.id, later).correlate(one, other)
        )
        return (other.started_at <= one.started_at) & goes_on.exists()

    together = (Session.id == own.id) | (Session.rotation_id == own.rotation_id)
    at_once = together | began_during(own, Session) | began_during(Session, own)
    return (
        select(theirs.player_id, Seat.player_id)
        .select_from(Seat)
        .join(Session)
        .join(own, (own.date == Session.date) & at_once)
        .join(theirs, (theirs.session_id == own.id) & theirs.player_id.in_(alike))
        .where(
            tuple_(theirs.player_id, Seat.player_id).in_([(x, y) for x in alike for y in alike[x]])
        )
        .distinct()
    )


def tell_apart(tx: Transaction, one: PlayerRef, other: PlayerRef) -> None:
    """They are two people, and are not to be suggested again."""
    older, newer = sorted(roster.find_all(tx, [one, other]), key=lambda player: player.id)
    newer.distinct_from = sorted({*(newer.distinct_from or ()), older.id})
    history.log(
        tx, "player_told_apart", None, {"player_id": newer.id, "players": [older.id, newer.id]}
    )


@lru_cache(maxsize=2)
def _like_names(newest_first: tuple[tuple[int, str], ...]) -> list[tuple[int, list[int]]]:
    """Kept, since the desk asks every few seconds and the names seldom change."""
    ids = {name: player for player, name in newest_first}
    index, found = NameIndex(ids), []
    for player, name in newest_first[:NEWEST]:
        if older := [ids[other] for other in index.look_alikes(name) if ids[other] < player]:
            found.append((player, sorted(older, reverse=True)))
    return found
