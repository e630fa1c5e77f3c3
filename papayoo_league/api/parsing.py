"""Parsing a request's URL and JSON body into checked values, or a refusal that names the fault."""

import json
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NoReturn

from flask import request
from marshmallow import fields
from werkzeug.exceptions import RequestEntityTooLarge

from papayoo_league.errors import Refusal
from papayoo_league.http.fields import MOST_FAULTS, Request, Typed, fields_of, invalid, load
from papayoo_league.http.refusals import Malformed, TooLarge, WrongMediaType
from papayoo_league.i18n import _, alternatives
from papayoo_league.rules.names import printable

MAX_DEPTH = 20


def query(schema: type[Request]) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for key, field in fields_of(schema).items():
        if values := request.args.getlist(key, Typed):
            if len(values) > 1 and not isinstance(field, fields.List):
                raise invalid({key: [_("This is given more than once.")]})
            given[key] = values if isinstance(field, fields.List) else values[0]
    return load(schema, given)


def check_no_other_parameter(known: Collection[str]) -> None:
    """A misspelt one must not be passed over. Those that begin with `_` are the caller's own."""
    _check_known([key for key in request.args if not key.startswith("_")], {"lang", *known})


def body(schema: type[Request], data: bytes) -> dict[str, Any]:
    """No body at all stands for an empty object."""
    if data:
        check_media_type(["application/json"])
    document = _decoded(data) if data else {}
    if not isinstance(document, dict):
        raise Refusal("invalid_request", _("The body must be a JSON object."), errors=[])
    _check_known(document, set(fields_of(schema)))
    return load(schema, document)


def data(max_bytes: int) -> bytes:
    # One byte over, since a body of unknown length is cut at the limit without a word.
    request.max_content_length = max_bytes + 1
    try:
        received = request.get_data()
    except RequestEntityTooLarge:
        raise too_large(max_bytes) from None
    if len(received) > max_bytes:
        raise too_large(max_bytes)
    return received


def check_media_type(accepted: Sequence[str]) -> None:
    if request.mimetype not in accepted:
        raise WrongMediaType(
            "unsupported_media_type",
            _("Send the body with the Content-Type {types}.").format(types=alternatives(accepted)),
        )


def too_large(limit: int) -> TooLarge:
    sentence = _("The body is larger than the limit of {limit} bytes.")
    return TooLarge("body_too_large", sentence.format(limit=limit), limit=limit)


def _check_known(given: Iterable[str], known: set[str]) -> None:
    if unknown := [printable(key[:40]) for key in given if key not in known]:
        sentence = _("This is not one of {choices}.").format(choices=alternatives(sorted(known)))
        raise invalid({key: [sentence] for key in unknown[:MOST_FAULTS]})


def _decoded(data: bytes) -> object:
    try:
        text = data.decode("utf-8-sig")
        document = json.loads(text, parse_constant=_not_a_number, object_pairs_hook=_object)
        _check_depth(document, MAX_DEPTH)
    except UnicodeDecodeError:
        raise _malformed(_("The body is not in UTF-8.")) from None
    except json.JSONDecodeError as error:
        sentence = _("The body is not valid JSON, at line {line}, column {column}.")
        raise _malformed(sentence.format(line=error.lineno, column=error.colno)) from None
    except RecursionError:
        sentence = _("The body is nested more than {limit} deep.")
        raise _malformed(sentence.format(limit=MAX_DEPTH)) from None
    except ValueError:
        raise _malformed(_("The body holds a number that cannot be read.")) from None
    return document


def _not_a_number(word: str) -> NoReturn:
    raise ValueError(word)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            sentence = _("The body has the key “{key}” twice.")
            raise _malformed(sentence.format(key=printable(key[:40])))
        found[key] = value
    return found


def _check_depth(value: object, left: int) -> None:
    if isinstance(value, dict | list):
        if not left:
            raise RecursionError
        for item in value.values() if isinstance(value, dict) else value:
            _check_depth(item, left - 1)


def _malformed(detail: str) -> Malformed:
    return Malformed("malformed_json", detail)
