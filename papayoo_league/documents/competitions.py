"""Documents of leagues and tournaments."""

from marshmallow import Schema, fields

from papayoo_league.club.leagues import LeagueCard
from papayoo_league.documents.base import about
from papayoo_league.rules.scoring import Scoring
from papayoo_league.rules.standings import TieBreak


class CompetitionSchema(Schema):
    id = fields.Integer(**about("Its id"))
    name = fields.String(**about("Its name"))
    scoring = fields.Enum(
        Scoring, by_value=fields.String(), attribute="rules.scoring", **about("How sessions score")
    )
    best = fields.Integer(
        attribute="rules.best", **about("Only so many sessions count", nullable=True)
    )
    min_sessions = fields.Integer(attribute="rules.min_sessions", **about("Needed to be ranked"))
    tie_breaks = fields.List(
        fields.Enum(TieBreak, by_value=fields.String()),
        attribute="rules.tie_breaks",
        **about("Tried in this order"),
    )


class LeagueSchema(CompetitionSchema):
    first_day = fields.Date(data_key="from", **about("Its first night", nullable=True))
    last_day = fields.Date(data_key="to", **about("Its last night", nullable=True))
    counts_tournaments = fields.Boolean(**about("Whether tournaments' sessions count in it"))
    closed = fields.Boolean(**about("The sessions of a closed league cannot change"))


SCHEMAS: dict[type, type[Schema]] = {LeagueCard: LeagueSchema}
