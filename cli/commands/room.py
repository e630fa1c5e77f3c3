"""`link`, `curtain`, `timer` and `tournament sheets`: what the room is shown."""

from collections.abc import Iterator
from urllib.parse import urlsplit

import click

from papayoo_league.club.competitions import curtain, rooms
from papayoo_league.club.play import live, table_links, timer
from papayoo_league.club.play.table_links import TableLink
from papayoo_league.club.play.timer import TimerCard
from papayoo_league.i18n import N_, _
from papayoo_league.presentation import phrases, printing
from papayoo_league.presentation.printing import addresses
from papayoo_league.storage.transaction import Transaction

from .. import options, output, running, saving
from ..framework import command, file_option, flag, group, option, settings

timer_group = group(
    "timer",
    N_("Run the room's clock, on the projector, the desk and the phones. It only advises."),
    "timer start 45",
)
_minutes = click.argument("minutes", type=int)


def _url(typed: str) -> str:
    parts = urlsplit(typed)
    plain = typed.isprintable() and len(typed) < 200 and not set(typed) & set(" ?#")
    if not (plain and parts.scheme in ("http", "https") and parts.hostname):
        raise click.BadParameter(_("Give an address such as http://192.168.1.20:8250."))
    return typed.rstrip("/")


site_url = option(
    "--url",
    type=_url,
    metavar="URL",
    help=N_("Where phones reach the pages, if not where serve --lan puts them."),
)


def usual_url() -> str | None:
    """Where `serve --lan` would be, unless this computer is on no network."""
    found = addresses.on_local_network()
    return f"http://{found[0]}:{addresses.USUAL_PORT}" if found else None


def with_qr_code(url: str | None, path: str) -> Iterator[str]:
    """A link to `path` at the site's `url`, or else at its usual one."""
    site = url or usual_url()
    if site is None:
        output.tell(_("This computer is on no network. Add this to the site's address."))
    yield (site or "") + path
    if site:
        yield from output.black_on_white(addresses.qr_lines(site + path))


@command(
    N_(
        "Show the link, and its QR code, that scores one table from a phone.\n\n"
        "It needs no account, and lapses half an hour after the session ends."
    ),
    "link --table 3",
    "link --session 12 --renew --url https://example.org/papayoo",
)
@options.session
@flag("--renew", help=N_("Give it a new link. The old one stops working."))
@site_url
def link(session_id: int | None, renew: bool, url: str | None) -> None:
    def issue(tx: Transaction) -> TableLink:
        chosen = live.being_played(tx) if session_id is None else session_id
        return table_links.issue(tx, chosen, renew=renew)

    running.present(running.write(issue), lambda issued: with_qr_code(url, issued.path))


@command(
    N_(
        "Hide the results from the projector, the pages and the API, before the prizes.\n\n"
        "They come back with --show, or when the night ends."
    ),
    "curtain --hide",
)
@option("--hide/--show", "hidden", default=None, help=N_("Without either, say which it is."))
@flag("--reveal", help=N_("Show the podium's next place, from the third up."))
@option("--tournament", metavar="NAME", help=N_("With --reveal: this tournament's podium."))
@flag("--tonight", help=N_("With --reveal: the podium of the games outside any tournament."))
def curtain_command(
    hidden: bool | None, reveal: bool, tournament: str | None, tonight: bool
) -> None:
    if reveal:
        if hidden is not None:
            raise click.UsageError(_("Give only one of --hide, --show and --reveal."))
        card = running.write(lambda tx: curtain.reveal(tx, tournament, tonight=tonight))
    elif tournament is not None or tonight:
        raise click.UsageError(_("--tournament and --tonight go with --reveal."))
    elif hidden is None:
        card = running.read(curtain.show)
    else:
        card = running.write(lambda tx: curtain.edit(tx, hidden=hidden))
    state = _("The standings are hidden.") if card.hidden else _("The standings are shown.")
    running.present(card, lambda _card: [state])


def _show_timer(card: TimerCard) -> None:
    running.present(card, lambda card: [phrases.timer(card)])


@timer_group.subcommand(N_("Say when the time is up."), "timer show")
def show() -> None:
    _show_timer(running.read(timer.show))


@timer_group.subcommand(N_("Start the clock afresh."), "timer start 45")
@_minutes
def start(minutes: int) -> None:
    _show_timer(running.write(lambda tx: timer.start(tx, minutes)))


@timer_group.subcommand(N_("Add minutes to the clock."), "timer add 5")
@_minutes
def add(minutes: int) -> None:
    _show_timer(running.write(lambda tx: timer.add(tx, minutes)))


@timer_group.subcommand(N_("Pause the clock."), "timer pause")
def pause() -> None:
    _show_timer(running.write(timer.pause))


@timer_group.subcommand(N_("Let a paused clock run on."), "timer resume")
def resume() -> None:
    _show_timer(running.write(timer.resume))


@timer_group.subcommand(N_("Take the clock away."), "timer stop")
def stop() -> None:
    _show_timer(running.write(timer.stop))


@command(
    N_(
        "Write a page to print: a find-your-table list, and a score sheet for each table.\n\n"
        "Without a name, it is of the latest seating, which may be a club night's. Each "
        "sheet has the QR code that scores its table from a phone."
    ),
    "tournament sheets Open -o rotation-1.html",
    "tournament sheets --url https://example.org/papayoo -o tonight.html",
)
@click.argument("name", required=False)
@option("--rotation", type=int, metavar="N", help=N_("Of this rotation, if not the latest."))
@file_option(
    "--output",
    "-o",
    "file",
    default="-",
    help=N_("Write to this file instead of the screen."),
)
@options.session
@site_url
@flag("--no-codes", help=N_("Leave the QR codes out."))
@flag("--by-surname", help=N_("Sort the find-your-table list by surname."))
def sheets(
    name: str | None,
    session_id: int | None,
    rotation: int | None,
    file: str,
    url: str | None,
    no_codes: bool,
    by_surname: bool,
) -> None:
    site = None if no_codes else url or usual_url()

    def make(tx: Transaction) -> str:
        if session_id is not None:
            printout = rooms.session_printout(tx, session_id)
        elif name is None:
            printout = rooms.latest_printout(tx)
        else:
            printout = rooms.tournament_printout(tx, name, rotation)
        issued = table_links.issue_all(tx, printout.tables) if site else []
        if issued and not url:
            tx.note(_("The QR codes lead to {url}, where serve --lan answers.").format(url=site))
        return printing.to_html(printout, printing.codes(site or "", issued), by_surname=by_surname)

    page = running.write(make) if site else running.read(make)
    if file != "-":
        saving.save(file, page.encode())
    if settings().json:
        output.show_json({"html": page} if file == "-" else {"file": file})
    elif file == "-":
        output.show_bytes(page.encode())
