"""A conflict's document."""

from marshmallow import Schema, fields

from papayoo_league.club.play.conflicts import ConflictCard, Keep, Why
from papayoo_league.presentation.documents.base import about, choice


class ConflictSchema(Schema):
    id = fields.Integer(**about("The conflict"))
    kind = fields.String(**about("`hand`: a round that a phone sent"))
    why = choice(Why, "Why it was not simply stored")
    at = fields.DateTime(**about("When it was played"))
    session_id = fields.Integer(**about("Null if its table was drawn again", nullable=True))
    number = fields.Integer(
        data_key="round", **about("The round that it was sent for, or may repeat")
    )
    players = fields.List(fields.Integer(), **about("In seat order"))
    names = fields.List(fields.String(), **about("The same, by name"))
    ours = fields.List(fields.Integer(), **about("That round's points on the sheet", nullable=True))
    theirs = fields.List(fields.Integer(), **about("The points that were sent"))
    kept = choice(Keep, "Null while it is open", nullable=True)


SCHEMAS: dict[type, type[Schema]] = {ConflictCard: ConflictSchema}
