"""A session's document."""

from marshmallow import Schema, fields

from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.presentation.documents.base import Rounded, about, choice
from papayoo_league.rules.cards import ORDINARY_SUITS
from papayoo_league.rules.sessions import Status

_BY_SEAT = "One for each of `seats`, null for whoever was not at the table"


class RatingChangeSchema(Schema):
    before = Rounded(1, **about("The rating before the session"))
    after = Rounded(1, **about("The rating after its rounds so far"))
    change = Rounded(1, **about("The difference"))
    expected = Rounded(1, **about("The points a round that would have left the rating as it was"))
    taken = Rounded(1, **about("The points a round that were taken"))


class SeatSchema(Schema):
    player_id = fields.Integer(**about("The player"))
    name = fields.String(**about("The player's name"))
    total = fields.Integer(**about("Points in the whole game so far, penalties included"))
    place = fields.Integer(
        **about("Null for whoever missed rounds. Equal totals share one", nullable=True)
    )
    penalty = fields.Integer(**about("The part of the total that is penalties"))
    inferred = fields.Boolean(**about("Whether a final total was entered as the rest"))
    rounds = fields.Integer(**about("The rounds that they sat for, annulled ones left out"))
    seated = fields.Boolean(**about("Whether they are at the table now, or were at the end"))
    rating = fields.Nested(RatingChangeSchema, **about("Null if not rated", nullable=True))


class RoundSchema(Schema):
    number = fields.Integer(**about("From 1"))
    dealer = fields.String(**about("The dealer's name"))
    papayoo = choice(ORDINARY_SUITS, "The suit that the die showed", nullable=True)
    points = fields.List(
        fields.Integer(allow_none=True), **about(f"{_BY_SEAT}. Null if annulled", nullable=True)
    )
    annulled = fields.Boolean(**about("An annulled round counts nowhere"))
    inferred = fields.String(**about("The name of whoever took the rest", nullable=True))
    cards = fields.List(
        fields.List(fields.String(), allow_none=True),
        **about("The cards taken, in seat order, where they were entered", nullable=True),
    )
    tricks = fields.List(
        fields.List(fields.String()), **about("The log of play, if entered", nullable=True)
    )


class TotalsLineSchema(Schema):
    number = fields.Integer(**about("The first round that it stands for"))
    last = fields.Integer(**about("The last"))
    points = fields.List(fields.Integer(allow_none=True), **about(_BY_SEAT))


class PenaltySchema(Schema):
    id = fields.Integer(**about("The penalty"))
    player_id = fields.Integer(**about("The player"))
    name = fields.String(**about("The player's name"))
    points = fields.Integer(**about("Added to the player's total, outside the 250"))
    reason = fields.String(**about("Why it was given"))


class SessionSchema(Schema):
    id = fields.Integer(**about("The session"))
    date = fields.Date(**about("The night that it belongs to"))
    status = choice(Status, "A tournament's table is planned until its first round")
    friendly = fields.Boolean(**about("A friendly session counts nowhere"))
    planned_rounds = fields.Integer(**about("Null when playing to a threshold", nullable=True))
    until = fields.Integer(**about("The threshold that ends the session", nullable=True))
    rounds_played = fields.Integer(**about("Annulled rounds included"))
    totals_only = fields.Boolean(**about("Only final totals are known, so `rounds` is empty"))
    weight = Rounded(4, **about("The share of the planned length played. A win takes half"))
    next_dealer = fields.String(**about("Null once the session is over", nullable=True))
    cards_to_pass = fields.Integer(**about("How many cards each player passes to the left"))
    tournament_id = fields.Integer(**about("Its tournament", nullable=True))
    rotation = fields.Integer(**about("The number of its seating", nullable=True))
    table = fields.Integer(**about("Its table in that seating", nullable=True))
    seats = fields.List(fields.Nested(SeatSchema), **about("Everyone who sat, clockwise"))
    rounds = fields.List(fields.Nested(RoundSchema), **about("In played order"))
    totals = fields.List(
        fields.Nested(TotalsLineSchema), **about("Rounds of which only the totals are known")
    )
    penalties = fields.List(fields.Nested(PenaltySchema), **about("Those in force"))


SCHEMAS: dict[type, type[Schema]] = {ScoreSheet: SessionSchema}
