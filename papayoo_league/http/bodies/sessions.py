"""Bodies that start or change a session, its seats, its penalties and its link."""

from collections.abc import Mapping
from typing import ClassVar

from papayoo_league.club.play.sessions import Plan
from papayoo_league.http import fields
from papayoo_league.http.bodies.rounds import scores_by_seat
from papayoo_league.http.fields import (
    Body,
    Choice,
    Day,
    Either,
    Flag,
    Id,
    Many,
    Player,
    ReasonBody,
    Text,
    Whole,
    needed,
    optional,
)
from papayoo_league.i18n import N_
from papayoo_league.rules.names import MAX_REASON_LENGTH
from papayoo_league.rules.sessions import MAX_PENALTY, MAX_THRESHOLD
from papayoo_league.rules.table import MAX_PLAYERS, MAX_ROUNDS, MIN_PLAYERS


class PlanBody(Body):
    inputs: ClassVar[Mapping[str, type]] = {"plan": Plan}

    rounds = Either(
        N_("Give a number of rounds, or each."),
        Whole(metadata={"minimum": 1, "maximum": MAX_ROUNDS}),
        Choice(["each"]),
        data_key="planned_rounds",
        **optional("4 by default; `each` is one for each player", nullable=True),
    )
    until = Whole(
        **optional(
            "Play until someone has so many points", nullable=True, minimum=1, maximum=MAX_THRESHOLD
        )
    )
    date = Day(**optional("Its night, if not tonight"))
    friendly = Flag(**optional("A friendly session counts nowhere"))


class NewSessionBody(PlanBody):
    players = Many(Player(), **needed("Clockwise", minItems=MIN_PLAYERS, maxItems=MAX_PLAYERS))
    dealer = Id(**optional("Who deals first, if not the first seat"))


class SessionChangesBody(PlanBody):
    reason = fields.reason()


class OrderBody(ReasonBody):
    before = Id(**optional("The session of that night that it was played before. Else it is last"))


class ChangeOfPlayersBody(Body):
    totals = scores_by_seat(
        **optional("On paper, the total so far of each player at the table", maxItems=MAX_PLAYERS)
    )


class LeaveBody(ChangeOfPlayersBody):
    players = Many(Id(), fewest=1, most=MAX_PLAYERS, **needed("Who leaves"))


class JoinBody(ChangeOfPlayersBody):
    players = Many(Player(), fewest=1, most=MAX_PLAYERS, **needed("Who joins"))
    after = Id(**optional("They sit to the left of this player, instead of last"))


class SwapBody(ReasonBody):
    players = Many(Id(), fewest=2, most=2, **needed("The two players"))
    number = Id(data_key="round", **optional("In this round only"))


class ReplaceBody(ReasonBody):
    wrong = Id(**needed("The player who was named"))
    right = Id(**needed("The player who sat there"))


class PenaltyBody(Body):
    player_id = Id(**needed("Who gets it"))
    points = Whole(**needed("Added to their total", minimum=1, maximum=MAX_PENALTY))
    reason = Text(**needed("Why", minLength=1, maxLength=MAX_REASON_LENGTH))


class LinkBody(Body):
    renew = Flag(**optional("Give it a new link, and stop the old one"))
