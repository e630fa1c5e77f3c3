"""Opening the browser, and showing a message when the launcher has no terminal."""

import html
import http.client
import json
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing
from contextvars import copy_context
from pathlib import Path
from urllib.parse import quote, urlsplit

from papayoo_league.club.access import sign_ins
from papayoo_league.i18n import _, language

from . import output, running

_PATIENCE_SECONDS = 5

is_windowless = False
"""The launcher sets this."""

_IN_FRONT_WITH_A_WARNING = 0x50030  # MB_TOPMOST, MB_SETFOREGROUND and MB_ICONWARNING


def open_signed_in(url: str, invitation: str) -> None:
    welcome = f"{url}/welcome?key={invitation}"
    # The link is a secret, so it is shown to a person but never written to a log.
    advice = _("Open this within five minutes: {url}").format(url=welcome)
    _open(welcome, [advice] * sys.stderr.isatty())


def open_set_up(link: str) -> None:
    # A hosted server has only its log to give it by, and it opens nothing once the club exists.
    _open(link, [_("To set the club up, open: {url}").format(url=link)])


def in_background(action: Callable[[], None]) -> None:
    """Some browsers only return when they are closed. The context carries the language."""
    threading.Thread(target=copy_context().run, args=[action], daemon=True).start()


def invitation_to(url: str) -> str | None:
    """An invitation, if the server at `url` proves that it has this very club."""
    invitation = running.write(sign_ins.invite)
    question, answer = sign_ins.challenge(invitation)
    if _ask(f"{url}/welcome/{question}") == (200, answer.encode()):
        return invitation
    running.write(lambda tx: sign_ins.end(tx, invitation))
    return None


def reopens_set_up(url: str) -> bool:
    """Whether the server at `url` is waiting for this club's set-up. It then opens that again."""
    return _ask(f"{url}/set-up/again", str(running.database().location)) == (204, b"")


def _ask(url: str, document: str | None = None) -> tuple[int, bytes] | None:
    # Not urllib, which would follow redirects and the environment's proxy.
    parts = urlsplit(url)
    method, body = ("GET", None) if document is None else ("POST", json.dumps(document))
    try:
        with closing(http.client.HTTPConnection(parts.netloc, timeout=_PATIENCE_SECONDS)) as line:
            line.request(method, quote(parts.path), body, {"Content-Type": "application/json"})
            response = line.getresponse()
            return response.status, response.read(100)
    except (OSError, http.client.HTTPException):
        return None


def _open(link: str, otherwise: list[str]) -> None:
    if not webbrowser.open(link):
        output.tell(_("No browser could be opened."), *otherwise)
        show_if_windowless(
            _("No browser could be opened."), _("Open this address in one: {url}").format(url=link)
        )


def show_if_windowless(title: str, *paragraphs: str) -> None:
    """In a message box on Windows. Other systems have no one way to show that, so in a page."""
    if not is_windowless:
        return
    if sys.platform == "win32":
        import ctypes

        text = "\n\n".join([title, *paragraphs])
        ctypes.windll.user32.MessageBoxW(None, text, "Papayoo", _IN_FRONT_WITH_A_WARNING)
    else:
        page = Path(tempfile.mkdtemp(prefix="papayoo-"), "message.html")
        page.write_text(
            f'<!doctype html><html lang="{language()}"><meta charset="utf-8"><title>Papayoo</title>'
            '<body style="font: 1.1rem system-ui; max-width: 40rem; margin: 3rem auto">'
            f"<h1>{html.escape(title)}</h1>"
            + "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in paragraphs),
            "utf-8",
            "replace",
        )
        webbrowser.open(page.as_uri())
