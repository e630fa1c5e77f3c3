"""`serve`."""

import re

import click

from papayoo_league import server
from papayoo_league.errors import Refusal, Unavailable
from papayoo_league.i18n import N_, _
from papayoo_league.presentation.printing import addresses
from papayoo_league.web import first_run, laptop

from .. import running, serving
from ..framework import command, flag, option


@command(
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
@option(
    "--set-up-at",
    metavar="URL",
    help=N_("With no club yet, print a link to its set-up at this public address."),
)
def serve(
    lan: bool,
    open_browser: bool,
    host: str | None,
    port: int | None,
    prefix: str,
    behind_proxy: bool,
    set_up_at: str | None,
) -> None:
    if lan and host is not None:
        raise click.UsageError(_("Give --lan or --host, not both."))
    if host is not None and not host.strip():
        # To a socket that means every interface, and it is more likely an unset variable.
        raise click.BadParameter(_("It cannot be empty."), param_hint="--host")
    if set_up_at is not None and not re.fullmatch(r"https?://[\w[][^\s?#]+", set_up_at):
        example = _("Give an address such as https://scores.example.org.")
        raise click.BadParameter(example, param_hint="--set-up-at")
    is_for_others = bool(host or behind_proxy or set_up_at or prefix.strip("/"))
    plan = serving.Plan(
        opens=open_browser,
        sets_up=bool(open_browser or set_up_at) and first_run.is_needed(running.database()),
        lan=lan,
        hosted=is_for_others or not (lan or open_browser),
        any_host_name=is_for_others,
        prefix=f"/{prefix.strip('/')}".rstrip("/"),
        behind_proxy=behind_proxy,
        public_url=set_up_at and set_up_at.rstrip("/"),
    )
    if not plan.sets_up:
        # Serving creates no club, so that a mistyped path is an error rather than an empty table.
        _check_club_exists()
    if lan and not addresses.networks():
        raise laptop.no_network()
    port = addresses.USUAL_PORT if port is None else port
    host = host or (server.EVERY_INTERFACE if lan else server.THIS_COMPUTER)
    try:
        listener = server.listen(host, port)
    except Refusal as refusal:
        there = server.url_of(host, port) + plan.prefix
        if open_browser and server.is_taken(refusal) and serving.join(there, plan):
            return
        raise
    serving.run(listener, plan)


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
