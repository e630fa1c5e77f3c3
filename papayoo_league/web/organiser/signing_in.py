"""Signing in, by a token, an invitation or the link of `serve --open`, and signing out."""

import re
import secrets
from collections.abc import Callable, Sequence
from typing import TypeVar

from flask import Blueprint, Response, request

from papayoo_league.club.access import policy, sign_ins
from papayoo_league.club.access.policy import Action
from papayoo_league.club.access.sign_ins import Visitor
from papayoo_league.errors import NotFound, Refusal
from papayoo_league.http import cookies
from papayoo_league.http.refusals import for_strangers
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import forms, responses, visitors
from papayoo_league.web.rendering import Page

T = TypeVar("T")

blueprint = Blueprint("signing_in", __name__)

# Ties the form to one browser, so that another site cannot sign it in as someone else.
_FORM_COOKIE = "papayoo_form"


@blueprint.get("/sign-in")
def form(refusal: Refusal | None = None) -> Response:
    facts = {"private": site().revision().private}
    return _show(Page("organiser/sign_in.html", _("Sign in"), facts), refusal)


@blueprint.post("/sign-in")
def with_token() -> Response:
    token = forms.text("token")
    try:
        visitors.check_form(_FORM_COOKIE)
        holder = _tried(sign_ins.holder, token)
        site().limits.write_by_token(holder.id, holder.role)
        return _change_to(lambda tx: sign_ins.start(tx, token))
    except Refusal as refusal:
        return form(for_strangers(refusal))


@blueprint.route("/invitation", methods=["GET", "POST"])
def by_invitation() -> Response:
    """It takes a button to use it up, since messaging apps open each link to preview it."""
    key = request.args.get("key", "")

    def follow() -> Response:
        facts = {"invited": _tried(sign_ins.invited, key)}
        if request.method == "POST":
            visitors.check_form(_FORM_COOKIE)
            return _change_to(lambda tx: sign_ins.accept(tx, key))
        return _show(Page("organiser/invitation.html", _("Invitation"), facts))

    return _or_first_page(follow)


@blueprint.get("/welcome")
def welcome() -> Response:
    key = request.args.get("key", "")

    def follow() -> Response:
        _tried(sign_ins.invited, key)
        return signed_in(forms.write(lambda tx: sign_ins.accept(tx, key)))

    return _or_first_page(follow)


@blueprint.get("/welcome/<question>")
def prove(question: str) -> Response:
    """Lets a second `serve --open` know that this server has its club, before it sends a link."""
    with site().limits.trying_secret(), site().database.reading() as tx:
        if answer := sign_ins.answer(tx, question):
            return Response(answer, mimetype="text/plain")
        raise NotFound("not_found", _("There is no page at this address."))


@blueprint.post("/sign-out")
def sign_out() -> Response:
    if visitors.secret():
        visitors.check_form()
        # Anyone can make up a cookie and its form's token, and a write empties every cache.
        if visitors.current(site().revision()):
            forms.write(lambda tx: sign_ins.end(tx, visitors.secret()))
        return cookies.put(responses.go_to("sign-in"), visitors.COOKIE, "")
    return responses.go_to("sign-in")


def signed_in(secret: str, path: str = "", told: Sequence[str] = ()) -> Response:
    """Give the browser its sign-in, and send it to `path`, or else to its role's first page."""
    # Only a path within this site: anything else could send a visitor to a look-alike.
    if not re.fullmatch(r"[a-z][a-z0-9/.-]*(\?(league|player|session)=[0-9]+)?", path):
        with site().database.reading() as tx:
            path = _first_page(sign_ins.visitor(tx, secret))
    return cookies.put(responses.go_to(path, told), visitors.COOKIE, secret)


def _first_page(visitor: Visitor | None) -> str:
    return "organiser" if visitor and policy.allows(visitor.role, Action.USE_DESK) else ""


def _tried(look_up: Callable[[Transaction, str], T], secret: str) -> T:
    with site().limits.trying_secret(), site().database.reading() as tx:
        return look_up(tx, secret)


def _change_to(start: Callable[[Transaction], str]) -> Response:
    def change(tx: Transaction) -> str:
        sign_ins.end(tx, visitors.secret())
        return start(tx)

    return signed_in(forms.write(change), request.args.get("next", ""))


def _or_first_page(follow_link: Callable[[], Response]) -> Response:
    """People come back by the link that first let them in, though it is used up."""
    try:
        return follow_link()
    except Refusal as refusal:
        visitor = visitors.current(site().revision())
        if visitor and refusal.code in ("invitation_used", "too_many_requests"):
            return responses.go_to(_first_page(visitor))
        raise


def _show(page: Page, refusal: Refusal | None = None) -> Response:
    """A page with a form that signs in."""
    revision = site().revision()
    visitor = visitors.current(revision)
    seed = visitors.secret(_FORM_COOKIE) or secrets.token_urlsafe(32)
    with site().database.reading() as tx:
        club = tx.club.name if visitor or not revision.private else None
    response = responses.html(
        page.with_facts(refusal=refusal, visitor=visitor, sign_in_csrf=visitors.form_token(seed)),
        club,
        role=visitor.role if visitor else None,
        csrf=visitors.form_token(visitors.secret()) if visitor else None,
        status=refusal.status if refusal else 200,
    )
    return cookies.put(response, _FORM_COOKIE, seed)
