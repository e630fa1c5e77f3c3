"""A backup that a browser has chosen to restore: receiving it, checking it, and the outcome."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from papayoo_league.errors import Refusal
from papayoo_league.http import upload_passes
from papayoo_league.http.refusals import TooLarge
from papayoo_league.i18n import _
from papayoo_league.rules.names import printable
from papayoo_league.storage.database import Database
from papayoo_league.storage.transaction import Transaction
from papayoo_league.transfers import backups
from papayoo_league.transfers.backups import Checked, Restored
from papayoo_league.web import forms, uploads


@dataclass(frozen=True)
class Source:
    """A file at `path` that the user knows as `name`. `key` is an upload's."""

    path: Path
    name: str
    key: str = ""


def allow() -> None:
    """Read the request's body, which may hold a backup. Admit its sender first."""
    uploads.allow(
        upload_passes.LARGEST_FILE,
        lambda: TooLarge("too_large", _("This file is too large to be a backup.")),
    )


def received() -> Source:
    """The file that came with this request, or with the one that led to a question."""
    if key := forms.text("upload"):
        name = forms.text("file_name")
    else:
        file = uploads.sent()
        key, name = uploads.stage(file), file.filename or ""
    return Source(uploads.staged(key), printable(PureWindowsPath(name).name[-80:]), key)


@contextmanager
def checking(database: Database, source: Source) -> Iterator[Checked]:
    """Like `backups.checking`, and an upload that is refused is not kept."""
    try:
        with backups.checking(database, source.path, source.name) as checked:
            yield checked
    except Refusal:
        uploads.discard(source.key)
        raise


def tell(tx: Transaction, done: Restored) -> None:
    tx.note(_("The backup is restored: {contents}.").format(contents=done.contents))
    if done.copy:
        tx.note(_("The club as it was is among the automatic copies."))
