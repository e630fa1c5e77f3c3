"""The JSON shapes. The command line and the API both write them, and the API's spec shows them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _

if TYPE_CHECKING:
    from marshmallow import Schema

Document = dict[str, Any]

# Each says in SCHEMAS which results it writes, and imports their use cases: the light ones first.
_MODULES = (
    "sessions",
    "history",
    "settings",
    "results",
    "players",
    "seatings",
    "competitions",
    "access",
    "table_links",
    "updates",
    "transfers",
    "conflicts",
    "syncs",
)


def of(value: object) -> Document:
    """The document for what a use case returned: one thing, or a list of one kind of thing."""
    if isinstance(value, list):
        items = _schema_of(type(value[0]))().dump(value, many=True) if value else []
        return {"items": items, "next": None}
    document: Document = _schema_of(type(value))().dump(value)
    return document


def _schema_of(kind: type) -> "type[Schema]":
    for name in _MODULES:
        schemas: dict[type, type[Schema]] = import_module(f"{__name__}.{name}").SCHEMAS
        if kind in schemas:
            return schemas[kind]
    raise KeyError(kind)


def problem(refusal: Refusal) -> Document:
    """An RFC 9457 problem, with the refusal's facts as further keys."""
    standard = {
        "status": refusal.status,
        "title": _(refusal.title),
        "code": refusal.code,
        "detail": refusal.detail,
    }
    return standard | refusal.facts | standard
