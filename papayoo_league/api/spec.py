"""The OpenAPI document, made from the operations' declarations."""

import inspect
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, get_args, get_origin

import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import Schema, fields

from papayoo_league import __version__
from papayoo_league.api import problems, routes, spec_parts
from papayoo_league.api.operations import PREFIX, Operation
from papayoo_league.api.replies import PageQuery, list_of
from papayoo_league.api.spec_parts import EXAMPLES
from papayoo_league.http.fields import Body, Either, Query, WriteQuery
from papayoo_league.http.files import XLSX
from papayoo_league.presentation import access_words
from papayoo_league.presentation.fields import schema_of

Json = dict[str, Any]

_PATH_ID = re.compile(r"<(?:int:)?(\w+)>")
_BINARY = {"schema": {"type": "string", "format": "binary"}}


@lru_cache(maxsize=4)
def as_yaml(root: str = "") -> str:
    """`root` is the path prefix that the application is served under."""
    return yaml.dump(document(root), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)


def document(root: str = "") -> Json:
    plugin = _Plugin(schema_name_resolver=_schema_name)
    spec = APISpec(
        "papayoo-league",
        __version__,
        "3.1.0",
        [plugin],
        info={"description": spec_parts.INTRODUCTION},
        servers=[{"url": root + PREFIX}],
    )
    spec_parts.add_components(spec)
    problems.add_schemas(spec, routes.operations())
    for resource in routes.resources():
        spec.tag({"name": resource.tag, "description": resource.description})
    for operation in (one for one in routes.operations() if one.in_spec):
        path = _PATH_ID.sub(r"{\1}", operation.path)
        spec.path(path, operations={operation.method.lower(): _operation(operation)})
    made = spec.to_dict()
    for name, example in EXAMPLES.items():
        made["components"]["schemas"][name]["examples"] = [example]
    return {key: made[key] for key in ("openapi", "info", "servers", "tags", "paths", "components")}


def _operation(operation: Operation) -> Json:
    summary, _gap, rest = (inspect.getdoc(operation.view) or "").partition("\n\n")
    paragraphs = [rest.replace("\n", " "), access_words.sentence(operation.action)]
    if operation.by_link:
        paragraphs.append("The key of this session's table link will do as the token.")
    if operation.refuses:
        codes = ", ".join(f"`{code}`" for code in operation.refuses)
        paragraphs.append(f"Its own problems: {codes}.")
    described = {
        "operationId": operation.name,
        "tags": [operation.tag],
        "summary": summary.rstrip("."),
        "description": "\n\n".join(filter(None, paragraphs)),
        "security": _security(operation),
        "parameters": _parameters(operation),
        "requestBody": _request_body(operation),
        "responses": _responses(operation),
    }
    return {key: value for key, value in described.items() if value is not None}


def _security(operation: Operation) -> list[Json]:
    if operation.least_role:
        return [{"token": [operation.least_role.value]}]
    return [] if operation.is_open else [{}, {"token": []}]


def _parameters(operation: Operation) -> list[Json | str]:
    an_id = {"schema": {"type": "integer", "minimum": 1}, "example": 1}
    a_date = {"schema": {"type": "string", "format": "date"}, "example": "2026-03-14"}
    ids = [
        {"in": "path", "name": name, **(a_date if name == "date" else an_id)}
        for name in _PATH_ID.findall(operation.path)
    ]
    queries = [operation.query, operation.paged and PageQuery, operation.writes and WriteQuery]
    shared = ["Language", *["IdempotencyKey"] * (operation.method == "POST")]
    shared += ["IfNoneMatch"] * _has_etag(operation)
    return [*ids, *({"in": "query", "schema": query} for query in queries if query), *shared]


def _request_body(operation: Operation) -> Json | None:
    if operation.upload:
        return {
            "description": f"The file itself, of {operation.max_bytes} bytes at most",
            "required": True,
            "content": dict.fromkeys(operation.upload.media_types, _BINARY),
        }
    if operation.method in ("GET", "DELETE"):
        return None
    schema = operation.body or Body
    content: Json = {"schema": schema}
    if operation.examples:
        content["examples"] = {
            re.sub(r"\W+", "_", title.lower()): {"summary": title, "value": dict(value)}
            for title, value in operation.examples.items()
        }
    required = any(field.required for field in schema().fields.values())
    return {"required": required, "content": {"application/json": content}}


def _responses(operation: Operation) -> Json:
    statuses = dict(operation.statuses)
    if operation.writes:
        statuses.setdefault(200, "A dry run: this would be the outcome")
    responses: Json = {
        str(status): _success(operation, status, statuses[status]) for status in statuses
    }
    errors = [422, 503]
    if not operation.is_open:
        errors += [401, 403, 404, 429]
    if operation.writes:
        errors += [400, 409, 413, 415]
    responses |= {str(status): spec_parts.ERROR_NAMES[status] for status in errors}
    if _has_etag(operation):
        responses["304"] = "NotModified"
    return dict(sorted(responses.items())) | {"default": "OtherProblem"}


def _success(operation: Operation, status: int, meaning: str) -> Json:
    kind = operation.returns or operation.view.__annotations__["return"]
    content = _file(kind) if isinstance(kind, list) else {"application/json": {"schema": _of(kind)}}
    headers = ["ETag"] * _has_etag(operation) + ["Location"] * (status == 201)
    headers += ["Papayoo-Notes"] * operation.writes
    headers += ["Idempotent-Replayed"] * (operation.method == "POST")
    success = {"description": meaning, "content": content}
    return success | {"headers": {name: name for name in headers}} if headers else success


def _of(kind: Any) -> type[Schema]:
    """The schema for a view's annotation. The classes of a union share one."""
    if get_origin(kind) is None:
        return schema_of(kind)
    inner = _of(get_args(kind)[0])
    return list_of(inner) if get_origin(kind) is list else inner


def _file(media_types: Sequence[str]) -> Json:
    text = {"schema": {"type": "string"}}
    content = {kind: text if kind.startswith("text/") else _BINARY for kind in media_types}
    if XLSX in content:
        # Client generators know bytes by this type alone, and drop an answer that lacks it.
        content["application/octet-stream"] = _BINARY
    return content


def _has_etag(operation: Operation) -> bool:
    return not (operation.writes or operation.own_transaction or operation.is_open)


def _schema_name(schema: type[Schema] | Schema) -> str:
    kind = schema if isinstance(schema, type) else type(schema)
    return kind.__name__.removesuffix("Schema")


class _Converter(OpenAPIConverter):
    def field2property(self, field: fields.Field[Any]) -> Json:
        described: Json = super().field2property(field)
        if isinstance(field, Either):
            described["anyOf"] = [self.field2property(option) for option in field.options]
            described["anyOf"] += [{"type": "null"}] * field.allow_none
            described.pop("type", None)
        return described

    def schema2jsonschema(self, schema: Any) -> Json:
        described: Json = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        if not isinstance(schema, Body | Query):
            # A later release may add keys to an answer.
            described.pop("additionalProperties", None)
        return described


class _Plugin(MarshmallowPlugin):
    Converter = _Converter


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.represent_text)
