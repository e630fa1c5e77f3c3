"""Pages as HTTP answers: their frame, their headers, and what a failure looks like."""

from collections.abc import Callable, Collection, Hashable, Sequence
from urllib.parse import urlencode

from flask import Response, current_app, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import Action
from papayoo_league.errors import NotFound, Refusal, Unavailable
from papayoo_league.http import refusals
from papayoo_league.http.site import site
from papayoo_league.i18n import LANGUAGES, _, language
from papayoo_league.storage.revision import Revision
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import addresses, laptop, notes, visitors
from papayoo_league.web.rendering import POLICY, Frame, Page, render

Build = Callable[[Transaction], Page]

SAMPLE = "PAPAYOO_SAMPLE"
"""The setting that is true while the set-up shows the sample club."""


def html(
    page: Page,
    club: str | None = None,
    role: str | None = None,
    *,
    csrf: str | None = None,
    status: int = 200,
    told: Sequence[str] = (),
) -> Response:
    others = {code: addresses.in_language(code) for code in LANGUAGES if code != language()}
    frame = Frame(
        addresses.linker(),
        club,
        role,
        others,
        addresses.to(addresses.here()),
        csrf,
        notes=told,
        sample=current_app.config.get(SAMPLE, False),
        absolute=addresses.for_others,
        laptop=laptop.at_hand() if csrf and policy.allows(role, Action.RUN_LAPTOP) else None,
    )
    return Response(render(page, frame), status, mimetype="text/html")


def shared(
    revision: Revision,
    role: str | None,
    build: Build,
    *,
    parameters: Collection[str] = (),
    variant: Hashable = None,
    is_long: bool = False,
) -> Response:
    """A page that is the same for everyone of a role, and is kept until the club changes.

    `parameters` are those of the URL that it reads. `variant` stands for whatever in it changes
    with time alone.
    """

    def answer(tx: Transaction) -> Response:
        response = html(build(tx), tx.club.name, role)
        response.vary.add("Cookie")
        return response

    # Its QR codes hold the laptop's address, which changes while the club does not.
    variant = variant, current_app.config.get(addresses.LAN_URL)
    return site().cache.answer(
        revision, answer, role, parameters=parameters, variant=variant, is_long=is_long
    )


def own(action: Action, build: Build, status: int = 200) -> Response:
    """A page with forms, for one signed-in browser."""
    revision = site().revision()
    role, csrf = visitors.admit(revision, action), visitors.form_token(visitors.secret())

    def answer(tx: Transaction) -> Response:
        return html(build(tx), tx.club.name, role, csrf=csrf, status=status, told=notes.waiting())

    if request.method == "POST":
        with site().database.reading(role) as tx:
            return notes.clear(answer(tx))
    return notes.clear(site().cache.answer(revision, answer, role, variant=csrf, keep=False))


def go_to(path: str) -> Response:
    return Response(status=303, headers={"Location": addresses.to(path)})


def secured(response: Response) -> Response:
    framed_by = "*" if _is_embedded() else "'none'"
    headers = response.headers
    headers.setdefault("Content-Security-Policy", f"{POLICY}; frame-ancestors {framed_by}")
    headers.setdefault("Cache-Control", "no-store")
    if visitors.secret() and not request.path.startswith("/static/"):
        # Back shows a stored page without asking the server, even after signing out.
        headers["Cache-Control"] = "private, no-store"
    # A table link is its page's address.
    headers["Referrer-Policy"] = "no-referrer"
    headers["X-Content-Type-Options"] = "nosniff"
    return response


def _is_embedded() -> bool:
    return f"{request.path}/".startswith("/embed/")


def _is_feed() -> bool:
    return request.path.endswith(".atom")


def failure(error: Exception) -> Response:
    """It reads nothing from the database, which may be what failed."""
    refusal = refusals.for_strangers(error) if isinstance(error, Refusal) else _refusal(error)
    if isinstance(error, Unavailable) and laptop.at_hand():
        refusal = laptop.with_way_out(error)
    if isinstance(refusal, refusals.Unauthorised) and not (_is_embedded() or _is_feed()):
        back = f"?{urlencode({'next': addresses.here()})}" if request.method != "POST" else ""
        return secured(go_to(f"sign-in{back}"))
    page = Page(
        "public/embed_failure.html" if _is_embedded() else "failure.html",
        _("The club cannot be opened") if laptop.is_lost_club(refusal) else _(refusal.title),
        {"refusal": refusal, "to_quit": laptop.is_lost_club(refusal) and laptop.at_hand()},
    )
    response = html(page, status=refusal.status)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    elif isinstance(refusal, Unavailable):
        response.headers["Retry-After"] = str(refusals.RETRY_AFTER_SECONDS)
    return secured(response)


def _refusal(error: Exception) -> Refusal:
    match error.code if isinstance(error, HTTPException) else 500:
        case 404:
            return NotFound("not_found", _("There is no page at this address."))
        case 405:
            return refusals.WrongMethod(
                "method_not_allowed", _("There is no page at this address.")
            )
        case 413:
            return refusals.TooLarge("too_large", _("This form holds too much text."))
        case 500:
            sentence = _("Something went wrong. The server's log says what.")
            return refusals.Fault("internal_error", sentence)
    return refusals.Malformed("bad_request", _("This is not a well-formed HTTP request."))
