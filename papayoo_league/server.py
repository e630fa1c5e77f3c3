"""The production server: waitress, with limits that suit a club."""

import copy
import errno
import logging
import signal
import socket
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.task import ErrorTask
from waitress.utilities import Error

from papayoo_league import api
from papayoo_league.errors import Refusal
from papayoo_league.http import files
from papayoo_league.http.cache import MOST_WAITING
from papayoo_league.i18n import _, cause_of
from papayoo_league.presentation.printing.addresses import is_loopback
from papayoo_league.rules.names import printable
from papayoo_league.web import laptop

THIS_COMPUTER = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"

# Strangers may keep `MOST_WAITING` of them, and the rest are for the scorers.
THREADS = MOST_WAITING + 8
CONNECTIONS = 400

# For the database and its copies, templates, uploads, and what Python itself holds.
RESERVE = 100


def listen(host: str, port: int) -> socket.socket:
    """Take the address, or refuse. Port 0 takes any free one."""
    try:
        if port and host in (THIS_COMPUTER, EVERY_INTERFACE, "localhost"):
            _check_unshared(port)
        return _socket(host, port)
    except (OSError, TypeError) as error:
        advice = _("Is it already being served? If not, choose another --port or --host.")
        raise _cannot_listen(host, port, error, advice) from error


def _socket(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=1024)


def _check_unshared(port: int) -> None:
    """Windows and macOS let two servers share a port, one on loopback and one on every interface.

    The browser would reach only the first. Linux refuses that by itself.
    """
    for host in (THIS_COMPUTER, EVERY_INTERFACE) if sys.platform != "linux" else ():
        with socket.socket() as trial:  # It never listens, so no firewall asks about it.
            if sys.platform != "win32":  # Otherwise the last run's connections hold the port.
                trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            trial.bind((host, port))


def _cannot_listen(host: str, port: int, error: Exception, *hints: str) -> Refusal:
    sentence = _("Cannot listen on {host}, port {port}: {cause}.")
    detail = sentence.format(host=printable(host), port=port, cause=cause_of(error))
    return Refusal("cannot_listen", detail, hints=list(hints))


def is_taken(refusal: Refusal) -> bool:
    """Whether `listen` refused because a program on this computer has that port."""
    return getattr(refusal.__cause__, "errno", None) == errno.EADDRINUSE


def url_of(host: str, port: int) -> str:
    """The address for this computer. A browser cannot go to "every interface"."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run(
    app: Flask,
    listener: socket.socket,
    ready: Callable[[], None],
    prefix: str = "",
    *,
    behind_proxy: bool = False,
) -> None:
    """Serve until SIGTERM or Ctrl-C, and then give the requests in hand 5 seconds to finish."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    # It warns of every request that waits for a thread, which on a club night is normal.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # A round gives up the interpreter at every query, and waits this long each time to get it back
    # from a busy thread. Python's own 5 ms would add up to several times the round's own work.
    sys.setswitchinterval(0.0002)
    server: Any = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=room_for_connections(CONNECTIONS),
        # A proxy must be the one to close an idle connection, or a POST may be sent down it as it
        # closes. Caddy keeps one for two minutes.
        channel_timeout=180 if behind_proxy else 30,
        max_request_header_size=32 * 1024,
        max_request_body_size=api.largest_body() + 2**20,
        url_prefix=prefix,
        ident="papayoo-league",
        # The application decides whether to believe them.
        clear_untrusted_proxy_headers=False,
    )
    server.channel_class = _Channel
    laptop.hand_controls(app, _Controls(server))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        ready()
        server.run()  # It takes KeyboardInterrupt as the order to stop.
    except KeyboardInterrupt:
        pass
    finally:
        server.close()


class _Controls:
    """What the laptop's desk can do to the server that is running."""

    def __init__(self, server: Any) -> None:
        self._server = server
        self._is_stopping = False

    def let_phones_in(self, wanted: bool) -> None:
        """By a new socket: one that only refused strangers would still wake the firewall."""
        host, port = EVERY_INTERFACE if wanted else THIS_COMPUTER, int(self._server.effective_port)
        done: Future[None] = Future()

        def move() -> None:
            try:
                self._move_to(host, port)
                done.set_result(None)
            except OSError as error:
                done.set_exception(error)

        # Only waitress's own thread may touch its sockets.
        self._server.trigger.pull_trigger(move)
        try:
            done.result(timeout=10)
        except OSError as error:
            raise _cannot_listen(host, port, error) from error

    def _move_to(self, host: str, port: int) -> None:
        server = self._server
        former = server.socket.getsockname()[0]
        server.del_channel()
        server.socket.close()
        try:
            self._adopt(_socket(host, port))
        except OSError:
            self._adopt(_socket(former, port))
            raise
        if host == THIS_COMPUTER:
            for channel in server.active_channels.values():
                channel.will_close |= not is_loopback(channel.addr[0])

    def _adopt(self, listener: socket.socket) -> None:
        listener.setblocking(False)
        self._server.set_socket(listener)

    def stop(self) -> None:
        if not self._is_stopping:  # A second signal would cut the tidying up short.
            self._is_stopping = True
            # In a moment, so that the browser can fetch what the last page needs.
            threading.Timer(1, signal.raise_signal, [signal.SIGTERM]).start()


class _AsProblem(Error):
    def __init__(self, error: Error) -> None:
        self.code = error.code

    def to_response(self, ident: str | None = None) -> tuple[str, list[tuple[str, str]], Any]:
        status, media_type, body = api.problem_before_reading(self.code)
        return f"{status} {HTTPStatus(status).phrase}", [("Content-Type", media_type)], body


class _ErrorTask(ErrorTask):
    """What waitress refuses by itself, such as a huge body, gets a problem too."""

    def execute(self) -> None:
        request: Any = self.request
        request.error = _AsProblem(request.error)
        super().execute()


class _Parser(HTTPRequestParser):
    """Raises the limit on the body for an admin who may be sending a whole club."""

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None and files.has_pass(self.headers.get("COOKIE", "")):
            self.adj = copy.copy(self.adj)
            self.adj.max_request_body_size = files.LARGEST_FILE + 2**20


class _Channel(HTTPChannel):
    parser_class = _Parser
    error_task_class = _ErrorTask


def room_for_connections(wanted: int) -> int:
    """Raise the limit as far as is needed and allowed, and return how many connections fit."""
    if sys.platform == "win32":  # Sockets do not count as files there.
        return wanted
    import resource

    # A large page or upload waits in a temporary file, so a connection can take two.
    needed = 2 * wanted + RESERVE
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= needed:
        return wanted
    raised = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
        soft = raised
    room = min(wanted, max(soft - RESERVE, soft // 4))
    if room < wanted:
        warning = _("Only {limit} open files are allowed: beyond {count} phones, some will wait.")
        logging.getLogger(__name__).warning(warning.format(limit=soft, count=room))
    return room
