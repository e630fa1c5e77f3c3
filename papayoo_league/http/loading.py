"""From what a request holds to a use case's inputs, for JSON, URLs and forms alike."""

import dataclasses
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from marshmallow import ValidationError, fields

from papayoo_league.errors import Refusal
from papayoo_league.http.fields import Request
from papayoo_league.i18n import _

MOST_FAULTS = 20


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
