"""Handling a form: reading its inputs and the answers to its questions, and running its change."""

import hashlib
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from flask import Blueprint, Response, request

from papayoo_league import writes
from papayoo_league.club import history
from papayoo_league.club.access.policy import Action
from papayoo_league.club.people import roster
from papayoo_league.confirmations import Answers
from papayoo_league.errors import Refusal, Unavailable
from papayoo_league.http import fields, refusals
from papayoo_league.http.fields import OnPage, Request, Typed, TypedName
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.presentation import history_words
from papayoo_league.rules.names import clean_name, printable
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import responses, visitors
from papayoo_league.web.rendering import Page

T = TypeVar("T")
View = TypeVar("View", bound=Callable[..., object])
Change = Callable[[Transaction], str]
"""Carries out a form, and returns the path of the page to go to."""


def load(schema: type[Request], /, **given: object) -> dict[str, Any]:
    """A use case's keyword arguments, from the form, through the schema of the API's JSON body.

    Each field is read from the input with its key, unless it is `given`. None leaves it out,
    though an input that was emptied clears a field that may be null.
    """
    known = fields.fields_of(schema)
    values = {key: _read(key, field) for key, field in known.items() if key != "confirm"} | given
    sent = {key: value for key, value in values.items() if value is not None}
    emptied = (key for key in known.keys() - given.keys() - sent.keys() if key in request.form)
    sent |= {key: None for key in emptied if known[key].allow_none}
    try:
        return fields.gathered(schema, fields.load(schema, sent))
    except Refusal as refusal:
        raise _in_the_users_words(refusal, sent) from None


def _read(key: str, field: object) -> object:
    if key not in request.form:
        return None
    if isinstance(field, fields.Many):
        return every(key)
    if isinstance(field, fields.Flag):
        return text(key) != "no" if text(key) else None
    return text(key) if type(field) is fields.Text else typed(key)


def _in_the_users_words(refusal: Refusal, sent: dict[str, object]) -> Refusal:
    """The API names a faulty field by its key. A form quotes what was typed in it."""
    for error in refusal.facts.get("errors", ()):
        value = sent.get(error["field"])
        if value in (None, "", []):
            detail = _("Something that is needed was left blank.")
        elif isinstance(value, str):
            detail = _("“{typed}”: {detail}").format(typed=printable(value[:20]), **error)
        else:
            continue
        return Refusal(refusal.code, detail, **refusal.facts)
    return refusal


def text(name: str) -> str:
    return request.form.get(name, "").strip()


def typed(name: str) -> Typed | None:
    """An input's text, for a schema to read, or None if it was left empty."""
    return OnPage(text(name)) if text(name) else None


def every(name: str) -> list[Typed]:
    return [Typed(value.strip()) for value in request.form.getlist(name) if value.strip()]


def names(name: str) -> list[TypedName]:
    return [TypedName(value) for value in every(name)]


def lines(name: str) -> list[str]:
    return [line.strip() for line in text(name).splitlines() if line.strip()]


def ticked(name: str) -> bool:
    """A box that is not ticked is not sent, which `load` would take as no change."""
    return name in request.form


def picked(name: str) -> int:
    """The id that was picked from a list, or 0, which finds nothing."""
    return request.form.get(name, 0, int)


def id_in_url(name: str) -> int | None:
    """An optional parameter that holds an id. Anything else there finds nothing."""
    return request.args.get(name, 0, int) if request.args.get(name) else None


def version(shown: object) -> str:
    """Stands for what an edit form was filled in from."""
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


def confirm_unchanged(tx: Transaction, stored: object) -> None:
    """A form that was left open must not silently undo what someone else has changed since."""
    if request.form.get("version") not in (None, version(stored)):
        tx.answers.confirm(
            f"changed:{version(stored)}",
            _(
                "This was changed since you opened the page. "
                "Saving puts back all that your form shows."
            ),
            button=_("Save mine all the same"),
            hints=[_("To keep that change, open the page again from the menu.")],
        )


def confirm_newcomers(tx: Transaction, names: Sequence[str]) -> None:
    """A name typed in a field for newcomers may be a player's already, or a namesake's."""
    as_typed = [name for name in names if roster.meant(tx, name) == clean_name(name)]
    for meant in filter(None, roster.lookup_all(tx, as_typed)):
        tx.answers.confirm(
            f"same_person:{meant.id}",
            _("{name} is already a player. Is this the same person?").format(name=meant.name),
            button=_("Yes, it is {name}").format(name=meant.name),
            hints=[_("A namesake needs a name of their own, with an initial for instance.")],
        )


def confirm_deleting(tx: Transaction, sentence: str, name: str) -> None:
    """Asked after the deletion, which the question rolls back, so that a refusal comes first."""
    tx.answers.confirm("delete", sentence.format(name=name), button=_("Delete for good"))


def answers() -> Answers:
    """A refused form comes back with its question as buttons, and the earlier answers hidden."""
    meant = (one.partition("\t") for one in request.form.getlist("meant"))
    return Answers(
        confirmed=set(request.form.getlist("confirmed")),
        meant={slip: name for slip, _tab, name in meant},
    )


def write(change: Callable[[Transaction], T], action: Action | None = None) -> T:
    """Run a change with the form's answers. With an `action`, it is the signed-in visitor's."""
    return write_with_notes(change, action)[0]


def write_with_notes(
    change: Callable[[Transaction], T], action: Action | None, *, dry_run: bool = False
) -> tuple[T, list[str]]:
    def admitted(tx: Transaction) -> T:
        if action:
            visitors.admit_to_write(tx, action)
        return change(tx)

    return writes.run(site().database, admitted, answers=answers(), dry_run=dry_run)


def act(action: Action, change: Change, form: responses.Build | None = None) -> Response:
    """Carry out an organiser's form. A refusal shows `form` as filled in, or its own page."""

    def logged(tx: Transaction) -> tuple[str, list[str]]:
        since = history.latest_id(tx)
        return change(tx), [] if tx.notes else _what_was_done(tx, since)

    def work() -> Response:
        (path, done), said = write_with_notes(logged, action)
        return responses.go_to(path, said or done)

    return attempt(action, work, form)


def attempt(
    action: Action, work: Callable[[], Response], form: responses.Build | None = None
) -> Response:
    """Like `act`, for `work` that gives its own answer, such as a file or a secret."""
    visitors.admit(site().revision(), action)
    visitors.check_form()
    try:
        visitors.count_write()
        return work()
    except Refusal as error:
        refusal = refusals.for_strangers(error)
        if isinstance(error, Unavailable) and error.code != "database_busy":
            raise
    build = form or (lambda _tx: Page("organiser/refused.html", _(refusal.title)))
    return responses.own(action, lambda tx: filled_in(build(tx), refusal), refusal.status)


def _what_was_done(tx: Transaction, since: int) -> list[str]:
    """For a change that said nothing itself: its last history entries, in words."""
    done = history.search(tx, newest_first=True, limit=min(500, history.latest_id(tx) - since))
    # A draw is told as a draw, and not table by table.
    done = [one for one in done if one.id > since and one.session_id is None] or done
    said = dict.fromkeys(
        f"{history_words.summary(one)}." for one in reversed(done[:3]) if one.id > since
    )
    return list(said) or [_("Nothing was changed.")]


def filled_in(page: Page, refusal: Refusal | None = None) -> Page:
    return page.with_facts(refusal=refusal, form=request.form)


class Routes(Blueprint):
    """The organiser's addresses, each with the action that it needs.

    A function gets the ids in its address as keywords. So does `form`, the page for a refusal.
    """

    def page(self, rule: str, action: Action) -> Callable[[View], View]:
        """For a function that builds a page, as `responses.own` takes."""
        return self._add("GET", rule, partial(responses.own, action))

    def change(
        self, rule: str, action: Action, form: Callable[..., Page] | None = None
    ) -> Callable[[View], View]:
        """For a `Change`, as `act` takes."""
        return self._add("POST", rule, partial(act, action), form)

    def work(
        self, rule: str, action: Action, form: Callable[..., Page] | None = None
    ) -> Callable[[View], View]:
        """For a function that gives its own answer, as `attempt` takes."""
        return self._add("POST", rule, partial(attempt, action), form)

    def _add(
        self,
        method: str,
        rule: str,
        run: Callable[..., Response],
        form: Callable[..., Page] | None = None,
    ) -> Callable[[View], View]:
        def register(function: View) -> View:
            def view(**ids: object) -> Response:
                if form is None:
                    return run(partial(function, **ids))
                return run(partial(function, **ids), partial(form, **ids))

            self.add_url_rule(rule, f"{method} {rule}", view, methods=[method])
            return function

        return register
