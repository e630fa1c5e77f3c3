"""The Settings page: the club's name, zone and privacy, and who has access."""

from collections.abc import Callable
from functools import cache
from typing import TypeVar
from zoneinfo import available_timezones

from flask import Response, request

from papayoo_league.club import settings
from papayoo_league.club.access import sign_ins, tokens
from papayoo_league.club.access.policy import Action, Role
from papayoo_league.club.access.sign_ins import Invitation
from papayoo_league.http.bodies import ClubChangesBody, NewTokenBody
from papayoo_league.i18n import _
from papayoo_league.presentation import phrases
from papayoo_league.presentation.printing.addresses import is_local, qr_image
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import addresses, forms, responses, visitors
from papayoo_league.web.public import embedding, pages
from papayoo_league.web.rendering import Page

PATH = "organiser/settings"

blueprint = forms.Routes("settings", __name__, url_prefix=f"/{PATH}")

T = TypeVar("T")

# The other names in the time zone database are old spellings and bare offsets.
_REGIONS = (
    *("Africa/", "America/", "Antarctica/", "Arctic/", "Asia/"),
    *("Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/"),
)


@cache
def zones(current: str) -> list[tuple[str, str]]:
    """The options of a list of time zones, with `current` among them."""
    names = {name for name in available_timezones() if name.startswith(_REGIONS)}
    return [(name, name.replace("_", " ")) for name in sorted(names | {"UTC", current})]


def _frame(tx: Transaction, address: str | None) -> str | None:
    """The HTML that shows the standings on another site, if visitors there could see them."""
    if tx.club.private or not address or is_local(address):
        return None
    tall = embedding.height(pages.EMBEDDED["embed"](tx), embedding.NARROWEST)
    return embedding.iframe(f"{address}/embed", _("Standings"), "100%", tall)


@blueprint.page("", Action.EDIT_CLUB)
def show(tx: Transaction) -> Page:
    address = addresses.for_phones()
    facts = {
        "address": address,
        "embed": _frame(tx, address),
        "club": settings.show(tx),
        "zones": zones(tx.club.timezone),
        "tokens": tokens.search(tx),
        "unused": sign_ins.unused_invitations(tx),
        "visitor": sign_ins.visitor(tx, visitors.secret()),
        "Role": Role,
    }
    return Page("organiser/settings.html", _("Settings"), facts)


@blueprint.change("", Action.EDIT_CLUB, show)
def edit(tx: Transaction) -> str:
    ticks = {name: forms.ticked(name) for name in ("private", "findable")}
    changes = forms.load(ClubChangesBody, **ticks)["changes"]
    if tx.club.private and not changes.private:
        tx.answers.confirm(
            "public",
            _("Anyone who has the address will see the players' names and results."),
            button=_("Make the club public"),
        )
    settings.edit(tx, changes)
    tx.note(_("The settings are saved."))
    return PATH


@blueprint.work("/invite", Action.MANAGE_TOKENS, show)
def invite() -> Response:
    made, club, role = _new_secret(_invite)
    address = addresses.for_phones()
    url = (address or request.root_url.rstrip("/")) + made.path
    facts = {
        "invitation": made,
        "url": url,
        "code": qr_image(url) if address else None,
        "local": is_local(url),
    }
    title = _("Invitation for {name}").format(name=phrases.holder(made.name))
    return responses.html(Page("organiser/invited.html", title, facts), club, role)


def _invite(tx: Transaction, name: str, role: str) -> Invitation:
    if (token := tokens.in_use(tx, name)) and token.role == role:
        question = _("{name} already has access. Is the link for the same person?")
        tx.answers.confirm(
            "same_holder", question.format(name=token.name), button=_("Make them a new link")
        )
    return sign_ins.invite_volunteer(tx, name, role)


@blueprint.work("/token", Action.MANAGE_TOKENS, show)
def create_token() -> Response:
    made, club, role = _new_secret(tokens.create)
    title = _("Token for {name}").format(name=made.name)
    return responses.html(Page("organiser/token.html", title, {"token": made}), club, role)


@blueprint.change("/revoke", Action.MANAGE_TOKENS)
def revoke(tx: Transaction) -> str:
    own = sign_ins.visitor(tx, visitors.secret())
    # The question below rolls this back.
    token = tokens.revoke(tx, forms.picked("id"))
    name = phrases.holder(token.name)
    warning = _("This is your own access: you will be signed out at once.")
    tx.answers.confirm(
        "revoke",
        _("Revoke the access of {name}, at once and for good?").format(name=name),
        button=_("Revoke this access"),
        hints=[warning] if own and own.token_id == token.id else [],
    )
    tx.note(_("{name} no longer has access.").format(name=name))
    return PATH


def _new_secret(create: Callable[..., T]) -> tuple[T, str | None, str | None]:
    """With the club's name and the role, to show it at once: a redirect would need a cookie."""
    return forms.write(
        lambda tx: (create(tx, **forms.load(NewTokenBody)), tx.club.name, tx.role),
        Action.MANAGE_TOKENS,
    )
