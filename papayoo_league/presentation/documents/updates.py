"""What has changed since a cursor."""

from marshmallow import Schema, fields

from papayoo_league.club.results.updates import KINDS, Updates
from papayoo_league.presentation.documents.base import about, choice


class UpdateSchema(Schema):
    kind = choice(KINDS, "What to fetch again. After `club`, anything may have changed")
    id = fields.Integer(
        **about("Null for the club, the curtain, or a competition since deleted", nullable=True)
    )


class UpdatesSchema(Schema):
    items = fields.List(fields.Nested(UpdateSchema), **about("Each thing that changed, once"))
    cursor = fields.String(**about("What to send as `since` next time"))
    more = fields.Boolean(**about("Whether further changes are waiting already"))


SCHEMAS: dict[type, type[Schema]] = {Updates: UpdatesSchema}
