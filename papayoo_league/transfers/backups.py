"""Writing a backup, putting one back, and recovering a club that is lost or damaged."""

import datetime as dt
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from sqlalchemy import func, select

from papayoo_league.club import history, settings
from papayoo_league.confirmations import Answers
from papayoo_league.errors import Refusal, Unavailable
from papayoo_league.i18n import _, day, listing, ngettext
from papayoo_league.rules.names import printable
from papayoo_league.storage import backup_files, bulk, failures, integrity, snapshots
from papayoo_league.storage.auto_backups import AutoBackups
from papayoo_league.storage.database import Database
from papayoo_league.storage.files import cannot_write, check_not_the_club, free_name, move_aside
from papayoo_league.storage.models import (
    Base,
    Club,
    HistoryEntry,
    Round,
    Session,
    Stamps,
)
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import website_link
from papayoo_league.transfers.kept_in_restore import keeping


@dataclass(frozen=True)
class Contents:
    """A summary of a club's database: its name, record counts and last change."""

    name: Annotated[str | None, "The club's name"]
    players: Annotated[int, "How many players"]
    sessions: Annotated[int, "How many sessions"]
    rounds: Annotated[int, "How many rounds"]
    last_change: Annotated[dt.datetime | None, "The latest entry in its history"]
    totals_only: int = 0
    """The sessions that have final totals in place of rounds."""

    def __str__(self) -> str:
        sessions = ngettext("{count} session", "{count} sessions", self.sessions)
        if self.totals_only:
            sessions = ngettext(
                "{count} session ({totals} with final totals only)",
                "{count} sessions ({totals} with final totals only)",
                self.sessions,
            )
        counted = [
            ngettext("{count} player", "{count} players", self.players).format(count=self.players),
            sessions.format(count=self.sessions, totals=self.totals_only),
            ngettext("{count} round", "{count} rounds", self.rounds).format(count=self.rounds),
        ]
        counts = listing(counted)
        if self.last_change is None:
            return counts
        return _("{counts}, last changed on {date} at {time}").format(
            counts=counts, date=day(self.last_change.date()), time=f"{self.last_change:%H:%M}"
        )


@dataclass(frozen=True)
class Backup:
    file: Annotated[str, "The backup's path"]
    contents: Annotated[Contents, "What it holds"]


@dataclass(frozen=True)
class Restored(Backup):
    """The outcome of a restore. `copy` is the path of a copy of the `discarded` club."""

    discarded: Annotated[Contents | None, "What the club held before"]
    copy: Annotated[str | None, "Where that was copied to first"]
    everywhere: Annotated[bool, "Whether the linked website was to be restored too"] = False


@dataclass(frozen=True)
class Checked:
    """A backup that is fit to restore."""

    file: Path
    database: Database


def write(database: Database, file: Path, answers: Answers | None = None) -> Backup:
    """Write everything to `file`, whole or not at all, while others go on using the club."""
    with database.reading():
        pass  # A missing club is refused, and an older one migrated, before any file is touched.
    _check_destination(database, file, answers or Answers())
    with backup_files.writing(database, file.resolve()) as copy, copy.reading() as tx:
        contents = _contents(tx)
    # The backup is no less good for a club that is read-only, or on a full disk.
    with suppress(Unavailable), database.writing() as tx:
        tx.club.last_backup_at = tx.now
    return Backup(printable(str(file)), contents)


@contextmanager
def checking(database: Database, file: Path, name: str | None = None) -> Iterator[Checked]:
    """Refuse a file that is not a sound backup, before the club is touched."""
    with backup_files.opened(database, file, name) as backup:
        yield Checked(Path(name or file), backup)


def restore(tx: Transaction, backup: Checked) -> Restored:
    """Replace all of the club's records with the backup's."""
    discarded, copy, everywhere = None, None, False
    with backup.database.reading() as source:
        contents = _contents(source)
        if _holds_anything(tx):
            discarded = _contents(tx)
            everywhere = _confirm_discarding(tx, source, discarded, contents)
            copy = printable(str(backup_files.copy_aside(tx, "restore")))
        with (
            nullcontext(tx) if discarded else _last_known(tx, backup) as former,
            keeping(tx, former),
        ):
            if not discarded and _changes_lost(former, source):
                # The restore renews the newest copy, which is all that is left of those changes.
                kept = backup_files.copy_aside(tx, "restore", former)
                sentence = _(
                    "The newest automatic copy is later than this backup: {contents}. "
                    "It is kept as {file}."
                )
                tx.note(sentence.format(contents=_contents(former), file=printable(str(kept))))
            bulk.copy_all(source.connection(), tx.connection())
    state = {"file": printable(backup.file.name), "sessions": contents.sessions}
    history.log(tx, "club_restored", None, state)
    website_link.set_paused(tx.location, True)
    tx.worth_a_copy = True
    return Restored(printable(str(backup.file)), contents, discarded, copy, everywhere)


@contextmanager
def _last_known(tx: Transaction, backup: Checked) -> Iterator[Transaction]:
    """For a club that was lost: its newest automatic copy that can be read, or else the backup."""
    with closing(Database(tx.location)) as club, ExitStack() as stack:
        known = backup.database
        for copy in AutoBackups.of_lost_club(tx.location).copies():
            with suppress(Refusal):
                known = stack.enter_context(backup_files.opened(club, copy.path))
                break
        yield stack.enter_context(known.reading())


def copy_to_go_back_to(database: Database, answers: Answers) -> Path | None:
    """Before a club is created where one was lost: the copy to restore instead, if any."""
    copies = AutoBackups.of_lost_club(database.location).copies()
    if not copies:
        return None
    choices = {
        "restore": _("Restore the newest copy, {file}, and go on").format(file=copies[0].path),
        "new": _("Start a new club, and set the copies aside"),
    }
    sentence = _("There is no club at {place}, but there are automatic copies of one.")
    hints = [_("If you have a later backup, restore that instead.")]
    answer = answers.choose(
        "lost_club", sentence.format(place=database.location), choices, hints=hints
    )
    return copies[0].path if answer == "restore" else None


def start_afresh(database: Database) -> list[str]:
    """Keep a new club away from a lost one's copies and website. Returns the notes on it."""
    lost = AutoBackups.of_lost_club(database.location)
    if not lost.copies():
        return []
    with _explained(database):
        website_link.remove(database.location)
        aside = lost.set_aside(database.clock().date())
    return [_("The earlier club's copies are now in {folder}.").format(folder=aside)]


def is_damaged(database: Database) -> bool:
    """Whether the club's own file is there, and cannot be read through."""
    path = database.location.path
    with _explained(database):
        return path is not None and path.is_file() and not _is_sound(database, path)


def set_aside_if_damaged(database: Database, answers: Answers) -> Path | None:
    """Make way for a restore when the club's own file cannot be read. Returns its new path."""
    path = database.location.path
    if path is None or not is_damaged(database):
        return None
    with _explained(database):
        aside = free_name(path, f"damaged-{database.clock():%Y-%m-%d}")
        sentence = _("{place} is damaged, or is not a club. It would be renamed {aside}.")
        answers.confirm("damaged", sentence.format(place=path, aside=aside.name))
        database.close()
        with suppress(FileNotFoundError):
            Path(f"{path}-journal").replace(f"{aside}-journal")
        move_aside(path, aside)
    return aside


@contextmanager
def _explained(database: Database) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise failures.file_failure(error, database.location) from error
    except sqlite3.Error as error:
        code = "database_busy" if "BUSY" in error.sqlite_errorname else "database_unwritable"
        raise failures.failure(code, database.location) from error


def _is_sound(database: Database, path: Path) -> bool:
    """Whether the database is undamaged. Another program's, or a newer release's, is refused."""
    if not snapshots.is_sound(path, thorough=True):
        return False
    try:
        if database.exists():
            with database.reading() as tx:
                integrity.read_through(tx)
    except Unavailable as refusal:
        if refusal.code == "database_damaged":
            return False
        raise
    return True


def _contents(tx: Transaction) -> Contents:
    club = settings.show(tx)
    latest = tx.scalar(select(HistoryEntry.at).order_by(HistoryEntry.id.desc()).limit(1))
    last_change = latest and tx.local(latest)
    only_totals = Session.lines.any() & ~Session.lines.any(Round.totals_of.is_(None))
    totals_only = tx.scalar(select(func.count(Session.id)).where(only_totals)) or 0
    return Contents(club.name, club.players, club.sessions, club.rounds, last_change, totals_only)


def _holds_anything(tx: Transaction) -> bool:
    always = (Club.__table__, Stamps.__table__)
    tables = (table for table in Base.metadata.sorted_tables if table not in always)
    return any(tx.scalar(select(select(table).exists())) for table in tables)


def _changes_lost(club: Transaction, backup: Transaction) -> int:
    ours, theirs = (set(one.scalars(select(HistoryEntry.uid))) for one in (club, backup))
    return len(ours - theirs)


def _confirm_discarding(
    tx: Transaction, source: Transaction, club: Contents, backup: Contents
) -> bool:
    """Returns whether the linked website is to be restored too."""
    lost = _changes_lost(tx, source)
    hints = [
        _("The club now holds {contents}.").format(contents=club),
        _("The backup holds {contents}.").format(contents=backup),
    ]
    if lost:
        sentence = ngettext(
            "{count} change in the club's history is not in the backup.",
            "{count} changes in the club's history are not in the backup.",
            lost,
        )
        hints.append(sentence.format(count=lost))
    if lost and _changes_lost(source, tx) and tx.club.uid == source.club.uid:
        hints.append(_("It has changes of its own too. A sync would keep both sides'."))
    link = website_link.read(tx.location) if tx.club.uid == source.club.uid else None
    synced = select(HistoryEntry.id).filter_by(action="club_synced").limit(1)
    if lost and not link and tx.scalar(synced):
        hints.append(_("Whatever another copy still has comes back at the next sync."))
    if club.name and backup.name and club.name != backup.name:
        sentence = _("The backup is of “{backup}”, and this club is “{club}”.")
        hints.append(sentence.format(backup=backup.name, club=club.name))
    detail = _("Restoring discards everything in {place}.").format(place=tx.location)
    facts = {"players": club.players, "sessions": club.sessions, "rounds": club.rounds}
    if not link:
        tx.answers.confirm("restore", detail, hints=hints, changes=lost, **facts)
        return False
    hints.append(
        _("Restoring {url} too also discards what was done only there.").format(url=link.name)
    )
    choices = {
        "here": _("Restore here, and sync nothing until I have looked"),
        "everywhere": _("Restore here and on {url}").format(url=link.name),
    }
    return (
        tx.answers.choose("restore", detail, choices, hints=hints, changes=lost, **facts) != "here"
    )


def _check_destination(database: Database, file: Path, answers: Answers) -> None:
    """This club's earlier backup is replaced unasked, for scheduled runs. Nothing else is."""
    check_not_the_club(file, database.location.path)
    try:
        if file.exists() and not file.is_file():
            sentence = _("{file} is a folder or a device. Name a file to write.")
            raise Refusal("unwritable_file", sentence.format(file=file))
        if file.exists() and file.stat().st_size and not _is_our_backup(database, file):
            sentence = _("{file} exists, and is not a backup of this club. It would be replaced.")
            answers.confirm("overwrite", sentence.format(file=file))
    except OSError as error:
        raise cannot_write(file, error) from error


def _is_our_backup(database: Database, file: Path) -> bool:
    with suppress(sqlite3.Error), database.reading() as tx, snapshots.connect(file, "ro") as backup:
        backup.row_factory = sqlite3.Row
        club = dict(backup.execute("SELECT * FROM club").fetchone() or {})
        began = backup.execute("SELECT at FROM history ORDER BY id").fetchone()
        # Before clubs had a uid, the moment at which their history began tells them apart.
        ours = select(HistoryEntry.at).order_by(HistoryEntry.id).limit(1)
        is_as_old = began and dt.datetime.fromisoformat(f"{began[0]}Z") == tx.scalar(ours)
        return snapshots.is_sealed(file) and bool(
            club["uid"] == tx.club.uid if "uid" in club else is_as_old
        )
    return False
