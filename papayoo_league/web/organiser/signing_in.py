"""Signing in, with a token or by the link that `serve --open` follows, and signing out."""

import re
import secrets

from flask import Blueprint, Response, request

from papayoo_league.club.access import policy, sign_ins
from papayoo_league.club.access.policy import Action
from papayoo_league.errors import Refusal
from papayoo_league.http.refusals import for_strangers
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import forms, responses, visitors
from papayoo_league.web.rendering import Page

blueprint = Blueprint("signing_in", __name__)

# Ties the form to one browser, so that another site cannot sign it in as someone else.
_FORM_COOKIE = "papayoo_form"


@blueprint.get("/sign-in")
def form(refusal: Refusal | None = None) -> Response:
    revision = site().revision()
    visitor = visitors.current(revision)
    seed = visitors.secret(_FORM_COOKIE) or secrets.token_urlsafe(32)
    with site().database.reading() as tx:
        club = tx.club.name if visitor or not revision.private else None
    facts = {
        "refusal": refusal,
        "visitor": visitor,
        "private": revision.private,
        "sign_in_csrf": visitors.form_token(seed),
    }
    response = responses.html(
        Page("organiser/sign_in.html", _("Sign in"), facts),
        club,
        role=visitor.role if visitor else None,
        csrf=visitors.form_token(visitors.secret()) if visitor else None,
        status=refusal.status if refusal else 200,
    )
    return visitors.set_cookie(response, _FORM_COOKIE, seed)


@blueprint.post("/sign-in")
def with_token() -> Response:
    def start(tx: Transaction) -> str:
        sign_ins.end(tx, visitors.secret())
        return sign_ins.start(tx, forms.text("token"))

    try:
        visitors.check_form(_FORM_COOKIE)
        return _signed_in(forms.write(start))
    except Refusal as refusal:
        return form(for_strangers(refusal))


@blueprint.get("/welcome")
def by_invitation() -> Response:
    try:
        return _signed_in(forms.write(lambda tx: sign_ins.accept(tx, request.args.get("key", ""))))
    except Refusal:
        if visitors.current(site().revision()):
            return responses.go_to("organiser")
        raise


@blueprint.post("/sign-out")
def sign_out() -> Response:
    if visitors.secret():
        visitors.check_form()
        forms.write(lambda tx: sign_ins.end(tx, visitors.secret()))
        return visitors.set_cookie(responses.go_to("sign-in"), visitors.COOKIE, "")
    return responses.go_to("sign-in")


def _signed_in(secret: str) -> Response:
    with site().database.reading() as tx:
        visitor = sign_ins.visitor(tx, secret)
    path = request.args.get("next", "")
    # Only a path within this site: anything else could send a visitor to a look-alike.
    if not re.fullmatch(r"[a-z][a-z0-9/.-]*(\?league=[0-9]+)?", path):
        path = "organiser" if visitor and policy.allows(visitor.role, Action.USE_DESK) else ""
    return visitors.set_cookie(responses.go_to(path), visitors.COOKIE, secret)
