"""A server on the organiser's own laptop: whether phones are let in, and at which address."""

import ipaddress
import math
import secrets
import socket
import threading
import time
from contextlib import suppress
from typing import Protocol
from urllib.parse import urlsplit

from flask import Flask, current_app, request

from papayoo_league.errors import Forbidden, Refusal, Unavailable
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.presentation.printing import addresses
from papayoo_league.presentation.printing.addresses import Kind, Network, is_loopback
from papayoo_league.storage.location import goes_with_python
from papayoo_league.web.addresses import LAN_URL

SECONDS_BETWEEN_LOOKS = 3

_EXTENSION = "papayoo_league.laptop"
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")


class Controls(Protocol):
    def let_phones_in(self, wanted: bool) -> None: ...

    def stop(self) -> None: ...


class Laptop:
    """Follows the laptop's networks, and keeps the address for phones in the app's settings.

    That address stays the same for as long as the laptop has it, since QR codes hold it.
    """

    controls: Controls

    def __init__(
        self, app: Flask, port: int, prefix: str = "", *, phones_in: bool, has_desk: bool
    ) -> None:
        self.phones_in, self.has_desk = phones_in, has_desk
        self.networks: list[Network] = []
        self.network: Network | None = None
        """The one whose address is given to phones."""
        self.was_reached = False
        """Whether another device has connected since that address was given."""
        self.start = secrets.token_hex(16)
        """Tells this start's pages from those that an earlier one left open, or another site's."""
        self._announced: Network | None = None
        self._is_chosen = False
        self._app, self._port, self._prefix = app, port, prefix
        self._lock = threading.RLock()
        self._looked_at = -math.inf
        self._look()
        app.extensions[_EXTENSION] = self
        app.before_request(self._follow)

    def url_on(self, network: Network) -> str:
        return f"http://{network.address}:{self._port}{self._prefix}"

    def qr_code(self, network: Network) -> str:
        return addresses.qr_image(self.url_on(network))

    @property
    def former(self) -> Network | None:
        """The network whose address phones were given, if the laptop no longer gives it."""
        now, then = self.network, self._announced
        return then if now and then and now.address != then.address else None

    @property
    def club_goes_with_python(self) -> bool:
        path = site().database.location.path
        return path is not None and goes_with_python(path)

    def let_phones_in(self, wanted: bool) -> None:
        with self._lock:
            if wanted and not addresses.networks():
                raise no_network()
            if wanted != self.phones_in:
                self.controls.let_phones_in(wanted)
                self.phones_in = wanted
            self._look()

    def choose(self, address: str) -> None:
        """Give phones this address from now on."""
        with self._lock:
            found = [one for one in addresses.networks() if one.address == address]
            if not found:
                raise Refusal("no_network", _("This computer no longer has that address."))
            self._announced, self._is_chosen = found[0], True
            self._look()

    def _follow(self) -> None:
        if not self.phones_in:
            return
        if time.monotonic() > self._looked_at + SECONDS_BETWEEN_LOOKS:
            self._look()
        if not self.was_reached and request.remote_addr:
            own = (network.address for network in self.networks)
            self.was_reached = not (is_loopback(request.remote_addr) or request.remote_addr in own)

    def _look(self) -> None:
        self._looked_at = time.monotonic()  # First, so that other requests do not queue up here.
        with self._lock:
            self.networks = addresses.networks() if self.phones_in else []
            best = min(self.networks, key=self._distance, default=None)
            if best != self.network:
                self.network, self.was_reached = best, False
            self._announced = self._announced or best
            self._app.config[LAN_URL] = self.url_on(best) if best else None

    def _distance(self, network: Network) -> tuple[bool, ...]:
        """How far a network is from the announced one. Ties go by the usual ranking."""
        then = self._announced
        if then is None or (then.kind is Kind.OUT_OF_REACH and not self._is_chosen):
            return ()
        return network.address != then.address, network.name != then.name


def check_host_name() -> None:
    """A page elsewhere can make its own name lead to this computer, and then read the club."""
    name = (urlsplit(request.host_url).hostname or "").rstrip(".")
    with suppress(ValueError):
        ipaddress.ip_address(name)
        return
    own = socket.gethostname().lower()
    short = own.partition(".")[0]
    if name not in ("localhost", own, short, *(short + end for end in addresses.LOCAL_DOMAINS)):
        sentence = _("This computer does not answer to that name. Use its own address.")
        raise Forbidden("unknown_host", sentence, hints=[_("Behind a proxy, use --behind-proxy.")])


def hand_controls(app: Flask, controls: Controls) -> None:
    if laptop := app.extensions.get(_EXTENSION):
        laptop.controls = controls


def at_hand() -> Laptop | None:
    """The laptop, if the request in hand comes from its own browser. A hosted server has none."""
    laptop: Laptop | None = current_app.extensions.get(_EXTENSION)
    if laptop is None or not laptop.has_desk or any(map(request.headers.get, _PROXY_HEADERS)):
        return None
    # By its name too: a page elsewhere can make its own name lead to 127.0.0.1.
    is_local = request.host.partition(":")[0] in ("127.0.0.1", "localhost")
    return laptop if is_local and is_loopback(request.remote_addr or "") else None


def no_network() -> Refusal:
    return Refusal(
        "no_network",
        _("This computer is on no network, so phones cannot reach it."),
        hints=[_("Join the room's wifi, or a phone's hotspot. It needs no internet.")],
    )


def is_lost_club(failure: Refusal) -> bool:
    return failure.code in ("database_damaged", "not_a_database", "no_database")


def with_way_out(failure: Unavailable) -> Unavailable:
    """Whoever sits at the laptop has no log to read, and may see its paths."""
    if not is_lost_club(failure):
        return Unavailable(failure.code, failure.detail)
    # Not the command's sentence, whose advice would put an empty club in the lost one's place.
    sentence = _("The club's file is damaged or missing: {place}.")
    return Unavailable(
        failure.code,
        sentence.format(place=site().database.location),
        hints=[_("Start Papayoo again: it will offer the copies that can be restored.")],
    )
