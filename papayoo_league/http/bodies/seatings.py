"""Bodies that seat a club night or a rotation."""

from papayoo_league.club.competitions.nights import Split
from papayoo_league.club.play.sessions import Plan
from papayoo_league.http.bodies.competitions import player_list, seed, table_size
from papayoo_league.http.bodies.sessions import PlanBody
from papayoo_league.http.fields import Body, Day, Flag, Id, Many, Whole, needed, optional
from papayoo_league.rules.table import MAX_PLAYERS, MAX_ROUNDS, MIN_PLAYERS


class RedrawBody(Body):
    redraw = Flag(**optional("Replace the last seating, in which nothing was played yet"))


class DrawBody(RedrawBody):
    different = Flag(**optional("Replace it with other seats, changing the seed if need be"))


class NightBody(PlanBody, DrawBody):
    inputs = {"plan": Plan, "split": Split}

    players = player_list("Whoever came, by id or by name")
    table_size = table_size()
    tables = Whole(**optional("Exactly so many tables, instead of a size", minimum=1))
    seed = seed()


class FinalBody(RedrawBody):
    top = Whole(**optional("If not the table size", minimum=MIN_PLAYERS, maximum=MAX_PLAYERS))
    rounds = Whole(**optional("If not as in the rotations", minimum=1, maximum=MAX_ROUNDS))


class MoveBody(Body):
    player = Id(**needed("Who moves, or a late entry"))
    table = Whole(**needed("Where to", minimum=1))


class SeatSwapBody(Body):
    players = Many(Id(), fewest=2, most=2, **needed("Who take each other's seats"))


class CancelBody(Body):
    date = Day(**optional("Its night, if not tonight or the last one drawn"))
