"""Bodies that record or correct scores."""

from typing import Any

from papayoo_league.club.play.conflicts import Keep
from papayoo_league.club.play.entries import Entry
from papayoo_league.http import fields
from papayoo_league.http.fields import (
    Body,
    Choice,
    Either,
    Flag,
    Id,
    Many,
    Text,
    Whole,
    needed,
    optional,
)
from papayoo_league.i18n import N_
from papayoo_league.rules.table import MAX_PLAYERS, MAX_ROUNDS


def _cards(**arguments: Any) -> Many:
    card = Either(N_("Give a card, such as P20, papayoo or 7H."), Text(), Whole())
    return Many(card, most=100, **arguments)


def scores_by_seat(**arguments: Any) -> Many:
    score = Either(
        N_("Give a whole number of points, “rest”, or a list of cards."),
        Whole(metadata={"description": "A total", "minimum": 0}),
        Text(metadata={"description": "`rest`, or cards joined by `+`"}),
        _cards(metadata={"description": "The cards taken; 1 to 20 are Payoos and 40 the Papayoo"}),
    )
    return Many(score, **arguments)


def _players() -> Many:
    return Many(Id(), most=MAX_PLAYERS, **optional("Whose each score is, if not in seat order"))


class RoundBody(Body):
    inputs = {"entry": Entry}

    number = Whole(**optional("The number that it must get", minimum=1, maximum=MAX_ROUNDS))
    scores = scores_by_seat(
        **optional("One for each player at the table, clockwise", maxItems=MAX_PLAYERS)
    )
    players = _players()
    tricks = Many(_cards(), most=100, **optional("Instead of scores: each trick, from its leader"))
    annulled = Flag(**optional("Instead of scores: the round keeps its number, but counts nowhere"))
    papayoo = Text(
        **optional("The die's suit: spades, hearts, diamonds or clubs, or in French", nullable=True)
    )
    dealer = Id(**optional("Who dealt, if not the next in turn"))


class CorrectionBody(RoundBody):
    reason = fields.reason()


class TotalsBody(Body):
    inputs = {"entry": Entry}

    scores = scores_by_seat(
        **needed("Of the whole game, for those at the table", maxItems=MAX_PLAYERS)
    )
    players = _players()


class TotalsCorrectionBody(TotalsBody):
    reason = fields.reason()


class ResolutionBody(Body):
    keep = Choice(
        Keep,
        **needed(
            "`ours` is what is stored here, and `theirs` the hand or the other copy's version"
        ),
    )
