"""Writing a backup, and putting one back. Whoever was shut out since the backup stays out."""

import datetime as dt
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from sqlalchemy import delete, func, select, update

from papayoo_league.club import history, settings
from papayoo_league.club.play import table_links
from papayoo_league.confirmations import Answers
from papayoo_league.errors import Refusal, Unavailable
from papayoo_league.i18n import _, day, listing, ngettext
from papayoo_league.rules.names import printable
from papayoo_league.storage import backup_files, bulk, failures, integrity, snapshots
from papayoo_league.storage.auto_backups import AutoBackups
from papayoo_league.storage.database import Database
from papayoo_league.storage.files import cannot_write, check_not_the_club, move_aside
from papayoo_league.storage.models import (
    Base,
    Club,
    Curtain,
    HistoryEntry,
    Round,
    Session,
    SignIn,
    Stamps,
    TableKey,
    Token,
)
from papayoo_league.storage.transaction import Transaction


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
    discarded = copy = None
    with backup.database.reading() as source:
        contents = _contents(source)
        if _holds_anything(tx):
            discarded = _contents(tx)
            _confirm_discarding(tx, source, discarded, contents)
            if path := tx.location.path:
                copy = AutoBackups(path, tx.club.backup_folder, tx.note).before("restore", tx.now)
        with _keeping_access(tx):
            bulk.copy_all(source.connection(), tx.connection())
    state = {"file": printable(backup.file.name), "sessions": contents.sessions}
    history.log(tx, "club_restored", None, state)
    file = printable(str(backup.file))
    return Restored(file, contents, discarded, printable(str(copy)) if copy else None)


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
        aside = _free_name(path, f"damaged-{database.clock():%Y-%m-%d}")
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


def _free_name(path: Path, ending: str) -> Path:
    aside, number = path.with_name(f"{path.name}.{ending}"), 1
    while aside.exists():
        number += 1
        aside = path.with_name(f"{path.name}.{ending}-{number}")
    return aside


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


def _confirm_discarding(
    tx: Transaction, source: Transaction, club: Contents, backup: Contents
) -> None:
    ours, theirs = (set(one.scalars(select(HistoryEntry.uid))) for one in (tx, source))
    lost = len(ours - theirs)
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
    if lost and theirs - ours and tx.club.uid == source.club.uid:
        hints.append(_("It has changes of its own too. A sync would keep both sides'."))
    if lost and tx.scalar(select(HistoryEntry.id).filter_by(action="club_synced").limit(1)):
        hints.append(_("Whatever another copy still has comes back at the next sync."))
    if club.name and backup.name and club.name != backup.name:
        sentence = _("The backup is of “{backup}”, and this club is “{club}”.")
        hints.append(sentence.format(backup=backup.name, club=club.name))
    if tx.location.url:
        hints.append(_("PostgreSQL is not copied aside automatically. Back it up first."))
    tx.answers.confirm(
        "restore",
        _("Restoring discards everything in {place}.").format(place=tx.location),
        hints=hints,
        players=club.players,
        sessions=club.sessions,
        rounds=club.rounds,
        changes=lost,
    )


def _check_destination(database: Database, file: Path, answers: Answers) -> None:
    """Check the backup's path. An earlier backup is replaced unasked, for scheduled runs."""
    check_not_the_club(file, database.location.path)
    try:
        if file.exists() and not file.is_file():
            sentence = _("{file} is a folder or a device. Name a file to write.")
            raise Refusal("unwritable_file", sentence.format(file=file))
        if file.exists() and file.stat().st_size and not snapshots.is_sealed(file):
            sentence = _("{file} exists and is not a backup. It would be replaced.")
            answers.confirm("overwrite", sentence.format(file=file))
    except OSError as error:
        raise cannot_write(file, error) from error


@contextmanager
def _keeping_access(tx: Transaction) -> Iterator[None]:
    """Replace the club's records within the block. The stricter of the two states then holds."""
    with _privacy(tx), _revocations(tx), _sign_outs(tx), _table_links(tx):
        yield
        tx.expire_all()


@contextmanager
def _privacy(tx: Transaction) -> Iterator[None]:
    private = tx.club.private
    hidden = tx.scalar(select(Curtain.night).filter_by(night=tx.tonight))
    yield
    if private and not tx.club.private:
        tx.club.private = True
        tx.note(_("The club stays private, though it was public in the backup."))
    if hidden:
        tx.merge(Curtain(night=hidden))


@contextmanager
def _revocations(tx: Transaction) -> Iterator[None]:
    revoked = select(Token.digest, Token.revoked_at).where(Token.revoked_at.is_not(None))
    revocations = tx.execute(revoked).all()
    yield
    for digest, moment in revocations:
        tx.execute(
            update(Token).filter_by(digest=digest, revoked_at=None).values(revoked_at=moment)
        )


@contextmanager
def _sign_outs(tx: Transaction) -> Iterator[None]:
    """A sign-in that the club no longer has, for a token that it does have, was ended."""
    tokens = set(tx.scalars(select(Token.digest)))
    signed_in = set(tx.scalars(select(SignIn.digest)))
    yield
    for digest, token in tx.execute(select(SignIn.digest, Token.digest).join(Token)).all():
        if token in tokens and digest not in signed_in:
            tx.execute(delete(SignIn).filter_by(digest=digest))


@contextmanager
def _table_links(tx: Transaction) -> Iterator[None]:
    """Each table keeps its latest link."""
    # In another club's backup, or another copy's, the same id is another session.
    keyed = select(TableKey.__table__, Session.started_at).join(Session)
    current, renewals = tx.execute(keyed).all(), _renewals(tx)
    yield
    started = select(Session.id, Session.started_at).where(Session.started_at.is_not(None))
    restored = dict(tx.execute(started).all())
    keys = {key.session_id: key for key in tx.scalars(select(TableKey))}
    for session_id, key in keys.items():
        # Its successor may have gone with its session since, so it gets one of its own.
        if key.issued_at < renewals.get(session_id, key.issued_at):
            key.secret, key.issued_at = table_links.new_secret(session_id), renewals[session_id]
    for session_id, secret, issued_at, started_at in current:
        newer = session_id not in keys or issued_at >= keys[session_id].issued_at
        if newer and session_id in restored and restored[session_id] == started_at:
            tx.merge(TableKey(session_id=session_id, secret=secret, issued_at=issued_at))


def _renewals(tx: Transaction) -> dict[int | None, dt.datetime]:
    """When each session's link was last replaced."""
    renewed = select(HistoryEntry.session_id, HistoryEntry.at).filter_by(action="link_renewed")
    return dict(tx.execute(renewed.order_by(HistoryEntry.id)).all())
