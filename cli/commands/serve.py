"""`serve`."""

import gc

import click

from papayoo_league.errors import Refusal, Unavailable
from papayoo_league.i18n import N_, _, language

from .. import output, running, streams
from ..framework import command, flag, option, settings
from . import links

EVERY_INTERFACE = "0.0.0.0"


@command(
    "serve",
    N_(
        "Serve the club's pages and API, until Ctrl-C.\n\n"
        "Only this computer can reach them, unless --lan or --host says otherwise. Other commands "
        "go on working meanwhile."
    ),
    "serve",
    "serve --lan --open",
    "serve --port 8080 --behind-proxy",
)
@flag("--lan", help=N_("Let in phones on the same network, and show the address as a QR code."))
@flag(
    "--open",
    "open_browser",
    help=N_("Open the organiser's pages here, already signed in, or set up a new club."),
)
@option("--host", metavar="H", help=N_("The address to listen on (127.0.0.1)."))
@option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=N_("The port to listen on (8250). 0 takes a free one."),
)
@option("--prefix", default="", metavar="PATH", help=N_("Serve below this path, such as /papayoo."))
@flag("--behind-proxy", help=N_("Believe the X-Forwarded headers of one proxy in front."))
def serve(
    lan: bool,
    open_browser: bool,
    host: str | None,
    port: int | None,
    prefix: str,
    behind_proxy: bool,
) -> None:
    from papayoo_league import server
    from papayoo_league.app import create_app
    from papayoo_league.club.access import sign_ins, tokens
    from papayoo_league.presentation.printing.addresses import USUAL_PORT
    from papayoo_league.web.addresses import LAN_URL
    from papayoo_league.web.first_run import FirstRun

    from .. import browser

    if lan and host is not None:
        raise click.UsageError(_("Give --lan or --host, not both."))
    if host is not None and not host.strip():
        # To a socket that means every interface, and it is more likely an unset variable.
        raise click.BadParameter(_("It cannot be empty."), param_hint="--host")
    is_new = open_browser and not running.database().exists()
    if not is_new:
        # Serving creates no club, so that a mistyped path is an error rather than an empty table.
        _check_club_exists()
    known = [] if is_new else running.read(tokens.search)
    app = create_app(running.database(), language=language(), behind_proxy=behind_proxy)
    prefix = f"/{prefix.strip('/')}".rstrip("/")
    addresses = _lan_addresses() if lan else []
    port = USUAL_PORT if port is None else port
    host = host or (EVERY_INTERFACE if lan else "127.0.0.1")
    try:
        listener = server.listen(host, port)
    except Refusal as refusal:
        there = server.url_of(host, port) + prefix
        if open_browser and server.is_taken(refusal) and _join(there, is_new=is_new):
            return
        raise
    url = server.url_of(*listener.getsockname()[:2]) + prefix
    for_phones = [f"http://{address}:{listener.getsockname()[1]}{prefix}" for address in addresses]
    app.config[LAN_URL] = next(iter(for_phones), None)
    invitation = running.write(sign_ins.invite) if open_browser and not is_new else None

    def offer(path: str) -> None:
        browser.in_background(lambda: browser.open_set_up(url + path))

    first_run = FirstRun(app, running.database(), offer) if is_new else None

    def announce() -> None:
        output.tell(
            _("Serving {path} at {url}").format(path=running.database().location, url=url),
            _("The API is described at {url}").format(url=f"{url}/api/v1/docs"),
        )
        if for_phones:
            _show_to_phones(*for_phones)
        if first_run:
            output.tell(_("There is no club there yet. Set it up in the browser."))
            first_run.offer()
        elif invitation:
            browser.in_background(lambda: browser.open_signed_in(url, invitation))
        elif all(token.revoked_at for token in known):
            output.tell(_("To write to it: papayoo-league token create NAME --role scorer"))
        if settings().json:
            running.print_json({"url": url} | ({"lan_urls": for_phones} if lan else {}))

    # What the imports left stays for good, so no collection needs to look at it again.
    gc.collect()
    gc.freeze()
    gc.enable()
    streams.work_is_stored()  # Whatever is sent to the server.
    server.run(app, listener, announce, prefix)
    output.tell(_("Stopped."))


def _join(url: str, *, is_new: bool) -> bool:
    """Open the server that has the port, if it serves this club."""
    from .. import browser

    invitation = None if is_new else browser.invitation_to(url)
    if not (invitation or (is_new and browser.reopens_set_up(url))):
        return False
    output.tell(
        _("This club is already being served at {url}").format(url=url),
        _("That server keeps the options that it was started with."),
    )
    if settings().json:
        running.print_json({"url": url})
    if invitation:
        browser.open_signed_in(url, invitation)
    return True


def _check_club_exists() -> None:
    database = running.database()
    if not database.exists():
        raise Unavailable(
            "no_database",
            _("There is no club at {place}. Check the path.").format(place=database.location),
            hints=[
                _("To create one: papayoo-league club edit --name NAME"),
                _("Or in the browser: papayoo-league serve --open"),
            ],
        )


def _lan_addresses() -> list[str]:
    from papayoo_league.presentation.printing import addresses

    if found := addresses.on_local_network():
        return found
    raise Refusal(
        "no_network",
        _("This computer is on no network, so phones cannot reach it."),
        hints=[_("Join the room's wifi, or a phone's hotspot. It needs no internet.")],
    )


def _show_to_phones(url: str, *others: str) -> None:
    output.tell("", *links.qr_code(url), _("Phones on the same network: {url}").format(url=url))
    if others:
        output.tell(_("If that does not answer, try: {urls}").format(urls=", ".join(others)))
