"""Carrying anonymisings to another copy: a restored backup, a synced one, or an automatic one."""

import glob
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import select

from papayoo_league.club.people import anonymising
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.names import clean_name, fingerprint, printable
from papayoo_league.storage import backup_files
from papayoo_league.storage.auto_backups import AutoBackups
from papayoo_league.storage.database import Database
from papayoo_league.storage.files import discard_uploads
from papayoo_league.storage.models import Anonymising, HistoryEntry, PlayerName, Stamps
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import tracking, website_link
from papayoo_league.sync.records import Kind


@dataclass(frozen=True)
class Known:
    """What one copy knows: its anonymisings, and its players' ids and names. All are by uid."""

    anonymisings: dict[str, Anonymising]
    players: dict[str, int]
    names: Mapping[str, Collection[str]]
    club: Collection[str | None] = ()
    """Its uid, and its first history entry's, which a backup from before clubs had one shares."""

    @classmethod
    def of(cls, tx: Transaction) -> "Known":
        rows = tx.execute(select(Anonymising.__table__)).mappings()
        players = select(Stamps.uid, Stamps.row_id).filter_by(kind=Kind.PLAYER)
        first = tx.scalar(select(HistoryEntry.uid).order_by(HistoryEntry.id).limit(1))
        named = players.join(PlayerName, PlayerName.player_id == Stamps.row_id)
        names = defaultdict(list)
        for uid, name in tx.execute(named.with_only_columns(Stamps.uid, PlayerName.name)):
            names[uid].append(name)
        return cls(
            {row["uid"]: Anonymising(**row) for row in rows},
            dict(tx.execute(players).all()),
            names,
            {tx.club.uid, first} - {None},
        )

    def typed_twice(self, other: "Known") -> dict[str, str]:
        """The other copy's players who are new here, and have a name that was anonymised here.

        Each leads to the uid of that anonymising. Whoever was added there after it is someone else.
        """
        unseen = [one for uid, one in self.anonymisings.items() if uid not in other.anonymisings]
        theirs = {hashed: one.uid for one in unseen for hashed in one.fingerprints}
        new = [uid for uid in other.names if theirs and uid not in self.players]
        found = ((uid, theirs.get(fingerprint(name))) for uid in new for name in other.names[uid])
        return {player: uid for player, uid in found if uid}


def learn(tx: Transaction, other: Known) -> list[str]:
    """Store the other copy's anonymisings. Returns the uids of those that tell something new."""
    news = []
    for uid, theirs in other.anonymisings.items():
        ours = tx.get(Anonymising, uid)
        if ours is None or theirs.all_mentions > ours.all_mentions:
            news.append(uid)
        kept = ours or Anonymising(uid=uid, label=theirs.label, fingerprints=[])
        kept.label = clean_name(kept.label)
        kept.fingerprints = sorted({*kept.fingerprints, *theirs.fingerprints})
        kept.all_mentions = kept.all_mentions or theirs.all_mentions
        tx.add(kept)
    return news


def carry_over(tx: Transaction, club: Known, names: Mapping[str, Collection[str]]) -> int:
    """Anonymise in a backup whoever `club` has anonymised since. Returns how many that was.

    `names` are by uid. They also find the mentions of someone who was not a player yet.
    """
    backup = Known.of(tx)
    if set(backup.club).isdisjoint(club.club):
        return 0
    twice = club.typed_twice(backup)
    due = {uid: uid for uid in (*learn(tx, club), *names)} | twice
    for uid, same in due.items():
        earlier = tx.get_one(Anonymising, same)
        anonymising.forget(tx, backup.players.get(uid, 0), names.get(same, ()), earlier)
    return len(due.keys() & backup.players.keys())


def clear_own_files(database: Database, names: Mapping[str, Collection[str]]) -> list[str]:
    """Clear anonymised names from the automatic copies and uploads. Returns notes on the rest."""
    location = database.location
    discard_uploads(location)
    with database.reading() as tx:
        club, chosen = Known.of(tx), tx.club.backup_folder
    left = sorted(location.file.parent.glob(f"{glob.escape(location.file.name)}.damaged-*"))
    left += [Path(chosen)] if chosen and not Path(chosen).is_dir() else []
    # The folder that last took a copy may no longer be the chosen one.
    kept = (*AutoBackups(location, chosen).copies(), *AutoBackups.of_lost_club(location).copies())
    for path in sorted({copy.path for copy in kept}):
        try:
            with backup_files.editing(database, path) as copy, copy.writing() as tx:
                carry_over(tx, club, names)
                tracking.stamp_changes(tx)
        except (Refusal, OSError, sqlite3.Error):
            left.append(path)
    sentence = _(
        "{file} could not be cleared of the name. Delete it, or anonymise the player again "
        "once it can be read."
    )
    notes = [sentence.format(file=printable(str(path))) for path in left]
    if (link := website_link.read(location)) and link.paused:
        notes.append(_("Syncing is paused, so {url} still shows the name.").format(url=link.name))
    return notes
