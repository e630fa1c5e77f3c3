"""Documents of imports, backups and checks."""

from marshmallow import Schema

SCHEMAS: dict[type, type[Schema]] = {}
