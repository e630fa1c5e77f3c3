"""A form's list of people: typed a line each, or loaded from a file to be checked first.

The file waits on the server, so that it can be read again with other columns.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace

from flask import Response, request
from werkzeug.datastructures import MultiDict

from papayoo_league.club.access.policy import Action
from papayoo_league.errors import Refusal
from papayoo_league.http.site import site
from papayoo_league.i18n import _, ngettext
from papayoo_league.rules.names import name_key
from papayoo_league.spreadsheets.name_lists import tables
from papayoo_league.spreadsheets.name_lists.people import (
    MAX_BYTES,
    Choices,
    Meaning,
    Person,
    each_once,
)
from papayoo_league.spreadsheets.name_lists.reader import NameList, Outline, read_list
from papayoo_league.spreadsheets.questions import TwoReadings
from papayoo_league.spreadsheets.text import ENCODINGS
from papayoo_league.storage.transaction import Transaction
from papayoo_league.transfers import import_names
from papayoo_league.web import forms, responses, uploads, visitors
from papayoo_league.web.rendering import Page

MOST_NAMES = 1_000

Form = MultiDict[str, str]

_COLUMN_INPUTS = {
    "first_name_column": Meaning.FIRST_NAME,
    "name_column": Meaning.NAME,
    "status_column": Meaning.STATUS,
    "group_column": Meaning.GROUP,
}
_OF_ONE_SHEET = ("first_name_column", "name_column", "status_column", "headings")


@dataclass(frozen=True)
class ListForm:
    """A form with a list in its input `box`, which `takes` these columns besides the names."""

    action: Action
    page: responses.Build
    takes: Collection[Meaning] = ()
    box: str = "names"
    needs_names: bool = True
    place: Callable[[Transaction, Form, list[str]], list[str]] | None = None
    """Puts some of a file's names elsewhere in the form, and returns those left for the box."""

    def act(self, use: Callable[[Transaction, list[Person]], str]) -> Response:
        """Give the people to `use`. A file's names go into the form instead, which comes back."""
        visitors.admit(site().revision(), self.action)
        try:
            uploads.allow(MAX_BYTES, tables.too_long)
        except Refusal as refusal:
            # A body that was too large cannot be read, so what was typed beside it is lost.
            return self._show(MultiDict(), refusal)
        visitors.check_form()
        form = MultiDict(request.form)
        if forms.ticked("without_file"):
            uploads.discard(form.pop("upload", ""))
            form.poplist("has_marks")
        if _has_file() or (form.get("upload") and form.get("read_as") != _version(form)):
            return self._load(form)

        def change(tx: Transaction) -> str:
            people, notes = each_once(self._typed(form), tx.answers)
            for note in notes:
                tx.note(note)
            return use(tx, people)

        response = forms.act(self.action, change, lambda tx: self._with_outline(tx, form))
        if response.status_code == 303:
            uploads.discard(form.get("upload", ""))
        return response

    def _typed(self, form: Form) -> list[Person]:
        lines = _within_limit(forms.lines(self.box))
        if self.needs_names and not lines:
            raise Refusal("invalid_name", _("Name at least one player."))
        marked = self._read(form).people if form.get("has_marks") else []
        by_name = {name_key(one.name): one for one in marked if not one.cancelled}
        people = [one for one in marked if one.cancelled]
        for number, line in enumerate(lines, 1):
            name, group = _name_and_group(line) if Meaning.GROUP in self.takes else (line, "")
            person = by_name.get(name_key(name[:1000]), Person(name))
            people.append(replace(person, name=name, group=group, line=number))
        return people

    def _read(self, form: Form, outline: Outline | None = None) -> NameList:
        data = uploads.staged(form["upload"]).read_bytes()
        with site().database.reading() as tx:
            known = import_names.occasion(tx).names
        return read_list(data, _choices(form), self.takes, outline=outline, known=known)

    def _load(self, form: Form) -> Response:
        outline = Outline()
        try:
            _receive(form)
            found = self._read(form, outline)
            people, notes = each_once(found.people, forms.answers())
            people = [one for one in people if not one.cancelled]
            lines = [f"{one.name} [{one.group}]" if one.group else one.name for one in people]
            replaced = {*form.get("loaded", "").splitlines(), *lines}
            kept = [line for line in forms.lines(self.box) if line not in replaced]
            _within_limit([*kept, *lines])
        except Refusal as refusal:
            if not (outline.columns or outline.sheets or "choices" in refusal.facts):
                uploads.discard(form.pop("upload", ""))
            return self._show(form, refusal, **_options(outline))
        form["read_as"], form["loaded"] = _version(form), "\n".join(lines)
        has_marks = Meaning.STATUS in self.takes or any(
            one.guest or one.aliases or not one.active or one.first_names > 1 for one in people
        )
        form["has_marks"] = "yes" if has_marks else ""
        sentence = ngettext(
            "{count} name was read. Check it below, then press the button again.",
            "{count} names were read. Check them below, then press the button again.",
            len(lines),
        )
        said = [sentence.format(count=len(lines)), *found.notes, *notes]

        def fill_in(tx: Transaction) -> Page:
            left = self.place(tx, form, lines) if self.place else lines
            form[self.box] = "\n".join([*kept, *left])
            return self.page(tx).with_facts(form=form, loaded=said, **_options(outline))

        return responses.own(self.action, fill_in)

    def _with_outline(self, tx: Transaction, form: Form) -> Page:
        """After a refusal, the columns can still be chosen."""
        outline = Outline()
        if form.get("upload"):
            with suppress(Refusal):
                self._read(form, outline)
        return self.page(tx).with_facts(**_options(outline))

    def _show(self, form: Form, refusal: Refusal, **facts: object) -> Response:
        facts["question" if isinstance(refusal, TwoReadings) else "refusal"] = refusal
        return responses.own(
            self.action, lambda tx: self.page(tx).with_facts(form=form, **facts), refusal.status
        )


def _options(outline: Outline) -> dict[str, object]:
    """What the lists that say how to read the file offer."""
    return {
        "sheet_options": [(sheet, sheet) for sheet in outline.sheets],
        "column_options": [
            (f"@{column.letter}", " · ".join(filter(None, column))) for column in outline.columns
        ],
        "encodings": list(ENCODINGS.items()),
    }


def _has_file() -> bool:
    return "file" in request.files and bool(request.files["file"].filename)


def _receive(form: Form) -> None:
    """Keep a new file. What was chosen for another file, or another sheet, does not hold for it."""
    stale: tuple[str, ...] = ()
    if _has_file():
        if earlier := form.pop("upload", ""):
            uploads.discard(earlier)
            stale = (*_OF_ONE_SHEET, "sheet", "encoding", "confirmed")
        form["upload"] = uploads.stage(uploads.sent())
    elif form.get("sheet", "") != form.get("sheet_was", ""):
        stale = _OF_ONE_SHEET
    for name in (*stale, "read_as", "has_marks", "without_file"):
        form.poplist(name)


def _choices(form: Form) -> Choices:
    typed = ((form.get(name, "").strip(), meaning) for name, meaning in _COLUMN_INPUTS.items())
    return Choices(
        columns=[f"{column}={meaning}" for column, meaning in typed if column],
        headings={"yes": True, "no": False}.get(form.get("headings", "")),
        sheet=form.get("sheet") or None,
        encoding=form["encoding"] if form.get("encoding") in ENCODINGS else None,
    )


def _version(form: Form) -> str:
    return forms.version(_choices(form))


def _name_and_group(line: str) -> tuple[str, str]:
    """From `Ana [Juniors]`, or a name alone."""
    name, bracket, group = line.removesuffix("]").rpartition("[")
    return (name.strip(), group.strip()) if bracket and line.endswith("]") else (line, "")


def _within_limit(lines: list[str]) -> list[str]:
    if len(lines) > MOST_NAMES:
        sentence = _("This list is too long: a page takes {names} names at a time.")
        raise Refusal("file_too_large", sentence.format(names=MOST_NAMES))
    return lines
