"""A seating's sheets as one HTML file to print: a find-your-table list, and a sheet a table."""

from collections.abc import Iterable, Mapping

from jinja2 import Environment, PackageLoader, StrictUndefined

from papayoo_league import i18n
from papayoo_league.club.competitions.rooms import Printout
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.club.play.table_links import TableLink
from papayoo_league.presentation import phrases
from papayoo_league.presentation.printing.addresses import qr_image
from papayoo_league.rules.limits import ROUND_POINTS, USUAL_ROUNDS

# A session played to a threshold has no set length, so its sheet gets this many lines.
OPEN_ENDED_LINES = 12
SCRIPT = 'document.querySelector("button").addEventListener("click", () => print());'

_templates = Environment(
    loader=PackageLoader(__name__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)


def to_html(
    printout: Printout,
    codes: Mapping[int, str] | None = None,
    *,
    by_surname: bool = False,
    other_order: str | None = None,
    desk: str | None = None,
    notice: str | None = None,
) -> str:
    """`codes` gives a QR code, as a data URI, for each session that can be scored from a phone.

    `other_order` is the address of the same page with its list sorted the other way, and `desk`
    that of the organiser's page. A `notice` is shown, but not printed.
    """
    seating = [phrases.rotation(printout.rotation)] if printout.rotation else []
    return _templates.get_template("sheets.html").render(
        printout=printout,
        subtitle=", ".join([*seating, i18n.day(printout.date)]),
        codes=codes or {},
        by_surname=by_surname,
        other_order=other_order,
        desk=desk,
        notice=notice,
        script=SCRIPT,
        style=style(),
        dealers=_dealers,
        attendance=phrases.attendance,
        penalties_apart=phrases.penalties_apart,
        language=i18n.language(),
        round_points=ROUND_POINTS,
        _=i18n._,
        pgettext=i18n.pgettext,
    )


def codes(site: str, links: Iterable[TableLink]) -> dict[int, str]:
    """The QR codes of these links, for pages that phones reach at the address `site`."""
    return {link.session_id: qr_image(site + link.path) for link in links}


def style() -> str:
    """The page's one inline style sheet, which a Content-Security-Policy can allow by its hash."""
    return _templates.get_template("sheets.css").render()


def _dealers(sheet: ScoreSheet) -> list[str]:
    """Who deals each of the rounds that are still to come."""
    names = [seat.name for seat in sheet.at_table]
    first = names.index(sheet.next_dealer) if sheet.next_dealer else 0
    length = sheet.planned_rounds or max(OPEN_ENDED_LINES, sheet.rounds_played + USUAL_ROUNDS)
    to_come = length - sheet.rounds_played if sheet.unfinished else 0
    return [names[(first + turn) % len(names)] for turn in range(to_come)]
