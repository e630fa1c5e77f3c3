"""What `serve` and the launcher share: running the server, or opening the one that is running."""

import gc
import socket
from dataclasses import dataclass

from papayoo_league import server
from papayoo_league.app import create_app
from papayoo_league.club.access import sign_ins, tokens
from papayoo_league.i18n import _, language
from papayoo_league.presentation.printing.addresses import qr_lines
from papayoo_league.storage.files import discard_uploads
from papayoo_league.web import first_run
from papayoo_league.web.club_website import ClubWebsite
from papayoo_league.web.laptop import Laptop, check_host_name

from . import browser, output, running, streams, waiting
from .framework import settings


@dataclass(frozen=True, kw_only=True)
class Plan:
    """How to serve. A `hosted` server's desk can neither stop it nor change where it listens."""

    opens: bool
    sets_up: bool
    lan: bool = False
    hosted: bool = False
    any_host_name: bool = False
    prefix: str = ""
    behind_proxy: bool = False
    public_url: str | None = None


def run(listener: socket.socket, plan: Plan) -> None:
    """Serve the club until it is told to stop."""
    database = running.database()
    app = create_app(database, language=language(), behind_proxy=plan.behind_proxy)
    host, port = listener.getsockname()[:2]
    url = server.url_of(host, port) + plan.prefix
    if not plan.any_host_name:
        app.before_request(check_host_name)
    for_phones = []
    if plan.lan or not plan.hosted:
        laptop = Laptop(app, port, plan.prefix, phones_in=plan.lan, has_desk=not plan.hosted)
        for_phones = [laptop.url_on(network) for network in laptop.networks]

    if not plan.hosted and database.location.path:
        ClubWebsite(app, database).keep_current()

    def offer(path: str) -> None:
        if plan.public_url:
            output.tell(_("To set the club up, open: {url}").format(url=plan.public_url + path))
        else:
            browser.in_background(lambda: browser.open_set_up(url + path))

    if plan.opens and not plan.hosted:
        first_run.allow_later(app, offer)
    set_up = None
    if plan.sets_up:
        set_up = first_run.FirstRun(app, database, offer, is_hosted=plan.hosted)
    known = [] if set_up else running.read(tokens.search)
    invitation = running.write(sign_ins.invite) if plan.opens and not set_up else None

    def announce() -> None:
        output.tell(
            _("Serving {path} at {url}").format(path=database.location, url=url),
            _("The API is described at {url}").format(url=f"{url}/api/v1/docs"),
        )
        if for_phones:
            _show_to_phones(*for_phones)
        if set_up:
            output.tell(
                _("That file is damaged. Restore a copy in the browser.")
                if set_up.is_damaged()
                else _("There is no club there yet. Set it up in the browser.")
            )
            set_up.offer()
        elif invitation:
            browser.in_background(lambda: browser.open_signed_in(url, invitation))
        elif all(token.revoked_at for token in known):
            output.tell(_("To write to it: papayoo-league token create NAME --role scorer"))
        if settings().json:
            output.show_json({"url": url} | ({"lan_urls": for_phones} if plan.lan else {}))

    # What the imports left stays for good, so no collection needs to look at it again.
    gc.collect()
    gc.freeze()
    gc.enable()
    waiting.stop()
    streams.work_is_stored()  # Whatever is sent to the server.
    server.run(app, listener, announce, plan.prefix, behind_proxy=plan.behind_proxy)
    discard_uploads(database.location)
    output.tell(_("Stopped."))


def join(url: str, plan: Plan) -> bool:
    """Open the server at `url`, if it serves this club."""
    invitation = None if plan.sets_up else browser.invitation_to(url)
    if not (invitation or (plan.sets_up and browser.reopens_set_up(url))):
        return False
    output.tell(
        _("This club is already being served at {url}").format(url=url),
        _("That server keeps the options that it was started with."),
    )
    if settings().json:
        output.show_json({"url": url})
    if invitation:
        browser.open_signed_in(url, invitation)
    return True


def _show_to_phones(url: str, *others: str) -> None:
    code = output.black_on_white(qr_lines(url))
    output.tell("", *code, _("Phones on the same network: {url}").format(url=url))
    if others:
        output.tell(_("If that does not answer, try: {urls}").format(urls=", ".join(others)))
