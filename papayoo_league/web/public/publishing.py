"""The public pages as a static site, with relative links, for a host that runs no Python."""

import datetime as dt
import json
import posixpath
import re
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from papayoo_league import progress
from papayoo_league.club.competitions import curtain, leagues
from papayoo_league.club.people import players
from papayoo_league.club.results import archives
from papayoo_league.confirmations import Answers
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, ngettext
from papayoo_league.rules.names import fingerprint
from papayoo_league.storage import backup_files
from papayoo_league.storage.database import Database
from papayoo_league.storage.files import cannot_write, scratch_folder
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web.public import downloads, feed, pages
from papayoo_league.web.rendering import Frame, Page, assets, render

_ASSETS = ("site.css", "results.css", "bracket.css", "embed.css", "icon.svg")
_TOPS = (3, 5, 10)

MANIFEST = ".papayoo-files.json"
_CLUB = "club:"
_OWN_NAME = re.compile(r"([a-z0-9]+/)*[a-z0-9-]+\.(html|json|csv|table\.csv|css|svg|atom)")


@dataclass(frozen=True)
class Filled:
    files: int
    removed: int


def publish(
    database: Database,
    folder: Path,
    answers: Answers,
    since: dt.date | None = None,
    url: str | None = None,
) -> Filled:
    """Score sheets go back to the month of `since`, or else cover the latest twelve months.

    Standings, ratings and players' pages always cover everything. `url` is where the site will be.
    """
    if url and not re.fullmatch(r"https?://[^\s/?#]+(/[^\s?#]*)?", url):
        raise Refusal("invalid_url", _("Give an address that starts with http:// or https://."))
    with database.reading() as tx:
        if tx.club.private:
            doubt = _("This club is private, and anyone can read a published site.")
            answers.confirm("private", doubt, button=_("Make the site all the same"))
    # From a copy: on SQLite, tables would have to wait for so long a reading to end.
    with (
        scratch_folder() as scratch,
        backup_files.writing(database, scratch / "club.db") as copy,
        copy.reading() as tx,
    ):
        return fill_folder(folder, _files(tx, since, url), answers, fingerprint(tx.club.uid))


def _files(tx: Transaction, since: dt.date | None, url: str | None) -> Iterator[tuple[str, bytes]]:
    curtain.apply(tx)
    builders = dict(_pages(tx, since))
    published, club = tx.now.astimezone(tx.zone), tx.club.name
    unlisted, written = not tx.club.findable, set()

    def absolute(path: str) -> str | None:
        return f"{url.rstrip('/')}/{_link(builders, '', path)}" if url else None

    for path, build in progress.counting(_("Writing pages"), builders.items(), len(builders)):
        page = build(tx)
        link = partial(_link, builders, path)
        frame = Frame(
            link,
            club,
            published=published,
            unlisted=unlisted,
            absolute=absolute,
            notes=curtain.notice(tx),
        )
        yield _file_of(path), render(page, frame).encode()
        if page.data and page.data.path not in written:
            written.add(page.data.path)
            for kind in downloads.kinds(page.data):
                yield f"{page.data.path}.{kind}", downloads.encoded(page.data, kind)
    yield feed.PATH, feed.atom(tx, absolute if url else partial(_link, builders, ""))
    for name in _ASSETS:
        yield f"static/{name}", assets()[name]


def _pages(
    tx: Transaction, since: dt.date | None
) -> Iterator[tuple[str, Callable[[Transaction], Page]]]:
    months = archives.months(tx)
    if since is None:
        played = [month.first for month in months if month.first <= tx.tonight] or [tx.tonight]
        since = played[0] - dt.timedelta(weeks=46)
    first = since.replace(day=1)
    ids = {
        "leagues": [one.id for one in leagues.search(tx)],
        "tournaments": [one.id for one in archives.events(tx)],
        "players": [one.id for one in players.search(tx)],
        "sessions": archives.session_ids(tx, first),
    }
    for rule, build in (pages.PUBLIC | pages.EMBEDDED).items():
        if "<" not in rule:
            yield rule, build
        elif "<int:id>" in rule:
            for one in ids[rule.removeprefix("embed/").partition("/")[0]]:
                yield rule.replace("<int:id>", str(one)), partial(build, id=one)
    for top in _TOPS:
        yield f"embed/top/{top}", partial(pages.EMBEDDED["embed"], top=top)
    # A link that was sent round keeps working, though an old night loses its tables.
    for date in archives.nights(tx):
        yield f"nights/{date}", partial(pages.night, date=date, brief=date < first)
    for month in months:
        year, number = month.first.year, month.first.month
        for part, path in enumerate(pages.month_paths(month) if month.first >= first else (), 1):
            yield path, partial(pages.month, year=year, number=number, part=part)


def _file_of(path: str) -> str:
    return f"{path or 'index'}.html"


def _link(published: Collection[str], source: str, path: str) -> str | None:
    up = "../" * source.count("/")
    if posixpath.splitext(path)[1]:
        return up + path
    return up + _file_of(path) if path in published else None


def fill_folder(
    folder: Path, files: Iterable[tuple[str, bytes]], answers: Answers, club: str = ""
) -> Filled:
    """Write the files, and remove those of the last time that are no longer among them.

    Nothing is touched until every file is ready, and then each is replaced whole.
    """
    try:
        with tempfile.TemporaryDirectory() as scratch:
            drafts = {name: _draft(Path(scratch), name, data) for name, data in files}
            own, mark = _listed(folder, club), {f"{_CLUB}{club}"}
            _confirm_replacing(folder, drafts.keys() - own, answers)
            folder.mkdir(exist_ok=True)
            # Listed first, so that a run that is cut short leaves nothing unaccounted for.
            _list(folder, Path(scratch), own | drafts.keys() | mark)
            for name, draft in drafts.items():
                _place(draft, folder / name)
            obsolete = own - drafts.keys()
            for name in obsolete:
                _remove(folder, name)
            _list(folder, Path(scratch), drafts.keys() | mark)
    except OSError as error:
        raise cannot_write(folder, error) from None
    return Filled(len(drafts), len(obsolete))


def _draft(scratch: Path, name: str, data: bytes) -> Path:
    draft = scratch / name.replace("/", "_")
    draft.write_bytes(data)
    return draft


def _place(draft: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    part = target.with_name(f".{target.name}.part")
    try:
        shutil.copyfile(draft, part)
        part.replace(target)
    finally:
        part.unlink(missing_ok=True)


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink(missing_ok=True)
    with suppress(OSError):  # It stops at the first folder that is not empty.
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def _listed(folder: Path, club: str) -> set[str]:
    """The files of the last publishing; none if their list is damaged, or is another club's."""
    try:
        names = json.loads((folder / MANIFEST).read_bytes())
        if any(str(name).startswith(_CLUB) and name != f"{_CLUB}{club}" for name in names):
            return set()
        return {name for name in names if _OWN_NAME.fullmatch(name)}
    except (FileNotFoundError, ValueError, TypeError):
        return set()


def _list(folder: Path, scratch: Path, names: Iterable[str]) -> None:
    _place(_draft(scratch, MANIFEST, json.dumps(sorted(names)).encode()), folder / MANIFEST)


def _confirm_replacing(folder: Path, names: Iterable[str], answers: Answers) -> None:
    if foreign := sorted(name for name in names if (folder / name).exists()):
        answers.confirm(
            "overwrite",
            ngettext(
                "{count} file in {folder} was not published from here, and would be replaced.",
                "{count} files in {folder} were not published from here, and would be replaced.",
                len(foreign),
            ).format(count=len(foreign), folder=folder),
            files=foreign[:20],
            hints=[*foreign[:5], _("A folder of its own keeps the site apart from other pages.")],
        )
