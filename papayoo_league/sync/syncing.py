"""Bringing in what was done on another copy of the club."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from papayoo_league.club import history
from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import Action, State
from papayoo_league.club.play import stored_sheets
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.names import printable
from papayoo_league.storage import backup_files
from papayoo_league.storage.auto_backups import AutoBackups
from papayoo_league.storage.database import Database
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import (
    arrivals,
    held,
    identities,
    merging,
    past,
    storing,
    summaries,
    versions,
)
from papayoo_league.sync.copies import Copy
from papayoo_league.sync.drafts import Offer
from papayoo_league.sync.held import Held
from papayoo_league.sync.intake import Intake
from papayoo_league.sync.records import Kind
from papayoo_league.sync.summaries import Synced
from papayoo_league.sync.versions import Version

MAX_BYTES = 256 * 2**20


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
    intake = Intake(ours := Copy(tx))
    with other.database.reading() as source:
        is_first = identities.check_same_club(tx, source, other.name)
        with arrivals.refusing(other.name):
            theirs = Copy(source)
            ours.hear_of(theirs)
            offer = _offer(ours, theirs, other.name, is_first=is_first)
            entries = past.unseen(ours, theirs)
            theirs_held = [Held.of(conflict) for conflict in held.open_ones(source)]
    draft, clashes = merging.work_out(ours, offer)
    # An import refers to its entry, and entries to players, whose ids are settled first.
    storing.keep_ids(draft)
    past.add(ours, entries)
    intake.take(draft, clashes)
    for conflict in held.open_ones(tx):
        intake.offer_again(Held.of(conflict))
    with arrivals.refusing(other.name):
        for one in theirs_held:
            for version in filter(None, one.offer.versions.values()):
                arrivals.check(version)
            intake.offer_again(one)
    intake.finish()
    done = summaries.of_intake(intake, other.name, len(entries))
    if intake.changes or entries:
        history.log(tx, "club_synced", None, {"file": other.name})
        if tx.location.path and not dry_run:
            # Nothing is committed yet, so this is the club as it was.
            copy = AutoBackups(tx.location.path, tx.club.backup_folder, tx.note)
            done = replace(done, copy=printable(str(copy.before("sync", tx.now))))
    return done


def _offer(ours: Copy, theirs: Copy, name: str, *, is_first: bool) -> Offer:
    """Their version of each thing whose stamps are not the same here."""
    uids = [uid for uid, stamps in ours.stamps.items() if theirs.stamps.get(uid) != stamps]
    there = [uid for uid in uids if uid in theirs.places]
    stored_sheets.check_sessions(theirs.tx, theirs.by_kind(there).get(Kind.SESSION, ()))
    theirs.load(there)
    found = {
        uid: theirs[uid] if uid in theirs.places else Version(Kind(ours.places[uid][0]))
        for uid in sorted(uids)
    }
    for version in filter(None, found.values()):
        arrivals.check(version)
    if is_first:
        club = theirs[Kind.CLUB]
        found[Kind.CLUB] = versions.decided(ours[Kind.CLUB], club, dict.fromkeys(club.parts, club))
    return Offer(found, whole=True, source=name)
