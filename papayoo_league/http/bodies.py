"""What each write takes, from the API's JSON or from a page's form."""

from collections.abc import Mapping
from typing import Any, ClassVar

from papayoo_league.club.access.policy import Role
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.competitions.nights import Split
from papayoo_league.club.competitions.tournaments import TournamentSettings
from papayoo_league.club.people.players import PlayerChanges
from papayoo_league.club.play.conflicts import Keep
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.sessions import Plan
from papayoo_league.club.play.timer import MAX_MINUTES
from papayoo_league.club.settings import ClubChanges
from papayoo_league.http import fields
from papayoo_league.http.fields import (
    Body,
    Choice,
    Day,
    Either,
    Flag,
    Id,
    Many,
    Player,
    Query,
    ReasonBody,
    Text,
    Whole,
    needed,
    optional,
)
from papayoo_league.i18n import N_
from papayoo_league.rules.dates import Weekday
from papayoo_league.rules.divisions import MOST_DIVISIONS
from papayoo_league.rules.knockouts import MOST_ADVANCING
from papayoo_league.rules.limits import MAX_PLAYERS, MAX_ROUNDS, MIN_PLAYERS
from papayoo_league.rules.names import MAX_NAME_LENGTH, MAX_REASON_LENGTH
from papayoo_league.rules.scoring import SESSION_SCORINGS, Scoring
from papayoo_league.rules.seasons import MOST_PLACES, MOST_POINTS
from papayoo_league.rules.seating import MAX_FIELD, MAX_ROTATIONS
from papayoo_league.rules.sessions import MAX_PENALTY, MAX_THRESHOLD
from papayoo_league.rules.standings import MAX_SESSIONS, TieBreak
from papayoo_league.rules.tournaments import MAX_SEED, Draw, Missed, TeamScore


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
    return Many(Player(), most=MAX_PLAYERS, **optional("Whose each score is, if not in seat order"))


def _count(description: str, lowest: int, highest: int) -> Whole:
    return Whole(**optional(description, nullable=True, minimum=lowest, maximum=highest))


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
    dealer = Player(**optional("Who dealt, if not the next in turn"))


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


class PlanBody(Body):
    inputs: ClassVar[Mapping[str, type]] = {"plan": Plan}

    rounds = Either(
        N_("Give a number of rounds, or each."),
        Whole(metadata={"minimum": 1, "maximum": MAX_ROUNDS}),
        Choice(["each"]),
        data_key="planned_rounds",
        **optional("4 by default; `each` is one for each player", nullable=True),
    )
    until = _count("Play until someone has so many points", 1, MAX_THRESHOLD)
    date = Day(**optional("Its night, if not tonight"))
    friendly = Flag(**optional("A friendly session counts nowhere"))


class NewSessionBody(PlanBody):
    players = Many(Player(), **needed("Clockwise", minItems=MIN_PLAYERS, maxItems=MAX_PLAYERS))
    dealer = Player(**optional("Who deals first, if not the first seat"))


class SessionChangesBody(PlanBody):
    reason = fields.reason()


class OrderBody(ReasonBody):
    before = Id(**optional("The session of that night that it was played before. Else it is last"))


class ChangeOfPlayersBody(Body):
    totals = scores_by_seat(
        **optional("On paper, the total so far of each player at the table", maxItems=MAX_PLAYERS)
    )


class LeaveBody(ChangeOfPlayersBody):
    players = Many(Player(), fewest=1, most=MAX_PLAYERS, **needed("Who leaves"))


class JoinBody(ChangeOfPlayersBody):
    players = Many(Player(), fewest=1, most=MAX_PLAYERS, **needed("Who joins"))
    after = Player(**optional("They sit to the left of this player, instead of last"))


class SwapBody(ReasonBody):
    players = Many(Player(), fewest=2, most=2, **needed("The two players"))
    number = Id(data_key="round", **optional("In this round only"))


class ReplaceBody(ReasonBody):
    wrong = Player(**needed("The player who was named"))
    right = Player(**needed("The player who sat there"))


class PenaltyBody(Body):
    player_id = Player(**needed("Who gets it"))
    points = Whole(**needed("Added to their total", minimum=1, maximum=MAX_PENALTY))
    reason = Text(**needed("Why", minLength=1, maxLength=MAX_REASON_LENGTH))


class LinkBody(Body):
    renew = Flag(**optional("Give it a new link, and stop the old one"))


class RulesBody(Body):
    scoring = Choice(SESSION_SCORINGS, **optional("How sessions score; `par` by default"))
    best = _count("Count only so many sessions", 1, MAX_SESSIONS)
    min_sessions = Whole(**optional("Needed to be ranked", minimum=0, maximum=MAX_SESSIONS))
    tie_breaks = Many(Choice(TieBreak), most=len(TieBreak), **optional("Tried in this order"))
    team_score = Choice(TeamScore, **optional("Of a team's players' scores; `sum` by default"))
    team_best = Whole(
        **optional("Count only so many of a team's players", minimum=1, nullable=True)
    )


class LeagueChangesBody(RulesBody):
    inputs = {"settings": LeagueSettings}

    name = fields.name("A new name", required=False)
    first_day = Day(data_key="from", **optional("Its first night", nullable=True))
    last_day = Day(data_key="to", **optional("Its last night", nullable=True))
    counts_tournaments = Flag(**optional("Whether tournaments' sessions count in it"))
    scoring = Choice(Scoring, **optional("`challenge` by default, or `par` if `best` is given"))
    weekdays = Many(Choice(Weekday), most=7, **optional("Only these count. Empty for all"))
    min_nights = _count("Needed to be ranked", 0, MAX_SESSIONS)
    scale = Many(
        Whole(metadata={"minimum": 0, "maximum": MOST_POINTS}),
        most=MOST_PLACES,
        **optional("The challenge's points for a night's first places. Empty for 20 down to 1"),
    )
    presence = _count("The challenge's points for coming", 0, MOST_POINTS)
    best_nights = _count("How many count in the challenge. Null for half", 1, MAX_SESSIONS)
    divisions = Many(fields.name("A group"), most=MOST_DIVISIONS, **optional("From the top"))
    promotions = Whole(
        **optional("Between divisions; 2 by default", minimum=0, maximum=MOST_PLACES)
    )


class NewLeagueBody(LeagueChangesBody):
    name = fields.name("The league's name")
    after = Id(**optional("Start from this league's rules and groups, with its promotions made"))


def player_list(description: str) -> Many:
    return Many(Player(), most=MAX_FIELD, **needed(description))


def table_size() -> Whole:
    description = "The fewest tables of at most so many; 4 by default"
    return Whole(**optional(description, minimum=MIN_PLAYERS, maximum=MAX_PLAYERS))


def seed() -> Whole:
    return Whole(**optional("The same seed gives the same draw", minimum=0, maximum=MAX_SEED))


class TournamentChangesBody(RulesBody):
    inputs = {"settings": TournamentSettings}

    name = fields.name("A new name", required=False)
    date = Day(**optional("If it is not played on the day of each draw", nullable=True))
    rotations = Whole(**optional("4 by default", minimum=1, maximum=MAX_ROTATIONS))
    rounds = Whole(**optional("In each session; 4 by default", minimum=1, maximum=MAX_ROUNDS))
    table_size = table_size()
    draw = Choice(Draw, **optional("`mixed` by default"))
    seed = seed()
    missed = Choice(Missed, **optional("What a missed rotation scores; `worst` by default"))


class NewTournamentBody(TournamentChangesBody):
    name = fields.name("The tournament's name")


class EntriesBody(Body):
    players = player_list("Ids or names. An unknown name becomes a guest of the club")


class PinBody(Body):
    pinned_table = Whole(**needed("The table to stay at, or null"), allow_none=True)


class LeagueGroupBody(Body):
    group = fields.name("The group's name")
    players = Many(Player(), most=MAX_FIELD, **optional("The players to put in it"))
    remove = Flag(**optional("Take them out of it instead"))
    public = Flag(**optional("Whether those with no token see it, and its table"))
    team = Flag(**optional("Whether it is in the teams' table, as it is at first"))


class GroupBody(LeagueGroupBody):
    apart = Flag(**optional("Whether it is spread over the tables"))


def _played_on() -> Day:
    return Day(**optional("When it is played, if that is another day"))


class RedrawBody(Body):
    redraw = Flag(**optional("Replace the last seating, in which nothing was played yet"))


class DifferentBody(RedrawBody):
    different = Flag(**optional("Replace it with other seats, changing the seed if need be"))


class DrawBody(DifferentBody):
    date = _played_on()


class NightBody(PlanBody, DifferentBody):
    inputs = {"plan": Plan, "split": Split}

    players = player_list("Whoever came, by id or by name")
    table_size = table_size()
    tables = Whole(**optional("Exactly so many tables, instead of a size", minimum=1))
    seed = seed()
    by_division = Flag(**optional("Seat the divisions of that night's league apart"))


class StageBody(RedrawBody):
    rounds = Whole(**optional("If not as in the rotations", minimum=1, maximum=MAX_ROUNDS))
    date = _played_on()


class FinalBody(StageBody):
    top = Whole(**optional("If not the table size", minimum=MIN_PLAYERS, maximum=MAX_PLAYERS))


class KnockoutBody(StageBody):
    top = Whole(**optional("How many qualify", minimum=MIN_PLAYERS, maximum=MAX_FIELD))
    advance = Whole(**optional("How many of each table go on", minimum=1, maximum=MOST_ADVANCING))


class MoveBody(Body):
    player = Player(**needed("Who moves, or a late entry"))
    table = Whole(**needed("Where to", minimum=1))


class SeatSwapBody(Body):
    players = Many(Player(), fewest=2, most=2, **needed("Who take each other's seats"))


class CancelBody(Body):
    date = Day(**optional("Its night, if not tonight or the last one drawn"))


class NewPlayerBody(Body):
    name = fields.name("The player's name")
    guest = Flag(**optional("A guest counts as an opponent, but is not ranked"))


class PlayerChangesBody(Body):
    inputs = {"changes": PlayerChanges}

    name = fields.name("A new name. The old one stays as an alias", required=False)
    guest = Flag(**optional("A guest counts as an opponent, but is not ranked"))
    active = Flag(**optional("False for someone who no longer comes"))
    add_aliases = Many(fields.name("An alias"), most=50, **optional("More names to go by"))
    remove_aliases = Many(fields.name("An alias"), most=50, **optional("Aliases to free"))


class MergeBody(Body):
    into = Player(**needed("The player to keep"))


class ClubChangesBody(Body):
    inputs = {"changes": ClubChanges}

    # The backup folder is left out on purpose: a token must not choose where the server writes.
    name = Text(**optional("An empty name clears it", maxLength=MAX_NAME_LENGTH))
    timezone = Text(**optional("Such as Europe/Paris"))
    private = Flag(**optional("Whether reading needs a token"))
    findable = Flag(**optional("Whether search engines may list its public pages"))


class NewTokenBody(Body):
    name = fields.name("Who or what will hold it")
    role = Choice(Role, **needed("What it allows"))


class CurtainBody(Body):
    hidden = Flag(**needed("Whether results are hidden"))


class RevealQuery(Query):
    tournament = Id(**optional("The podium of this tournament"))
    tonight = Flag(**optional("The podium of tonight's games outside any tournament"))


class MinutesBody(Body):
    minutes = Whole(**needed("How many", minimum=1, maximum=MAX_MINUTES))
