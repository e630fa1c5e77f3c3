"""The public pages as a static site, with relative links, for a host that runs no Python."""

import datetime as dt
import re
from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path

from papayoo_league import __version__, progress
from papayoo_league.club.competitions import curtain, leagues
from papayoo_league.club.people import players
from papayoo_league.club.results import archives
from papayoo_league.confirmations import Answers
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, language
from papayoo_league.rules.names import fingerprint
from papayoo_league.storage.database import Database
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web.public import downloads, feed, page_digests, pages
from papayoo_league.web.public.site_folder import Filled, SiteFolder
from papayoo_league.web.rendering import Frame, Page, assets, render

_ASSETS = ("site.css", "results.css", "bracket.css", "embed.css", "icon.svg")
_TOPS = (3, 5, 10)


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
    with database.reading_at_length() as tx:
        site = SiteFolder(folder, fingerprint(tx.club.uid))
        return site.fill(_files(tx, site, since, url), answers)


def _files(
    tx: Transaction, site: SiteFolder, since: dt.date | None, url: str | None
) -> Iterator[tuple[str, bytes]]:
    curtain.apply(tx)
    first = _first_month(tx, since)
    builders = dict(_pages(tx, first))
    published, club = tx.now.astimezone(tx.zone), tx.club.name
    unlisted, written = not tx.club.findable, set()
    around = __version__, language(), url, club, unlisted, tx.club.timezone, tx.hidden_since
    digests = page_digests.by_path(tx, first, around)
    due = [path for path in builders if not (path in digests and site.keeps(path, digests[path]))]

    def absolute(path: str) -> str | None:
        return f"{url.rstrip('/')}/{_link(builders, '', path)}" if url else None

    for path in progress.counting(_("Writing pages"), due, len(due)):
        page = builders[path](tx)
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


def _first_month(tx: Transaction, since: dt.date | None) -> dt.date:
    played = [one.first for one in archives.months(tx) if one.first <= tx.tonight] or [tx.tonight]
    return (since or played[0] - dt.timedelta(weeks=46)).replace(day=1)


def _pages(tx: Transaction, first: dt.date) -> Iterator[tuple[str, Callable[[Transaction], Page]]]:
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
    for month in archives.months(tx):
        year, number = month.first.year, month.first.month
        for part, path in enumerate(pages.month_paths(month) if month.first >= first else (), 1):
            yield path, partial(pages.month, year=year, number=number, part=part)


def _file_of(path: str) -> str:
    return f"{path or 'index'}.html"


def _link(published: Collection[str], source: str, path: str) -> str | None:
    up = "../" * source.count("/")
    if "." in path:
        return up + path
    return up + _file_of(path) if path in published else None
