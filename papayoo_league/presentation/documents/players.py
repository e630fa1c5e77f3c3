"""Documents of a player, and of their statistics."""

from typing import Any

from marshmallow import Schema, fields

from papayoo_league.club.people.players import PlayerCard
from papayoo_league.club.results.statistics import Profile
from papayoo_league.presentation.documents.base import Rounded, about
from papayoo_league.presentation.documents.sessions import RatingChangeSchema


class PlayerSchema(Schema):
    id = fields.Integer(**about("The player"))
    name = fields.String(**about("The name that is shown"))
    aliases = fields.List(fields.String(), **about("Other names that find this player"))
    guest = fields.Boolean(**about("A guest counts as an opponent, but is not ranked"))
    active = fields.Boolean(**about("False for someone who no longer comes"))
    anonymised = fields.Boolean(**about("Whether the name was removed"))


class OutingSchema(Schema):
    session_id = fields.Integer(**about("The session"))
    date = fields.Date(**about("Its night"))
    table_size = fields.Integer(**about("How many played in it"))
    rounds = fields.Integer(**about("The rounds that the player sat for"))
    points = fields.Integer(**about("The player's total, penalties included"))
    place = fields.Integer(
        **about("Null until it is finished, or if they missed rounds", nullable=True)
    )
    against_par = Rounded(2, **about("Points a round above par; below 0 is good"))
    rating = fields.Nested(RatingChangeSchema, **about("What it did to the rating"))


class RivalrySchema(Schema):
    player_id = fields.Integer(**about("The opponent"))
    name = fields.String(**about("The opponent's name"))
    sessions = fields.Integer(**about("Finished sessions in which they shared rounds"))
    ahead = fields.Integer(**about("Those ended with fewer points than the opponent"))
    level = fields.Integer(**about("Those ended level"))
    behind = fields.Integer(**about("Those ended with more points"))


class ShareSchema(Schema):
    count = fields.Integer(**about("The rounds in which it happened"))
    known = fields.Integer(**about("The rounds for which the records can tell"))
    share = Rounded(4, **about("From 0 to 1", nullable=True))


class ProfileSchema(PlayerSchema):
    rating = Rounded(
        1, attribute="rating.value", dump_default=None, **about("Null until rated", nullable=True)
    )
    uncertainty = Rounded(
        1,
        attribute="rating.uncertainty",
        dump_default=None,
        **about("One standard deviation", nullable=True),
    )
    provisional = fields.Boolean(
        attribute="rating.provisional", dump_default=True, **about("True below 40 rounds")
    )
    sessions = fields.Integer(**about("Sessions that count"))
    wins = Rounded(4, **about("A whole number"))
    rounds = fields.Integer(**about("Rounds that count"))
    points = fields.Integer(**about("Points taken, penalties included"))
    against_par = Rounded(2, **about("Points a round above par; below 0 is good", nullable=True))
    zeros = fields.Nested(ShareSchema, **about("Rounds without a point"))
    papayoos = fields.Nested(ShareSchema, **about("Papayoos taken, in rounds entered by cards"))
    best_session = fields.Nested(OutingSchema, **about("Lowest against par", nullable=True))
    worst_session = fields.Nested(OutingSchema, **about("Highest against par", nullable=True))
    form = fields.List(fields.Nested(OutingSchema), **about("The last five sessions"))
    rating_history = fields.List(
        fields.Nested(OutingSchema), attribute="outings", **about("Every session, in played order")
    )
    head_to_head = fields.List(fields.Nested(RivalrySchema), **about("The most met first"))

    def get_attribute(self, obj: Any, attr: str, default: Any) -> Any:
        """The player's own keys stand beside the statistics."""
        owner = obj.player if attr in PlayerSchema._declared_fields else obj
        return super().get_attribute(owner, attr, default)


SCHEMAS: dict[type, type[Schema]] = {PlayerCard: PlayerSchema, Profile: ProfileSchema}
