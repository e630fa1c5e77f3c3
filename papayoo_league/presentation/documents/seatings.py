"""A seating's document."""

from marshmallow import Schema, fields

from papayoo_league.club.play.schedules import Seating
from papayoo_league.presentation.documents.base import about, choice
from papayoo_league.rules.sessions import Status


class SeatedSchema(Schema):
    player_id = fields.Integer(**about("Null in a numbered plan", nullable=True))
    name = fields.String(**about("The player's name, or their number in a plan"))


class TableSchema(Schema):
    number = fields.Integer(**about("From 1"))
    session_id = fields.Integer(**about("Null in a plan or a dry run", nullable=True))
    status = choice(Status, "Its session's", nullable=True)
    rounds_played = fields.Integer(**about("In that session"))
    players = fields.List(fields.Nested(SeatedSchema), **about("Clockwise"))


class RotationSchema(Schema):
    number = fields.Integer(**about("From 1, within the tournament or the night"))
    final = fields.Boolean(**about("Whether this is the final table"))
    tables = fields.List(fields.Nested(TableSchema), **about("In order"))


class QualitySchema(Schema):
    repeated_neighbours = fields.Integer(**about("Passes to a left neighbour for a second time"))
    most_meetings = fields.Integer(**about("The most times that any pair meets"))
    repeat_meetings = fields.Integer(**about("Meetings beyond each pair's first"))
    odd_table_spread = fields.Integer(**about("The most turns at odd-sized tables less the fewest"))


class SeatingSchema(Schema):
    rotations = fields.List(fields.Nested(RotationSchema), **about("In order"))
    quality = fields.Nested(QualitySchema, **about("Of a whole plan", nullable=True))


SCHEMAS: dict[type, type[Schema]] = {Seating: SeatingSchema}
