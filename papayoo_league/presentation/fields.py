"""The fields of JSON documents, and the schema that a result's own class describes.

A field or property that is `Annotated` with a description is a key. After the description, a dict
may give its `decimals` or its `enum`. Every key is always there, with null for nothing.
"""

import datetime as dt
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cache
from types import NoneType
from typing import Annotated, Any, SupportsFloat, get_args, get_origin, get_type_hints

from marshmallow import Schema, fields

from papayoo_league.i18n import rounded

_PLAIN: dict[type, type[fields.Field[Any]]] = {
    bool: fields.Boolean,
    int: fields.Integer,
    str: fields.String,
    dt.date: fields.Date,
    dt.datetime: fields.DateTime,
}
_JSON_TYPES = {_PLAIN[kind]: kind for kind in (bool, int, str)}


def about(description: str, *, nullable: bool = False, **spec: Any) -> dict[str, Any]:
    """The arguments that make a field required, and describe it in the API's spec."""
    metadata = {"description": description, **spec}
    return {"required": True, "allow_none": nullable, "metadata": metadata}


def choice(choices: Iterable[str], description: str, *, nullable: bool = False) -> fields.String:
    allowed: list[str | None] = [str(one) for one in choices]
    return fields.String(**about(description, nullable=nullable, enum=allowed + [None] * nullable))


class Rounded(fields.Float):
    """A fraction or a float, rounded for display. Ranking is done before, and exactly."""

    def __init__(self, decimals: int, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.decimals = decimals

    def _serialize(self, value: SupportsFloat | None, *_args: Any, **_kwargs: Any) -> float | None:
        return None if value is None else rounded(value, self.decimals)


RESHAPED: dict[type, type[Schema]] = {}
"""The classes whose schemas are written by hand, in `documents`."""


def schema_of(kind: type) -> type[Schema]:
    return RESHAPED.get(kind) or derived(kind)


class _Derived(Schema):
    """It reads plain values directly, in a third of the time that their fields would take."""

    def _serialize(self, obj: Any, *, many: bool = False) -> Any:
        if many or type(self).get_attribute is not Schema.get_attribute:
            return super()._serialize(obj, many=many)
        document = {}
        for key, field in self.dump_fields.items():
            if kind := _JSON_TYPES.get(type(field)):
                document[key] = None if (value := getattr(obj, key)) is None else kind(value)
            else:
                document[key] = field.serialize(key, obj, getattr)
        return document


@cache
def derived(kind: type) -> type[Schema]:
    """Its name in the API's spec is that of the class, less any `Card` or `Line`."""
    hints = get_type_hints(kind, include_extras=True)
    for name, member in vars(kind).items():
        if isinstance(member, property):
            hints[name] = get_type_hints(member.fget, include_extras=True)["return"]
    keys = {key: get_args(hint) for key, hint in hints.items() if get_origin(hint) is Annotated}
    return _Derived.from_dict(
        {key: _described(*arguments) for key, arguments in keys.items()},
        name=kind.__name__.removesuffix("Card").removesuffix("Line") + "Schema",
    )


def list_of(kind: type, description: str, **arguments: Any) -> fields.Field[Any]:
    """A key that holds plain values, or results of a class."""
    return fields.List(_of(kind), **about(description), **arguments)


def _described(hint: Any, description: str, more: dict[str, Any] | None = None) -> Any:
    nullable, more = NoneType in get_args(hint), more or {}
    kind = get_args(hint)[0] if nullable else hint
    if "enum" in more or (isinstance(kind, type) and issubclass(kind, StrEnum)):
        return choice(more.get("enum", kind), description, nullable=nullable)
    arguments = about(description, nullable=nullable)
    return Rounded(more["decimals"], **arguments) if "decimals" in more else _of(kind, **arguments)


def _of(kind: Any, **arguments: Any) -> fields.Field[Any]:
    if get_origin(kind) in (tuple, Sequence):
        return fields.List(_of(get_args(kind)[0]), **arguments)
    if kind in _PLAIN:
        return _PLAIN[kind](**arguments)
    return fields.Nested(schema_of(kind), **arguments)
