"""Documents of a sync."""

from marshmallow import Schema, fields

from papayoo_league.club.sync.identities import Identity
from papayoo_league.club.sync.summaries import Synced
from papayoo_league.presentation.documents.base import about


class IdentitySchema(Schema):
    club = fields.String(**about("The same in every copy of one club"))
    blank = fields.Boolean(**about("It never held anything, and can become any club's copy"))
    revision = fields.String(**about("It changes with every write"))


class CountsSchema(Schema):
    added = fields.Integer(**about("How many were added"))
    changed = fields.Integer(**about("How many were changed"))
    removed = fields.Integer(**about("How many were removed"))
    altered = fields.List(fields.String(), **about("The first few that were changed or removed"))


class TakenSchema(Schema):
    players = fields.Nested(CountsSchema, **about("Players"))
    sessions = fields.Nested(CountsSchema, **about("Sessions"))
    leagues = fields.Nested(CountsSchema, **about("Leagues"))
    tournaments = fields.Nested(CountsSchema, **about("Tournaments"))
    rounds = fields.Integer(**about("Rounds added, counting those that final totals stand for"))
    first = fields.Date(**about("The earliest night that changed", nullable=True))
    last = fields.Date(**about("The latest night that changed", nullable=True))
    new_players = fields.List(fields.String(), **about("Players added"))
    same_players = fields.List(fields.String(), **about("Typed on both copies, and now one player"))
    history = fields.Integer(**about("Entries added to the history"))
    conflicts = fields.Integer(**about("How many conflicts are now open"))


class SyncedSchema(TakenSchema):
    source = fields.String(**about("The file, the website, or the token that sent it"))
    copy = fields.String(**about("Where the club was copied to first", nullable=True))
    sent = fields.Nested(TakenSchema, **about("What changed on the website", nullable=True))


SCHEMAS: dict[type, type[Schema]] = {Identity: IdentitySchema, Synced: SyncedSchema}
