"""Bringing in the records and history of another copy, once it is known to be of this club."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from sqlalchemy import func, select, update

from papayoo_league.club import history
from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import Action, State
from papayoo_league.club.people import anonymising
from papayoo_league.club.play import stored_sheets
from papayoo_league.errors import Conflict, Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.names import name_key, printable
from papayoo_league.storage import backup_files, results_table
from papayoo_league.storage.database import Database
from papayoo_league.storage.models import Anonymising, Club, StoredConflict
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import (
    anonymisings,
    applying,
    digests,
    excerpts,
    merging,
    shared_history,
    stored_conflicts,
    summaries,
    validation,
    versions,
)
from papayoo_league.sync.anonymisings import Known
from papayoo_league.sync.applying import Applier
from papayoo_league.sync.copies import Copy, Versions
from papayoo_league.sync.drafts import Offer
from papayoo_league.sync.excerpts import ClubFacts, Excerpt
from papayoo_league.sync.records import Kind
from papayoo_league.sync.stored_conflicts import OpenConflict
from papayoo_league.sync.summaries import Synced
from papayoo_league.sync.versions import Version

MAX_BYTES = 256 * 2**20
OUTDATED = "outdated_excerpt"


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


def sync(tx: Transaction, other: OtherCopy | Excerpt, *, dry_run: bool = False) -> Synced:
    """Merge the other copy into this one. In a `dry_run` the caller rolls the transaction back."""
    policy.check(tx.role, Action.SYNC, State.ANY)
    applier = Applier(ours := Copy(tx))
    theirs, is_first = _excerpt(ours, other)
    with validation.refusing(other.name):
        here, there = Known.of(tx), theirs.known(ours)
        twice = here.typed_twice(there) | there.typed_twice(here)
        news = anonymisings.learn(tx, there)
        offer = replace(_offer(ours, theirs, is_first=is_first), anonymised=twice)
        entries = shared_history.unseen(tx, theirs.entries) if theirs.rest else theirs.entries
        made_private = is_first or any(map(shared_history.made_private, entries))
    # What came as JSON has met no database yet, so its scores are checked once they are stored.
    with validation.refusing(other.name) if theirs.rest else nullcontext():
        draft, clashes = merging.work_out(ours, offer)
        # An import refers to its entry, and entries to players, whose ids are settled first.
        applying.keep_ids(draft)
        shared_history.add(ours, entries)
        stored = ours.by_kind(applier.take(draft, clashes))
        stored_sheets.check_sessions(tx, stored.get(Kind.SESSION, ()) if theirs.rest else ())
    for conflict in stored_conflicts.open_ones(tx):
        applier.offer_again(OpenConflict.of(conflict.details))
    with validation.refusing(other.name):
        for one in map(OpenConflict.of, theirs.conflicts):
            for version in filter(None, one.offer.versions.values()):
                validation.check(version)
            applier.offer_again(one)
    applier.finish()
    unknown_there = here.anonymisings.keys() - there.anonymisings.keys() if applier.changes else ()
    for uid, same in ({uid: uid for uid in (*news, *unknown_there)} | twice).items():
        anonymising.forget(tx, ours.id_of(Kind.PLAYER, uid), (), tx.get(Anonymising, same))
    if applier.changes or entries:
        anonymising.drop_names_of_deleted(tx)
    if made_private and theirs.club.private and not tx.club.private:
        tx.club.private = tx.worth_a_copy = True
        tx.note(_("The other copy is private, so this one now is too."))
    elif tx.club.private and not theirs.club.private:
        tx.note(_("This copy is private, but {other} is public.").format(other=other.name))
    done = summaries.of_applied(applier, other.name, len(entries))
    if applier.changes or entries:
        history.log(tx, "club_synced", None, {"file": other.name})
        # A linked laptop sends each round, and copies from before those would crowd out the others.
        if tx.location.path and not dry_run and not (theirs.rest and applier.only_added):
            # Nothing is committed yet, so this is the club as it was.
            done = replace(done, copy=printable(str(backup_files.copy_aside(tx, "sync"))))
    return done


def overrule(tx: Transaction, other: OtherCopy) -> Path:
    """Make this copy's version of each record later than any that the other holds.

    Nothing changes here. The next sync changes the other copy, and then any that syncs with it.
    Returns an automatic copy of what the other held.
    """
    theirs, _is_first = _excerpt(ours := Copy(tx), other)
    with other.database.writing() as source:
        with validation.refusing(other.name):
            offers = [_offer(ours, theirs, is_first=False)]
            offers += (OpenConflict.of(details).offer for details in theirs.conflicts)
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


def _excerpt(ours: Copy, other: OtherCopy | Excerpt) -> tuple[Excerpt, bool]:
    """Also says whether this club was blank, and has now become a copy of the other."""
    if isinstance(other, Excerpt):
        is_this_club = other.club.uid == ours.tx.club.uid
        if not is_this_club or other.rest != digests.of(ours.tx).rest(other.parts):
            raise Conflict(OUTDATED, _("The two copies changed while they were compared."))
        return other, False
    with other.database.reading() as source:
        is_first = _check_same_club(ours.tx, ClubFacts.of(source), other.name)
        with validation.refusing(other.name):
            return excerpts.beside(ours, source, other.name), is_first


def _offer(ours: Copy, theirs: Excerpt, *, is_first: bool) -> Offer:
    """Their version of each record whose stamps are not the same here."""
    stamps = theirs.all_stamps(ours)
    ours.reserve_ids(theirs.versions)
    uids = [uid for uid, own in ours.stamps.items() if stamps.get(uid) != own]
    found = {u: theirs.versions.get(u, Version(Kind(ours.places[u][0]))) for u in sorted(uids)}
    for version in filter(None, found.values()):
        validation.check(version)
    if is_first:
        club = theirs.versions[Kind.CLUB]
        found[Kind.CLUB] = versions.decided(ours[Kind.CLUB], club, dict.fromkeys(club.fields, club))
    return Offer(found, whole=True, source=theirs.name)


@dataclass(frozen=True)
class Identity:
    club: Annotated[str, "The same in every copy of one club"]
    blank: Annotated[bool, "It never held anything, and can become any club's copy"]
    revision: Annotated[str, "It changes with every write"]
    hands: Annotated[int, "Hands from phones that wait here for an organiser. They do not travel"]
    state: Annotated[str, "It changes only with what travels, and is the same in copies that agree"]


def identity_of(tx: Transaction) -> Identity:
    waiting = select(func.count(StoredConflict.id)).filter_by(kept=None)
    hands = tx.scalar(waiting.where(StoredConflict.kind != stored_conflicts.KIND)) or 0
    club = ClubFacts.of(tx)
    return Identity(club.uid, club.blank, str(tx.club.revision), hands, digests.of(tx).state)


def _check_same_club(tx: Transaction, theirs: ClubFacts, name: str) -> bool:
    """Returns True for a blank club, which now becomes a copy of the other."""
    ours = ClubFacts.of(tx)
    if ours.uid == theirs.uid:
        return False
    if ours.blank and not theirs.blank and name_key(ours.name) in ("", name_key(theirs.name)):
        tx.execute(update(Club).values(uid=theirs.uid))
        tx.note(_("This club was empty. It is now a copy of the other."))
        return True
    sentence = _("{file} is another club's, so it cannot be merged with this one.")
    called = _("It is called “{name}”.").format(name=printable(theirs.name))
    advice = _("To make a second copy of this club, restore its backup on the other computer.")
    if ours.blank != theirs.blank:
        advice = _("One of the two is empty. To make it a copy, give it the other's name first.")
    hints = [called, advice] if theirs.name else [advice]
    raise Conflict("other_club", sentence.format(file=name), hints=hints)
