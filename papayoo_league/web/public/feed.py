"""Results as news: a few lines of plain text, and the Atom feed of nights and tournaments."""

import datetime as dt
import re
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from xml.etree.ElementTree import Element, SubElement, tostring

from papayoo_league.club.results import archives, standings, updates
from papayoo_league.club.results.standings import Scope, Standings
from papayoo_league.i18n import _, language, listing, ngettext
from papayoo_league.presentation import phrases
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web.rendering import Frame, Page, render

PATH = "feed.atom"
MEDIA_TYPE = "application/atom+xml"
MOST_ENTRIES = 50

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

LAST_RANK = 5
"""Whoever shares it is listed too."""


@dataclass(frozen=True)
class _Entry:
    path: str
    title: str
    table: Standings
    published: dt.datetime
    updated: dt.datetime


def atom(tx: Transaction, link: Callable[[str], str | None]) -> bytes:
    club, mark = tx.club.name or "Papayoo", updates.club_mark(tx)
    entries = list(islice(_entries(tx), MOST_ENTRIES))

    def describe(parent: Element, path: str, title: str, updated: dt.datetime) -> None:
        # Not its address: readers would announce everything again if the site moved.
        _add(parent, "id", uuid.uuid5(uuid.NAMESPACE_URL, f"papayoo:{mark}/{path}").urn)
        _add(parent, "title", title)
        _add(parent, "updated", updated.isoformat(timespec="seconds"))
        SubElement(parent, "link", rel="alternate", type="text/html", href=link(path) or "")

    feed = Element("feed", {"xmlns": "http://www.w3.org/2005/Atom", "xml:lang": language()})
    describe(feed, "", club, max((e.updated for e in entries), default=_start(tx, tx.tonight)))
    SubElement(feed, "link", rel="self", type=MEDIA_TYPE, href=link(PATH) or "")
    _add(SubElement(feed, "author"), "name", club)
    for entry in entries:
        item = SubElement(feed, "entry")
        describe(item, entry.path, entry.title, entry.updated)
        _add(item, "published", entry.published.isoformat(timespec="seconds"))
        _add(item, "summary", headline(entry.table))
        facts = {"headline": headline(entry.table), "leaders": leaders(entry.table)}
        body = render(Page("public/feed_entry.html", entry.title, facts), Frame(link))
        _add(item, "content", body).set("type", "html")
    document: bytes = tostring(feed, "utf-8", xml_declaration=True)
    return document


def _add(parent: Element, tag: str, text: str) -> Element:
    element = SubElement(parent, tag)
    element.text = _NOT_XML.sub("\ufffd", text)
    return element


def _start(tx: Transaction, date: dt.date) -> dt.datetime:
    """Noon, so that a reader in another time zone shows the same date."""
    return dt.datetime.combine(date, dt.time(12), tx.zone)


def _entries(tx: Transaction) -> Iterator[_Entry]:
    """One for each night and each tournament, the latest first.

    A bot announces an entry once, so it waits until it is decided.
    """
    last_days, finished = archives.last_days(tx), updates.finished_at(tx)
    renamed = updates.renamed_at(tx)
    subjects = [(date, 0) for date in archives.nights(tx)]
    subjects += [(date, event) for event, date in last_days.items()]
    shown = [one for one in subjects if one[0] < (tx.hidden_since or dt.date.max)]
    subjects = sorted(shown, reverse=True)[: 2 * MOST_ENTRIES]
    changed = updates.nights_changed_at(tx, {date for date, _event in subjects})
    for date, event in subjects:
        scope = Scope(tournament=event) if event else archives.club_games(date)
        table, ended = standings.show(tx, scope), finished.get(event)
        if not (table.lines and archives.is_decided(tx, scope, table)):
            continue
        moments = [changed.get(date), ended, *(renamed.get(one.player_id) for one in table.lines)]
        updated = max(filter(None, moments), default=_start(tx, date))
        yield _Entry(
            f"tournaments/{event}" if event else f"nights/{date}",
            table.title,
            table,
            min(_start(tx, date), updated),
            updated,
        )


def headline(table: Standings) -> str:
    count = len(table.lines)
    came = ngettext("{count} player.", "{count} players.", count).format(count=count)
    if not (first := [line.name for line in table.lines if line.rank == 1]):
        return came
    return came + " " + _("First place: {names}.").format(names=listing(first))


def leaders(table: Standings) -> Iterator[str]:
    # A knockout orders the top whatever their scores, which would then only puzzle.
    by_final = any(line.stage is not None for line in table.lines)
    for line in table.lines:
        if line.rank and line.rank <= LAST_RANK:
            score = "" if by_final else f" ({phrases.score(line, table.scoring)})"
            yield f"{line.rank}. {line.name}{score}"


def in_a_few_lines(table: Standings) -> str:
    return "\n".join([headline(table), *leaders(table)])
