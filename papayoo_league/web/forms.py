"""From a form to a change: its figures, the answers to its questions, and one transaction."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from flask import Response, request

from papayoo_league.club.access import roles
from papayoo_league.club.access.roles import Role
from papayoo_league.club.play import changes
from papayoo_league.confirmations import Answers
from papayoo_league.errors import Refusal, Unavailable
from papayoo_league.http import refusals
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.rules.names import printable
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import notes, responses, visitors
from papayoo_league.web.rendering import Page

T = TypeVar("T")

# These are not about what was typed, so showing the form again would not help.
NOT_THE_FORMS_FAULT = (refusals.Unauthorised, refusals.Forbidden)


def whole(typed: str) -> int | None:
    """A field's number, or None if it was left empty."""
    if not typed.strip():
        return None
    if not re.fullmatch("[0-9]{1,9}", typed.strip()):
        sentence = _("“{typed}” is not a whole number.")
        raise Refusal("invalid_number", sentence.format(typed=printable(typed[:20])))
    return int(typed)


def number(name: str) -> int | None:
    return whole(request.form.get(name, ""))


def text(name: str) -> str:
    return request.form.get(name, "").strip()


def answers() -> Answers:
    """A refused form comes back with its question as buttons, and the earlier answers hidden."""
    meant = (one.partition("\t") for one in request.form.getlist("meant"))
    return Answers(
        confirmed=set(request.form.getlist("confirmed")),
        meant={typed: name for typed, _tab, name in meant},
    )


def write(use_case: Callable[[Transaction], T], actor: str = "") -> T:
    with site().database.writing(actor, answers()) as tx:
        result = use_case(tx)
        tx.notes.clear()
    # What the commit adds, such as a failed automatic copy, names the server's folders.
    for note in tx.notes:
        refusals.log.warning("%s", note)
    return result


def act(
    needed: Role, use_case: Callable[[Transaction], str], form: responses.Build | None = None
) -> Response:
    """Carry out an organiser's form, and go to the path that `use_case` returns.

    A refusal shows `form` again as it was filled in, or else a page of its own.
    """
    visitors.admit(site().stamp(), needed)
    visitors.check_form()

    def change(tx: Transaction) -> Response:
        visitors.admit_to_write(tx, needed)
        return notes.leave(responses.go_to(use_case(tx)), tx.notes)

    try:
        return write(change)
    except NOT_THE_FORMS_FAULT:
        raise
    except Refusal as error:
        refusal = refusals.for_strangers(error)
        if isinstance(error, Unavailable) and error.code != "database_busy":
            raise
    build = form or (lambda _tx: Page("organiser/refused.html", _(refusal.title)))
    return responses.own(needed, lambda tx: filled_in(build(tx), refusal), refusal.status)


def filled_in(page: Page, refusal: Refusal | None = None) -> Page:
    return replace(page, facts={**page.facts, "refusal": refusal, "form": request.form})


def admit_to_session(tx: Transaction, session_id: int) -> None:
    visitors.admit_to_write(tx, roles.to_change(changes.get(tx, session_id).status))
