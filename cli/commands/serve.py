"""`serve`."""

import gc

import click

from papayoo_league import club
from papayoo_league.i18n import N_, _, language

from .. import output, running
from ..framework import command, flag, option, settings


@command(
    "serve",
    N_(
        "Serve the club's pages and API, until Ctrl-C.\n\n"
        "Only this computer can reach them, unless --host says otherwise. Other commands go on "
        "working meanwhile."
    ),
    "serve",
    "serve --port 8080 --behind-proxy",
)
@option(
    "--host", default="127.0.0.1", metavar="H", help=N_("The address to listen on (127.0.0.1).")
)
@option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8250,
    metavar="N",
    help=N_("The port to listen on (8250). 0 takes a free one."),
)
@option("--prefix", default="", metavar="PATH", help=N_("Serve below this path, such as /papayoo."))
@flag("--behind-proxy", help=N_("Believe the X-Forwarded headers of one proxy in front."))
def serve(host: str, port: int, prefix: str, behind_proxy: bool) -> None:
    from papayoo_league import server
    from papayoo_league.app import create_app

    if not host.strip():
        # To a socket that means every interface, and it is more likely an unset variable.
        raise click.BadParameter(_("It cannot be empty."), param_hint="--host")
    # Serving creates no club, so that a mistyped path is an error rather than an empty table.
    tokens = running.read(club.tokens.search)
    app = create_app(running.database(), language=language(), behind_proxy=behind_proxy)
    prefix = f"/{prefix.strip('/')}".rstrip("/")
    listener = server.listen(host, port)
    url = server.url_of(listener) + prefix

    def announce() -> None:
        output.tell(
            _("Serving {path} at {url}").format(path=running.database().location, url=url),
            _("The API is described at {url}").format(url=f"{url}/api/v1/docs"),
        )
        if all(token.revoked_at for token in tokens):
            output.tell(_("To write to it: papayoo-league token create NAME --role scorer"))
        if settings().json:
            running.print_json({"url": url})

    # What the imports left stays for good, so no collection needs to look at it again.
    gc.collect()
    gc.freeze()
    gc.enable()
    server.run(app, listener, announce, prefix)
    output.tell(_("Stopped."))
