"""`papayoo`, the program to double-click. It has no window: the browser is its window."""

import gc
import hashlib
import os
import socket
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import click
from platformdirs import user_state_path

from papayoo_league.errors import Refusal
from papayoo_league.i18n import N_, _, using_language

from . import browser, language, output, running, streams
from .framework import Command, option

_NEXT_PORTS = 10
_PATIENCE_SECONDS = 60
_SAME_NIGHT_SECONDS = 24 * 3600
_LARGEST_LOG = 2**20


@click.command(
    "papayoo",
    cls=Command,
    help=N_("Open the club in the browser, and serve it until Quit is chosen there."),
    examples=["shortcut"],
)
@option("--port", type=click.IntRange(1, 65535), metavar="N", help=N_("The port to try first."))
def launch(port: int | None) -> None:
    from filelock import FileLock, Timeout

    # One launcher serves each club. It holds a lock, which ends with it however it ends.
    name = hashlib.sha256(os.fsencode(str(running.database().location))).hexdigest()[:16]
    lock, note = FileLock(_folder() / f"{name}.lock"), _folder() / f"{name}.url"
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < give_up:
        with suppress(Timeout), lock.acquire(timeout=0.5):
            earlier = None if port else _tonights_port(note)
            note.unlink(missing_ok=True)
            return _serve(port, earlier, note)
        if _join(note):
            return None
    raise Refusal(
        "no_answer",
        _("Papayoo is already running, but does not answer."),
        hints=[_("Restart the computer, and try again. Nothing that was saved is lost.")],
    )


def _tonights_port(note: Path) -> int | None:
    """The port of a start earlier tonight. QR codes hold it, as do rounds that wait on phones."""
    with suppress(OSError, ValueError):
        if time.time() - note.stat().st_mtime < _SAME_NIGHT_SECONDS:
            return urlsplit(note.read_text("ascii")).port
    return None


def _serve(port: int | None, earlier: int | None, note: Path) -> None:
    """Serve on the `earlier` port or else the first free one, and leave the address in `note`."""
    from papayoo_league import server
    from papayoo_league.presentation.printing.addresses import USUAL_PORT
    from papayoo_league.web import first_run

    from . import serving

    plan = serving.Plan(opens=True, sets_up=first_run.is_needed(running.database()))

    def run(listener: socket.socket) -> None:
        if earlier and earlier != listener.getsockname()[1]:
            with suppress(Refusal):
                first_free, listener = listener, server.listen(server.THIS_COMPUTER, earlier)
                first_free.close()
        note.write_text(server.url_of(*listener.getsockname()), "ascii")
        serving.run(listener, plan)

    # In order rather than any, so that the address is the same from week to week.
    for tried in range(port or USUAL_PORT, 2**16)[:_NEXT_PORTS]:
        try:
            listener = server.listen(server.THIS_COMPUTER, tried)
        except Refusal as refusal:
            there = server.url_of(server.THIS_COMPUTER, tried)
            if server.is_taken(refusal) and serving.join(there, plan):  # `serve` has this club.
                return None
        else:
            return run(listener)
    return run(server.listen(server.THIS_COMPUTER, 0))


def _join(note: Path) -> bool:
    """Open the server of the launcher that has the lock, unless it is still starting."""
    from papayoo_league.web import first_run

    from . import serving

    url = ""
    with suppress(OSError):
        url = note.read_text("ascii")
    if not url:
        return False
    plan = serving.Plan(opens=True, sets_up=first_run.is_needed(running.database()))
    return serving.join(url, plan)


def _folder() -> Path:
    return user_state_path("papayoo-league", appauthor=False, ensure_exists=True)


def _start_log() -> Path | None:
    """Send what would be printed to a file, unless someone is there to read it."""
    if sys.stderr and sys.stderr.isatty():
        return None
    try:
        log = _folder() / "papayoo.log"
        mode = "w" if log.exists() and log.stat().st_size > _LARGEST_LOG else "a"
        sys.stdout = sys.stderr = log.open(mode, encoding="utf-8", errors="replace", buffering=1)
    except OSError:
        return None
    return log


def main() -> None:
    gc.disable()  # Until it serves, as for any command.
    streams.set_up()
    browser.is_windowless = not sys.stderr.isatty()
    log = _start_log()
    with using_language(language.chosen(sys.argv[1:])):
        try:
            launch(prog_name="papayoo", standalone_mode=False, windows_expand_args=False)
        except click.Abort:
            sys.exit(130)
        except Refusal as refusal:
            _fail(refusal.detail, *refusal.hints)
        except click.ClickException as error:
            _fail(error.format_message())
        except Exception as error:
            traceback.print_exc()
            particulars = [_("The particulars are in {file}.").format(file=log)] if log else []
            _fail(f"{type(error).__name__}: {error}", *particulars)


def _fail(*reasons: str) -> None:
    output.tell(*reasons)
    browser.show_if_windowless(_("Papayoo could not start."), *reasons)
    sys.exit(1)


if __name__ == "__main__":
    main()
