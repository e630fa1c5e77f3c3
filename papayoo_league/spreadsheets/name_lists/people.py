"""The options for reading a list, the people read from it, and the handling of repeated names."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import count

from papayoo_league.confirmations import Answers
from papayoo_league.i18n import _
from papayoo_league.rules.names import name_key
from papayoo_league.spreadsheets.files.cells import quoted, some
from papayoo_league.spreadsheets.questions import Repeated

MAX_BYTES = 2_000_000
ALIAS_SEPARATOR = " / "


class Meaning(StrEnum):
    """What a column holds."""

    NAME = "name"  # Several are joined, in the order given.
    FIRST_NAME = "first-name"
    LAST_NAME = "last-name"
    STATUS = "status"
    GROUP = "group"
    GUEST = "guest"
    ACTIVE = "active"
    ALIASES = "aliases"
    IGNORE = "ignore"


NAMING = (Meaning.FIRST_NAME, Meaning.NAME, Meaning.LAST_NAME)
MARKS = (Meaning.GUEST, Meaning.ACTIVE, Meaning.ALIASES)
"""What the export of players holds beside their names."""
ENTRY = (Meaning.GROUP, Meaning.STATUS)
"""What a tournament takes. With the status, those who cancelled stay on the list, marked so."""


@dataclass(frozen=True, kw_only=True)
class Choices:
    """None leaves a matter to the reader."""

    columns: Sequence[str] = ()
    """Each is a heading, or `@` and a letter, and then `=MEANING` unless it holds names."""
    headings: bool | None = None
    sheet: str | None = None
    encoding: str | None = None
    repeated: str | None = None

    @property
    def stated(self) -> list[tuple[str, Meaning]]:
        return [_with_meaning(column) for column in self.columns]


def _with_meaning(typed: str) -> tuple[str, Meaning]:
    column, sign, meaning = (part.strip() for part in typed.rpartition("="))
    if sign and meaning.lower() in list(Meaning):
        return column, Meaning(meaning.lower())
    return typed.strip(), Meaning.NAME


@dataclass(frozen=True)
class Person:
    name: str
    line: int = 0
    group: str = ""
    guest: bool = False
    active: bool = True
    aliases: tuple[str, ...] = ()
    first_names: int = 0  # How many of the name's words, if the file has the surname apart.
    cancelled: bool = False
    is_listed: bool = field(default=False, compare=False)  # In a file, and not typed.


def each_once(
    people: Sequence[Person], answers: Answers, repeated: str | None = None
) -> tuple[list[Person], list[str]]:
    """`people` under different names, and notes on what it took. A plain yes makes namesakes."""
    rows: dict[str, list[Person]] = defaultdict(list)
    for person in (one for one in people if not one.cancelled):
        rows[name_key(person.name)].append(person)
    # Whoever cancelled may have signed up again.
    settled = [one for one in people if one.cancelled and name_key(one.name) not in rows]
    taken, notes = set(rows), []
    for key, (first, *others) in rows.items():
        settled.append(first)
        if not others:
            continue
        facts = {"name": quoted(first.name), "lines": some(one.line for one in rows[key])}
        if (repeated or _ask(answers, key, rows[key])) == Repeated.ONCE:
            notes.append(_("{name}, on lines {lines}, was taken once.").format(**facts))
            continue
        free = (f"{first.name} ({number})" for number in count(2))
        for other in others:
            name = next(one for one in free if name_key(one) not in taken)
            settled.append(replace(other, name=name))
        sentence = _("{name}, on lines {lines}, was taken as namesakes, who are numbered.")
        notes.append(sentence.format(**facts))
    return sorted(settled, key=lambda person: person.line), notes


def _ask(answers: Answers, key: str, rows: Sequence[Person]) -> Repeated:
    name, lines, question = quoted(rows[0].name), [one.line for one in rows], f"repeated:{key}"
    sentence = _("{name} is on lines {lines}. Are they different people?")
    choices = {
        Repeated.NAMESAKES.value: _("Different people"),
        Repeated.ONCE.value: _("The same person"),
    }
    hints = [_("If so, the second becomes “{name} (2)”, to be renamed.").format(name=name)]
    detail = sentence.format(name=name, lines=some(lines))
    facts = {"name": name, "lines": lines, "option": "repeated"}
    return Repeated(answers.choose(question, detail, choices, hints=hints, **facts))
