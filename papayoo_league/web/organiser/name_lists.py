"""A form's list of people: typed a line each, or loaded from a file to be checked first."""

from collections.abc import Callable
from dataclasses import replace

from flask import Response, request
from werkzeug.datastructures import MultiDict

from papayoo_league.club.access.policy import Action
from papayoo_league.errors import Refusal
from papayoo_league.http.site import site
from papayoo_league.i18n import _, ngettext
from papayoo_league.rules.seating import MAX_FIELD
from papayoo_league.sheets import name_lists
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import forms, responses, uploads, visitors
from papayoo_league.web.rendering import Page

MOST_NAMES = 2 * MAX_FIELD


def act(
    action: Action, page: responses.Build, use: Callable[[Transaction, list[str]], str]
) -> Response:
    """Give the typed names to `use`. A file's names go into the form instead, which comes back."""
    visitors.admit(site().revision(), action)
    try:
        uploads.allow(name_lists.MAX_BYTES, _too_long)
        file = request.files.get("file")
        loaded = _lines_of(file.read()) if file and file.filename else []
        if len(names := [*forms.lines("names"), *loaded]) > MOST_NAMES:
            raise _too_long()
    except Refusal as error:
        # A body that was too large cannot be read, so what was typed beside it is lost.
        facts = {
            "refusal": error,
            "form": MultiDict() if error.code == "file_too_large" else request.form,
        }
        return responses.own(action, lambda tx: _with(page(tx), **facts), error.status)
    if not loaded:
        return forms.act(action, lambda tx: use(tx, _at_least_one(names)), page)
    return responses.own(action, lambda tx: _to_check(page(tx), loaded))


def _lines_of(data: bytes) -> list[str]:
    if not (heading := forms.text("group_column")):
        return name_lists.read_names(data)
    found = name_lists.read_column(data, heading).items()
    return [f"{name} [{group}]" if group else name for name, group in found]


def name_and_group(line: str) -> tuple[str, str]:
    """From `Ana [Juniors]`, or a name alone."""
    name, bracket, group = line.removesuffix("]").rpartition("[")
    return (name.strip(), group.strip()) if bracket and line.endswith("]") else (line, "")


def _to_check(page: Page, loaded: list[str]) -> Page:
    sent = MultiDict(request.form)
    sent["names"] = "\n".join(
        [*(name for name in forms.lines("names") if name not in loaded), *loaded]
    )
    sentence = ngettext(
        "{count} name was read. Check it below, then press the button again.",
        "{count} names were read. Check them below, then press the button again.",
        len(loaded),
    )
    return _with(page, form=sent, loaded=sentence.format(count=len(loaded)))


def _with(page: Page, **facts: object) -> Page:
    return replace(page, facts={**page.facts, **facts})


def _at_least_one(names: list[str]) -> list[str]:
    if not names:
        raise Refusal("invalid_name", _("Name at least one player."))
    return names


def _too_long() -> Refusal:
    sentence = _("This list is too long: the limits are {names} names and {kilobytes} kB.")
    return Refusal(
        "file_too_large", sentence.format(names=MOST_NAMES, kilobytes=name_lists.MAX_BYTES // 1000)
    )
