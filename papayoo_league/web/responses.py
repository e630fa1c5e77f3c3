"""Pages as HTTP answers: their frame, their headers, and what a failure looks like."""

import base64
import datetime as dt
from collections.abc import Callable, Sequence
from urllib.parse import urlencode

from flask import Response, current_app, request

from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import Action
from papayoo_league.club.play import table_links
from papayoo_league.errors import Unavailable
from papayoo_league.http import cookies, refusals
from papayoo_league.http.site import site
from papayoo_league.i18n import LANGUAGES, _, language
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import addresses, laptop, visitors
from papayoo_league.web.rendering import POLICY, Frame, Page, render

Build = Callable[[Transaction], Page]

SAMPLE = "PAPAYOO_SAMPLE"
"""The setting that is true while the set-up shows the sample club."""
_NOTES = "papayoo_notes"
# Encoded, this stays within the 4 kB that browsers keep of a cookie.
_MAX_NOTES_BYTES = 2800


def html(
    page: Page,
    club: str | None = None,
    role: str | None = None,
    *,
    csrf: str | None = None,
    status: int = 200,
    told: Sequence[str] = (),
) -> Response:
    return Response(render(page, frame(club, role, csrf, told)), status, mimetype="text/html")


def frame(
    club: str | None = None,
    role: str | None = None,
    csrf: str | None = None,
    told: Sequence[str] = (),
) -> Frame:
    others = {code: addresses.in_language(code) for code in LANGUAGES if code != language()}
    own = addresses.to(addresses.here())
    return Frame(
        addresses.linker(),
        club,
        role,
        others,
        own,
        csrf,
        f"{request.root_url}oembed?{urlencode({'url': request.host_url[:-1] + own})}",
        stands_for=addresses.to(addresses.nearest_page()) if request.method == "POST" else None,
        notes=told,
        sample=current_app.config.get(SAMPLE, False),
        absolute=addresses.for_others,
        laptop=laptop.at_hand() if csrf and policy.allows(role, Action.RUN_LAPTOP) else None,
    )


def own(action: Action, build: Build, status: int = 200) -> Response:
    """A page with forms, for one signed-in browser."""
    revision = site().revision()
    role, csrf = visitors.admit(revision, action), visitors.form_token(visitors.secret())

    def answer(tx: Transaction) -> Response:
        return html(build(tx), tx.club.name, role, csrf=csrf, status=status, told=_waiting_notes())

    if request.method == "POST":
        with site().database.reading(role) as tx:
            response = answer(tx)
    else:
        response = site().cache.answer(revision, answer, role, variant=csrf, keep=False)
    return cookies.put(response, _NOTES, "") if cookies.get(_NOTES) else response


def go_to(path: str, told: Sequence[str] = ()) -> Response:
    """What a change has `told` the user, such as "New player: Zoë.", goes along in a cookie."""
    response = Response(status=303, headers={"Location": addresses.to(path)})
    text = "\n".join(told).encode()
    if len(text) > _MAX_NOTES_BYTES:
        text = text[:_MAX_NOTES_BYTES].rpartition(b"\n")[0] + "\n…".encode()
    if text:
        encoded = base64.urlsafe_b64encode(text).decode()
        cookies.put(response, _NOTES, encoded, dt.timedelta(minutes=1))
    return response


def _waiting_notes() -> list[str]:
    try:
        return base64.urlsafe_b64decode(cookies.get(_NOTES)).decode().splitlines()
    except ValueError:
        return []


def secured(response: Response) -> Response:
    framed_by = "*" if _is_embedded() else "'none'"
    frames = f"frame-ancestors {framed_by}"
    if request.path == table_links.PATH:  # Its script loads its shell in a frame.
        is_shell = response.cache_control.max_age
        frames = "frame-src 'self'; " + ("frame-ancestors 'self'" if is_shell else frames)
    headers = response.headers
    headers.setdefault("Content-Security-Policy", f"{POLICY}; {frames}")
    headers.setdefault("Cache-Control", "no-store")
    if _is_embedded():  # WordPress gives a frame an origin of its own, from which it must refresh.
        headers["Access-Control-Allow-Origin"] = "*"
    if visitors.secret() and not response.cache_control.max_age:
        # Back shows a stored page without asking the server, even after signing out.
        headers["Cache-Control"] = "private, no-store"
    # A table link is its page's address.
    headers["Referrer-Policy"] = "no-referrer"
    headers["X-Content-Type-Options"] = "nosniff"
    return response


def _is_embedded() -> bool:
    return f"{request.path}/".startswith("/embed/")


def _is_for_programs() -> bool:
    return request.path.endswith((".atom", "/oembed"))


def failure(error: Exception) -> Response:
    """It reads nothing from the database, which may be what failed."""
    refusal = refusals.of(error)
    if isinstance(error, Unavailable) and laptop.at_hand():
        refusal = laptop.with_way_out(error)
    if isinstance(refusal, refusals.Unauthorised) and not (_is_embedded() or _is_for_programs()):
        back = f"?{urlencode({'next': addresses.here()})}" if request.method != "POST" else ""
        return secured(go_to(f"sign-in{back}"))
    page = Page(
        "public/embed_failure.html" if _is_embedded() else "failure.html",
        _("The club cannot be opened") if laptop.is_lost_club(refusal) else _(refusal.title),
        {"refusal": refusal, "to_quit": laptop.is_lost_club(refusal) and laptop.at_hand()},
    )
    response = html(page, status=refusal.status)
    response.headers.update(refusals.headers(refusal))
    return secured(response)
