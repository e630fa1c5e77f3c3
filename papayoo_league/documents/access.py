"""Documents of tokens."""

from marshmallow import Schema

SCHEMAS: dict[type, type[Schema]] = {}
