"""The club's own document."""

from marshmallow import Schema, fields

from papayoo_league.club.settings import ClubCard
from papayoo_league.presentation.documents.base import about


class ClubSchema(Schema):
    name = fields.String(**about("The club's name", nullable=True))
    timezone = fields.String(**about("Decides which night a session belongs to"))
    private = fields.Boolean(**about("Whether reading needs a token"))
    tonight = fields.Date(**about("The date that a session started now would get"))
    path = fields.String(**about("Where the database is; shown to admins only", nullable=True))
    backup_folder = fields.String(**about("Where automatic copies go, if chosen", nullable=True))
    last_backup = fields.DateTime(**about("When a backup was last written", nullable=True))
    players = fields.Integer(**about("How many players there are"))
    sessions = fields.Integer(**about("How many sessions"))
    rounds = fields.Integer(**about("How many rounds"))
    leagues = fields.Integer(**about("How many leagues"))
    tournaments = fields.Integer(**about("How many tournaments"))


SCHEMAS: dict[type, type[Schema]] = {ClubCard: ClubSchema}
