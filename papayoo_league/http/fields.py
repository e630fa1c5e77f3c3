"""The fields of requests, and loading JSON, URLs and forms through them into typed inputs.

A limit that the club's rules enforce is only described here, so that it keeps its own code.
"""

import dataclasses
import datetime as dt
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, ClassVar, TypeVar

from marshmallow import Schema, ValidationError, fields

from papayoo_league.club.lookup import CURRENT
from papayoo_league.errors import Refusal
from papayoo_league.i18n import N_, _, alternatives
from papayoo_league.rules import dates
from papayoo_league.rules.names import MAX_NAME_LENGTH, MAX_REASON_LENGTH, printable

T = TypeVar("T")

MOST_FAULTS = 20


class Request(Schema):
    """What a request may hold. A JSON body and a form are loaded through the same one."""

    inputs: ClassVar[Mapping[str, type]] = {}
    """For each keyword here, the values named like that dataclass's fields are gathered into it."""


class Query(Request):
    """Parameters of a URL."""


class Typed(str):
    """Text from a URL or a form, which `Whole` and `Flag` read. In JSON, text is only text."""


class OnPage(Typed):
    """Text from a page's form or address, where a date may be written as the page prints it."""


class TypedName(str):
    """A player's name from a form, even if it looks like an id."""


def needed(description: str, **spec: Any) -> dict[str, Any]:
    """The arguments of a required field. `spec` holds further JSON Schema keywords."""
    return {"required": True, "metadata": {"description": description, **spec}}


def optional(description: str, *, nullable: bool = False, **spec: Any) -> dict[str, Any]:
    """The arguments of a field that may be left out. The view then gets no such keyword."""
    return {"allow_none": nullable, "metadata": {"description": description, **spec}}


class _Strict(fields.Field[T]):
    def make_error(self, key: str, **_details: Any) -> ValidationError:
        """marshmallow's own sentences are not translated."""
        if key == "required":
            return ValidationError(_("This is required."))
        return ValidationError(_("This cannot be null.") if key == "null" else self.expected())

    def expected(self) -> str:
        raise NotImplementedError

    def read(self, value: object) -> T | None:
        raise NotImplementedError

    def _deserialize(self, value: Any, *_args: Any, **_kwargs: Any) -> T:
        read = self.read(value)
        if read is None:
            raise self.make_error("invalid")
        return read


class Whole(_Strict[int], fields.Integer):
    def expected(self) -> str:
        return _("Give a whole number.")

    def read(self, value: object) -> int | None:
        if isinstance(value, Typed):
            return int(str(value)) if re.fullmatch("-?[0-9]{1,100}", str(value)) else None
        if isinstance(value, float):
            return int(value) if value.is_integer() else None
        return value if isinstance(value, int) and not isinstance(value, bool) else None


class Bounded(Whole):
    """A whole number whose limits are the API's own."""

    def __init__(self, lowest: int, highest: int, **arguments: Any) -> None:
        def check(value: int) -> None:
            if not lowest <= value <= highest:
                sentence = _("Give a number from {lowest} to {highest}.")
                raise ValidationError(sentence.format(lowest=lowest, highest=highest))

        super().__init__(validate=check, **arguments)
        self.metadata = {**self.metadata, "minimum": lowest, "maximum": highest}


class Id(Bounded):
    def __init__(self, **arguments: Any) -> None:
        super().__init__(1, 2**53 - 1, **arguments)


class Flag(_Strict[bool], fields.Boolean):
    def expected(self) -> str:
        return _("Give true or false.")

    def read(self, value: object) -> bool | None:
        if isinstance(value, Typed):
            return {"true": True, "false": False}.get(str(value).lower())
        return value if isinstance(value, bool) else None


class Text(_Strict[str], fields.String):
    def expected(self) -> str:
        return _("Give a string.")

    def read(self, value: object) -> str | None:
        if not isinstance(value, str):
            return None
        # Checked here, since a use case ignores the reason of a change that changes nothing.
        if len(value) > (limit := self.metadata.get("maxLength", len(value))):
            sentence = _("“{start}…” is too long: the limit is {limit} characters.")
            detail = sentence.format(start=printable(value[:20]), limit=limit)
            raise Refusal("text_too_long", detail, limit=limit)
        return str(value)


class Choice(Text):
    def __init__(self, choices: Iterable[str], **arguments: Any) -> None:
        super().__init__(**arguments)
        self.choices = [str(choice) for choice in choices]
        self.metadata = {**self.metadata, "enum": self.choices + [None] * self.allow_none}

    def expected(self) -> str:
        return _("Give {choices}.").format(choices=alternatives(f"“{c}”" for c in self.choices))

    def read(self, value: object) -> str | None:
        return str(value) if value in self.choices else None


class Day(_Strict[dt.date], fields.Date):
    """A date as YYYY-MM-DD, within the years that `rules.dates` allows.

    A program's date means the same in every language, so only a page's may be written otherwise.
    """

    _CENTURIES = range(dates.FIRST_YEAR // 100, dates.LAST_YEAR // 100 + 1)
    PATTERN = f"^({'|'.join(map(str, _CENTURIES))})[0-9]{{2}}-[0-9]{{2}}-[0-9]{{2}}$"

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.metadata = {**self.metadata, "pattern": self.PATTERN}

    def expected(self) -> str:
        return dates.how_to_type("2026-03-14")

    def read(self, value: object) -> dt.date | None:
        if isinstance(value, OnPage):
            if date := dates.read_typed(value):
                return date
            raise ValidationError(dates.how_to_type())
        is_iso = isinstance(value, str) and re.fullmatch(self.PATTERN, value)
        return dates.read_typed(str(value)) if is_iso else None


class Many(fields.List[Any]):
    """A list. In a URL, the parameter is repeated."""

    def __init__(
        self, item: fields.Field[Any], *, fewest: int = 0, most: int = 1000, **arguments: Any
    ) -> None:
        super().__init__(item, **arguments)
        self.fewest, self.most = fewest, most
        self.metadata = {"minItems": fewest, "maxItems": most, **self.metadata}

    def make_error(self, key: str, **_details: Any) -> ValidationError:
        if key == "required":
            return ValidationError(_("This is required."))
        return ValidationError(_("Give a list."))

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[Any]:
        if not isinstance(value, list):
            raise self.make_error("invalid")
        if not self.fewest <= len(value) <= self.most:
            sentence = _("The list's length must be from {lowest} to {highest}.")
            raise ValidationError(sentence.format(lowest=self.fewest, highest=self.most))
        return super()._deserialize(value, *args, **kwargs)


class Either(_Strict[Any]):
    """The first of several fields that takes the value."""

    def __init__(self, expected: str, *options: fields.Field[Any], **arguments: Any) -> None:
        """`expected` is the sentence for a value that none takes, marked with `N_`."""
        super().__init__(**arguments)
        self.sentence = expected
        self.options = options

    def expected(self) -> str:
        return _(self.sentence)

    def read(self, value: object) -> Any:
        for option in self.options:
            try:
                return option.deserialize(value)
            except ValidationError:
                continue
        return None


class Player(Either):
    """A player's id, or their name."""

    def __init__(self, **arguments: Any) -> None:
        super().__init__(N_("Give a player's id or name."), Id(), name("A name"), **arguments)

    def read(self, value: object) -> Any:
        return str(value) if isinstance(value, TypedName) else super().read(value)


def league(description: str) -> Either:
    expected = N_("Give a league's id, or “current”.")
    return Either(expected, Id(), Choice([CURRENT]), **optional(description))


def name(description: str, *, required: bool = True) -> Text:
    arguments = needed if required else optional
    return Text(**arguments(description, minLength=1, maxLength=MAX_NAME_LENGTH))


def reason() -> Text:
    return Text(**optional("Why, for the history", nullable=True, maxLength=MAX_REASON_LENGTH))


class Body(Request):
    """The JSON or the form of a write. `confirm` goes to the transaction, not to the view."""

    confirm = Flag(**optional("Take it as sent, after a `needs_confirmation` problem"))


class ReasonBody(Body):
    reason = reason()


class ReasonQuery(Query):
    reason = Text(**optional("Why, for the history", maxLength=MAX_REASON_LENGTH))


class WriteQuery(Query):
    """What every write takes in its URL."""

    dry_run = Flag(**optional("Check it and answer 200 with the outcome, but store nothing"))
    confirm = Flag(**optional("The same as `confirm` in the body"))
    answer = Many(Text(), most=20, **optional("One of a `needs_confirmation` problem's `choices`"))


def invalid(messages: Mapping[Any, Any]) -> Refusal:
    """`messages` has a list of sentences for each faulty field, nested as the request is."""
    errors = [{"field": field, "detail": detail} for field, detail in _faults(messages)]
    detail = " ".join(_("{field}: {detail}").format(**error) for error in errors[:3])
    return Refusal("invalid_request", detail, errors=errors[:MOST_FAULTS])


def _faults(messages: Mapping[Any, Any], parent: str = "") -> Iterator[tuple[str, str]]:
    for key, found in messages.items():
        path = f"{parent}[{key}]" if isinstance(key, int) else f"{parent}.{key}".removeprefix(".")
        if isinstance(found, Mapping):
            yield from _faults(found, path)
        else:
            yield from ((path, sentence) for sentence in found)


def load(schema: type[Request], given: dict[str, Any]) -> dict[str, Any]:
    """The checked values, by the names that use cases know them by."""
    try:
        return dict(_instance(schema).load(given))
    except ValidationError as error:
        raise invalid(error.messages_dict) from None


@cache
def _instance(schema: type[Request]) -> Request:
    return schema()


def fields_of(schema: type[Request]) -> dict[str, fields.Field[Any]]:
    """By the keys that a request gives them."""
    return {field.data_key or key: field for key, field in _instance(schema).fields.items()}


def gathered(schema: type[Request] | None, values: Mapping[str, Any]) -> dict[str, Any]:
    """`values`, with the schema's `inputs` made from those that belong to them."""
    left = dict(values)
    for keyword, kind in schema.inputs.items() if schema else ():
        names = [one.name for one in dataclasses.fields(kind) if one.name in left]
        left[keyword] = kind(**{name: left.pop(name) for name in names})
    return left
