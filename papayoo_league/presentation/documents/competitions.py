"""Documents of leagues and tournaments."""

from marshmallow import Schema, fields

from papayoo_league.club.competitions.leagues import LeagueCard
from papayoo_league.club.competitions.tournaments import EntrantLine, TournamentCard
from papayoo_league.presentation.documents.base import about, choice
from papayoo_league.presentation.documents.seatings import RotationSchema
from papayoo_league.rules.scoring import Scoring
from papayoo_league.rules.standings import TieBreak
from papayoo_league.rules.tournaments import Draw, Missed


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


class EntrantSchema(Schema):
    player_id = fields.Integer(**about("The player"))
    name = fields.String(**about("The player's name"))
    guest = fields.Boolean(**about("A guest of the club, who is ranked in the tournament"))
    withdrawn = fields.Boolean(**about("Left out of later draws"))
    groups = fields.List(fields.String(), **about("Such as a category or a home club"))
    checked_in = fields.Boolean(**about("Once anyone has checked in, only they are drawn"))
    disqualified = fields.Boolean(**about("Unranked, and left out of later draws"))
    pinned_table = fields.Integer(
        **about("The table at which they stay. Shown to scorers and admins only", nullable=True)
    )
    apart_from = fields.List(
        fields.Integer(),
        **about("Players never drawn to their table. Shown to scorers and admins only"),
    )


class NoticeSchema(Schema):
    code = choice(
        ["stale_final", "constraint", "no_seat", "open_again"],
        "What kind of thing no longer fits",
    )
    detail = fields.String(**about("The same in words, with its remedy"))
    redraw = fields.Boolean(**about("Whether drawing again would put it right"))


class TournamentSchema(CompetitionSchema):
    date = fields.Date(**about("Null if each table is dated when it plays", nullable=True))
    rotations = fields.Integer(**about("How many are planned, without the final"))
    rounds = fields.Integer(**about("In each session"))
    table_size = fields.Integer(**about("The most players at a table, where the field allows"))
    draw = choice(Draw, "How players are seated")
    seed = fields.Integer(**about("The same seed and field give the same draw"))
    missed = choice(Missed, "What a missed rotation scores")
    finished = fields.Boolean(**about("Whether the event is over"))
    players = fields.List(fields.Nested(EntrantSchema), **about("In order of entry"))
    drawn = fields.List(fields.Nested(RotationSchema), **about("The rotations so far"))
    tables_out = fields.List(fields.Integer(), **about("The latest rotation's unfinished tables"))
    groups = fields.List(fields.String(), **about("Those that its entrants belong to"))
    groups_apart = fields.List(fields.String(), **about("Those never drawn to one table"))
    notices = fields.List(
        fields.Nested(NoticeSchema), **about("What no longer fits the latest draw")
    )


SCHEMAS: dict[type, type[Schema]] = {
    LeagueCard: LeagueSchema,
    TournamentCard: TournamentSchema,
    EntrantLine: EntrantSchema,
}
