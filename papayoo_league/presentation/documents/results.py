"""Documents of standings, ratings, predictions and club records."""

from marshmallow import Schema, fields

from papayoo_league.club.results.ratings import Prediction, RatingLine
from papayoo_league.club.results.records import KINDS, Record
from papayoo_league.club.results.standings import DECIMALS, Standings
from papayoo_league.presentation.documents.base import Rounded, about, choice
from papayoo_league.rules.scoring import Scoring


class StandingSchema(Schema):
    rank = fields.Integer(
        **about("Null for guests, the disqualified and those short of the minimum", nullable=True)
    )
    player_id = fields.Integer(**about("The player"))
    name = fields.String(**about("The player's name"))
    sessions = fields.Integer(**about("Games played, dropped ones too"))
    wins = Rounded(DECIMALS, **about("A whole number, except in a table made final before 2.0.0"))
    rounds = fields.Integer(**about("Rounds played"))
    points = fields.Integer(**about("Points taken, penalties included"))
    score = Rounded(DECIMALS, **about("The figure that ranks: lowest first, except under places"))
    movement = fields.Integer(
        **about("Ranks gained since the previous night or rotation", nullable=True)
    )
    decided_by = fields.String(**about("The tie-break that decided, or `final`", nullable=True))
    dropped = fields.List(fields.Integer(), **about("The sessions left out of the score"))
    guest = fields.Boolean(**about("Whether the player is unranked for being a guest"))
    final_total = fields.Integer(**about("Their total in a final, which decides", nullable=True))
    withdrawn = fields.Boolean(**about("Whether the player has withdrawn from this tournament"))
    disqualified = fields.Boolean(**about("Whether the player is unranked for being disqualified"))


class StandingsSchema(Schema):
    title = fields.String(**about("The league, tournament or dates covered"))
    scoring = choice(Scoring, "What `score` means")
    items = fields.List(fields.Nested(StandingSchema), attribute="lines", **about("Best first"))
    next = fields.String(dump_default=None, allow_none=True, metadata={"description": "Next page"})


class RatingSchema(Schema):
    rank = fields.Integer(**about("Null for guests and inactive players", nullable=True))
    player_id = fields.Integer(**about("The player"))
    name = fields.String(**about("The player's name"))
    rating = Rounded(1, **about("A newcomer starts at 1500"))
    uncertainty = Rounded(1, **about("One standard deviation"))
    rounds = fields.Integer(**about("Rounds rated"))
    provisional = fields.Boolean(**about("True below 40 rounds"))
    guest = fields.Boolean(**about("Whether the player is a guest"))
    active = fields.Boolean(**about("False for someone who no longer comes"))


class PredictionSchema(Schema):
    player_id = fields.Integer(**about("The player"))
    name = fields.String(**about("The player's name"))
    rating = Rounded(1, **about("The rating that the prediction rests on"))
    provisional = fields.Boolean(**about("Whether that rating is provisional"))
    expected_points = Rounded(2, **about("Points expected in one round"))
    expected_total = Rounded(1, **about("Points expected in the whole session"))
    win_chance = Rounded(4, **about("The chance of winning the session, from 0 to 1"))


class RecordSchema(Schema):
    kind = choice(KINDS, "Which record")
    title = fields.String(**about("The same, in words"))
    player_id = fields.Integer(**about("Its holder"))
    name = fields.String(**about("The holder's name"))
    value = Rounded(2, **about("The mark"))
    session_id = fields.Integer(**about("Where it was set", nullable=True))
    date = fields.Date(**about("When it was set", nullable=True))


SCHEMAS: dict[type, type[Schema]] = {
    Prediction: PredictionSchema,
    RatingLine: RatingSchema,
    Record: RecordSchema,
    Standings: StandingsSchema,
}
