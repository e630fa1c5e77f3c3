"""A history entry's document."""

from typing import Any

from marshmallow import Schema, fields

from papayoo_league.club.history import Change
from papayoo_league.presentation import history_words
from papayoo_league.presentation.documents.base import about


class DifferenceSchema(Schema):
    what = fields.String(**about("What changed"))
    before = fields.String(**about("What it was", nullable=True))
    after = fields.String(**about("What it became", nullable=True))


class ChangeSchema(Schema):
    id = fields.Integer(**about("Rises with each change"))
    at = fields.DateTime(**about("When, in the club's time zone"))
    actor = fields.String(**about("The token's name, or the login name at the command line"))
    action = fields.String(**about("A stable word for the kind of change"))
    session_id = fields.Integer(**about("The session concerned", nullable=True))
    before = fields.Dict(**about("The facts that changed, as they were", nullable=True))
    after = fields.Dict(**about("The same, as they became", nullable=True))
    reason = fields.String(**about("Why, if a reason was given", nullable=True))
    summary = fields.String(**about("The change in words"))
    differences = fields.List(fields.Nested(DifferenceSchema), **about("Before and after in words"))

    def get_attribute(self, obj: Any, attr: str, default: Any) -> Any:
        if attr == "summary":
            return history_words.summary(obj)
        if attr == "differences":
            return list(history_words.differences(obj))
        return super().get_attribute(obj, attr, default)


SCHEMAS: dict[type, type[Schema]] = {Change: ChangeSchema}
