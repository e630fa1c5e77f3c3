"""Bringing in the records and history of another copy, once it is known to be of this club."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from sqlalchemy import func, select, update

from papayoo_league.club import history
from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import Action, State
from papayoo_league.club.people import anonymising
from papayoo_league.club.play import stored_sheets
from papayoo_league.errors import Conflict, Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.names import name_key, printable
from papayoo_league.storage import backup_files, bulk, results_table
from papayoo_league.storage.database import Database
from papayoo_league.storage.models import Anonymising, Club, HistoryEntry, Stamps, StoredConflict
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import (
    anonymisings,
    applying,
    merging,
    stored_conflicts,
    summaries,
    validation,
    versions,
)
from papayoo_league.sync.anonymisings import Known
from papayoo_league.sync.applying import Applier
from papayoo_league.sync.copies import Copy, Versions
from papayoo_league.sync.drafts import Offer
from papayoo_league.sync.records import Kind
from papayoo_league.sync.stored_conflicts import OpenConflict
from papayoo_league.sync.summaries import Synced
from papayoo_league.sync.versions import Version

MAX_BYTES = 256 * 2**20

# Access and the file itself are each copy's own.
_STAYS = ("token_", "link_", "club_restored", "club_synced", "results_rebuilt")
_OWN_SETTINGS = ("private", "findable", "backup_folder")
_HISTORY = bulk.table_of(HistoryEntry)


@dataclass(frozen=True)
class OtherCopy:
    """A checked backup. `name` is what to call it in messages."""

    name: str
    database: Database


@contextmanager
def opening(database: Database, file: Path, name: str | None = None) -> Iterator[OtherCopy]:
    """Refuse a file that is too large or is no sound backup, before the club is locked."""
    if file.is_file() and file.stat().st_size > MAX_BYTES:
        raise too_large(name or printable(str(file)))
    with backup_files.opened(database, file, name) as backup:
        yield OtherCopy(name or printable(file.name), backup)


def too_large(name: str) -> Refusal:
    sentence = _("{file} is larger than {limit} MB, which is the most that a sync takes.")
    return Refusal("file_too_large", sentence.format(file=name, limit=MAX_BYTES // 2**20))


def sync(tx: Transaction, other: OtherCopy, *, dry_run: bool = False) -> Synced:
    """Merge the other copy into this one. In a `dry_run` the caller rolls the transaction back."""
    policy.check(tx.role, Action.SYNC, State.ANY)
    applier = Applier(ours := Copy(tx))
    with other.database.reading() as source:
        is_first = _check_same_club(tx, source, other.name)
        with validation.refusing(other.name):
            here, there = Known.of(tx), Known.of(source)
            twice = here.typed_twice(there, source) | there.typed_twice(here, tx)
            news = anonymisings.learn(tx, there)
            theirs = Copy(source)
            ours.reserve_ids(theirs)
            offer = replace(_offer(ours, theirs, other.name, is_first=is_first), anonymised=twice)
            entries = _unseen_history(ours, theirs)
            went_private = source.club.private and (is_first or any(map(_made_private, entries)))
            is_public_there = not source.club.private
            theirs_held = [
                OpenConflict.of(conflict) for conflict in stored_conflicts.open_ones(source)
            ]
    draft, clashes = merging.work_out(ours, offer)
    # An import refers to its entry, and entries to players, whose ids are settled first.
    applying.keep_ids(draft)
    _add_history(ours, entries)
    applier.take(draft, clashes)
    for conflict in stored_conflicts.open_ones(tx):
        applier.offer_again(OpenConflict.of(conflict))
    with validation.refusing(other.name):
        for one in theirs_held:
            for version in filter(None, one.offer.versions.values()):
                validation.check(version)
            applier.offer_again(one)
    applier.finish()
    unknown_there = here.anonymisings.keys() - there.anonymisings.keys() if applier.changes else ()
    for uid, same in ({uid: uid for uid in (*news, *unknown_there)} | twice).items():
        anonymising.forget(tx, ours.id_of(Kind.PLAYER, uid), (), tx.get(Anonymising, same))
    if applier.changes or entries:
        anonymising.drop_names_of_deleted(tx)
    if went_private and not tx.club.private:
        tx.club.private = tx.worth_a_copy = True
        tx.note(_("The other copy is private, so this one now is too."))
    elif tx.club.private and is_public_there:
        tx.note(_("This copy is private, but {other} is public.").format(other=other.name))
    done = summaries.of_applied(applier, other.name, len(entries))
    if applier.changes or entries:
        history.log(tx, "club_synced", None, {"file": other.name})
        if tx.location.path and not dry_run:
            # Nothing is committed yet, so this is the club as it was.
            done = replace(done, copy=printable(str(backup_files.copy_aside(tx, "sync"))))
    return done


def overrule(tx: Transaction, other: OtherCopy) -> Path:
    """Make this copy's version of each record later than any that the other holds.

    Nothing changes here. The next sync changes the other copy, and then any that syncs with it.
    Returns an automatic copy of what the other held.
    """
    ours = Copy(tx)
    with other.database.writing() as source:
        _check_same_club(tx, source, other.name)
        with validation.refusing(other.name):
            ours.reserve_ids(theirs := Copy(source))
            offers = [_offer(ours, theirs, other.name, is_first=False)]
            offers += (OpenConflict.of(one).offer for one in stored_conflicts.open_ones(source))
            results_table.recount(source)  # A website sends none.
        copy = backup_files.copy_aside(tx, "restore", source)
    later: Versions = {}
    for offer in offers:
        ours.load(offer.versions)
        for uid, their in offer.versions.items():
            if their or their.stamps:
                later[uid] = versions.prevailing(later.get(uid, ours[uid]), their)
    ours.set_stamps(later)
    return copy


def _offer(ours: Copy, theirs: Copy, name: str, *, is_first: bool) -> Offer:
    """Their version of each record whose stamps are not the same here."""
    uids = [uid for uid, stamps in ours.stamps.items() if theirs.stamps.get(uid) != stamps]
    there = [uid for uid in uids if uid in theirs.places]
    stored_sheets.check_sessions(theirs.tx, theirs.by_kind(there).get(Kind.SESSION, ()))
    theirs.load(there)
    found = {
        uid: theirs[uid] if uid in theirs.places else Version(Kind(ours.places[uid][0]))
        for uid in sorted(uids)
    }
    for version in filter(None, found.values()):
        validation.check(version)
    if is_first:
        club = theirs[Kind.CLUB]
        found[Kind.CLUB] = versions.decided(ours[Kind.CLUB], club, dict.fromkeys(club.fields, club))
    return Offer(found, whole=True, source=name)


@dataclass(frozen=True)
class Identity:
    """A `blank` club never had a player, a session, a league or a tournament."""

    club: Annotated[str, "The same in every copy of one club"]
    blank: Annotated[bool, "It never held anything, and can become any club's copy"]
    revision: Annotated[str, "It changes with every write"]
    hands: Annotated[int, "Hands from phones that wait here for an organiser. They do not travel"]


def identity_of(tx: Transaction) -> Identity:
    waiting = select(func.count(StoredConflict.id)).filter_by(kept=None)
    hands = tx.scalar(waiting.where(StoredConflict.kind != stored_conflicts.KIND)) or 0
    return Identity(tx.club.uid, _is_blank(tx), str(tx.club.revision), hands)


def _is_blank(tx: Transaction) -> bool:
    return not tx.scalar(select(Stamps.uid).where(Stamps.kind != Kind.CLUB).limit(1))


def _check_same_club(tx: Transaction, source: Transaction, name: str) -> bool:
    """Returns True for a blank club, which now becomes a copy of the other."""
    if tx.club.uid == source.club.uid:
        return False
    has_its_name = name_key(tx.club.name or "") in ("", name_key(source.club.name or ""))
    if _is_blank(tx) and not _is_blank(source) and has_its_name:
        tx.execute(update(Club).values(uid=source.club.uid))
        tx.note(_("This club was empty. It is now a copy of the other."))
        return True
    sentence = _("{file} is another club's, so it cannot be merged with this one.")
    called = _("It is called “{name}”.").format(name=printable(source.club.name or ""))
    advice = _("To make a second copy of this club, restore its backup on the other computer.")
    if _is_blank(tx) != _is_blank(source):
        advice = _("One of the two is empty. To make it a copy, give it the other's name first.")
    hints = [called, advice] if source.club.name else [advice]
    raise Conflict("other_club", sentence.format(file=name), hints=hints)


def _is_shared(action: str) -> bool:
    return not action.startswith(_STAYS)


def _unseen_history(ours: Copy, theirs: Copy) -> list[dict[str, Any]]:
    """Their entries that travel and are not here, in their order, referring to records by uid."""
    seen = set(ours.tx.connection().scalars(select(HistoryEntry.uid)))
    listed = select(HistoryEntry.id, HistoryEntry.uid, HistoryEntry.action).order_by(_HISTORY.c.id)
    execute = theirs.tx.connection().execute
    ids = [e.id for e in execute(listed) if e.uid not in seen and _is_shared(e.action)]
    entries = (
        _without_own_settings(row._asdict())
        for some in bulk.in_batches(ids)
        for row in execute(select(_HISTORY).where(_HISTORY.c.id.in_(some)).order_by(_HISTORY.c.id))
    )
    return [
        versions.translated(entry, theirs.uid_of, versions.IN_HISTORY)
        for entry in entries
        if entry["action"] != "club_edited" or entry["before"] != entry["after"]
    ]


def _add_history(ours: Copy, entries: list[dict[str, Any]]) -> None:
    local = [versions.translated(e, ours.id_of, versions.IN_HISTORY) for e in entries]
    for entry in local:
        entry["session_id"] = entry["session_id"] or None
        del entry["id"]
    bulk.insert(ours.tx.connection(), _HISTORY, local)


def _made_private(entry: dict[str, Any]) -> bool:
    is_of_settings = entry["action"] == "club_edited"
    return bool(is_of_settings and entry["after"].get("private") and not entry["before"]["private"])


def _without_own_settings(entry: dict[str, Any]) -> dict[str, Any]:
    """Going private is the one change to them that the other copies follow."""
    own = set(_OWN_SETTINGS) - ({"private"} if _made_private(entry) else set())
    for side in ("before", "after") if entry["action"] == "club_edited" else ():
        entry[side] = {key: its for key, its in entry[side].items() if key not in own}
    return entry
