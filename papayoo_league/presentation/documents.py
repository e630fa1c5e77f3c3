"""Results as JSON, for `--json`, the API and its spec.

Most schemas are `derived` from their result's class. Those here differ from theirs in shape.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from marshmallow import Schema, fields

from papayoo_league.club.competitions.brackets import BracketStage
from papayoo_league.club.competitions.leagues import GroupLine, LeagueCard
from papayoo_league.club.competitions.notices import Notice
from papayoo_league.club.competitions.tournaments import EntrantLine, TournamentCard
from papayoo_league.club.history import Change
from papayoo_league.club.people.players import PlayerCard
from papayoo_league.club.play.conflicts import ConflictCard, Keep, Why
from papayoo_league.club.play.score_sheets import PenaltyLine, ScoreSheet, SeatLine
from papayoo_league.club.play.seatings import RotationLine, Seating
from papayoo_league.club.results.members import PlayersLeague
from papayoo_league.club.results.standings import ORDERS, StandingLine, Standings
from papayoo_league.club.results.statistics import Outing, Profile, Rivalry, Share
from papayoo_league.presentation import history_words, phrases, sync_words
from papayoo_league.presentation.fields import (
    RESHAPED,
    Rounded,
    about,
    choice,
    derived,
    list_of,
    schema_of,
)
from papayoo_league.presentation.history_words import Difference
from papayoo_league.rules.cards import ORDINARY_SUITS
from papayoo_league.rules.dates import Weekday
from papayoo_league.rules.scoring import Scoring
from papayoo_league.rules.seating.model import Quality
from papayoo_league.rules.sessions import Status
from papayoo_league.rules.standings import TieBreak
from papayoo_league.rules.tournaments import Draw, Missed, TeamScore
from papayoo_league.sync import drafts
from papayoo_league.sync.disputes import SyncConflict

Document = dict[str, Any]
_BY_SEAT = "One for each of `seats`, null for whoever was not at the table"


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
    seats = list_of(SeatLine, "Everyone who sat, clockwise")
    rounds = fields.List(fields.Nested(RoundSchema), **about("In played order"))
    totals = fields.List(
        fields.Nested(TotalsLineSchema), **about("Rounds of which only the totals are known")
    )
    penalties = list_of(PenaltyLine, "Those in force")
    hidden = fields.Boolean(**about("Whether the curtain hides its rounds and penalties"))


class SeatingSchema(Schema):
    rotations = list_of(RotationLine, "In order")
    quality = fields.Nested(derived(Quality), **about("Of a whole plan", nullable=True))


class StandingsSchema(Schema):
    title = fields.String(**about("The league, tournament or dates covered"))
    scoring = choice(Scoring, "What `score` means")
    changed_at = fields.DateTime(**about("It has not changed since", nullable=True))
    order = choice(ORDERS, "Which end of `score` leads")
    items = list_of(StandingLine, "Best first", attribute="lines")
    hidden = fields.Boolean(**about("Whether the curtain keeps the latest results out of it"))
    next = fields.String(dump_default=None, allow_none=True, metadata={"description": "Next page"})


class ProfileSchema(derived(PlayerCard)):  # type: ignore[misc]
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
    zeros = fields.Nested(derived(Share), **about("Rounds without a point"))
    papayoos = fields.Nested(derived(Share), **about("Papayoos taken, in rounds entered by cards"))
    best_session = fields.Nested(derived(Outing), **about("Lowest against par", nullable=True))
    worst_session = fields.Nested(derived(Outing), **about("Highest against par", nullable=True))
    form = list_of(Outing, "The last five sessions")
    rating_history = list_of(Outing, "Every session, in played order", attribute="outings")
    head_to_head = list_of(Rivalry, "The most met first")
    league = fields.Nested(
        derived(PlayersLeague), **about("Their side of a league, if there is one", nullable=True)
    )

    def get_attribute(self, obj: Any, attr: str, default: Any) -> Any:
        """The player's own keys stand beside the statistics."""
        owner = obj.player if attr in derived(PlayerCard)._declared_fields else obj
        return super().get_attribute(owner, attr, default)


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
    team_score = choice(TeamScore, "How a team's score is made from its players'")
    team_best = fields.Integer(**about("Only so many of a team's players count", nullable=True))


class LeagueSchema(CompetitionSchema):
    first_day = fields.Date(data_key="from", **about("Its first night", nullable=True))
    last_day = fields.Date(data_key="to", **about("Its last night", nullable=True))
    counts_tournaments = fields.Boolean(**about("Whether tournaments' sessions count in it"))
    closed = fields.Boolean(**about("The sessions of a closed league cannot change"))
    weekdays = fields.List(choice(Weekday, "A day"), **about("Those that count. Empty for all"))
    min_nights = fields.Integer(attribute="rules.min_nights", **about("Needed to be ranked"))
    scale = list_of(int, "The challenge's. Empty for 20 down to 1", attribute="rules.scale")
    presence = fields.Integer(
        attribute="rules.presence", **about("The challenge's points for coming")
    )
    best_nights = fields.Integer(
        attribute="rules.best_nights", **about("The challenge's. Null for half", nullable=True)
    )
    divisions = list_of(str, "From the top. Newcomers are in the last")
    promotions = fields.Integer(**about("How many go up a division, and how many down"))
    groups = list_of(GroupLine, "Its divisions come first")


class TournamentSchema(CompetitionSchema):
    date = fields.Date(**about("Null if each table is dated when it plays", nullable=True))
    rotations = fields.Integer(**about("How many are planned, without the knockout"))
    rounds = fields.Integer(**about("In each session"))
    table_size = fields.Integer(**about("The most players at a table, where the field allows"))
    draw = choice(Draw, "How players are seated")
    seed = fields.Integer(**about("The same seed and field give the same draw"))
    missed = choice(Missed, "What a missed rotation scores")
    finished = fields.Boolean(**about("Whether the event is over"))
    players = list_of(EntrantLine, "In order of entry")
    drawn = list_of(RotationLine, "The rotations so far")
    tables_out = list_of(int, "The latest rotation's unfinished tables")
    groups = list_of(str, "Those that its entrants belong to")
    groups_apart = list_of(str, "Those spread over the tables")
    groups_public = list_of(str, "Those that need no token to be seen")
    categories = list_of(str, "Those that are not teams")
    first_day = fields.Date(**about("The date of its first table, or its own", nullable=True))
    last_day = fields.Date(**about("The date of its latest table, or its own", nullable=True))
    bracket = list_of(BracketStage, "Its knockout, with the stages to come")
    notices = list_of(Notice, "What no longer fits the latest draw")


class ChangeSchema(Schema):
    id = fields.Integer(**about("Rises with each change"))
    at = fields.DateTime(**about("When, in the club's time zone"))
    actor = fields.String(**about("The token's name, or the login name at the command line"))
    action = fields.String(**about("A stable word for the kind of change"))
    session_id = fields.Integer(**about("The session concerned", nullable=True))
    before = fields.Dict(**about("The facts that changed, as they were", nullable=True))
    after = fields.Dict(**about("The same, as they became", nullable=True))
    reason = fields.String(**about("Why, if a reason was given", nullable=True))
    summary = fields.String(**about("The change in words"))
    differences = list_of(Difference, "Before and after in words")

    def get_attribute(self, obj: Any, attr: str, default: Any) -> Any:
        if attr == "summary":
            return history_words.summary(obj)
        if attr == "differences":
            return list(history_words.differences(obj))
        return super().get_attribute(obj, attr, default)


class VersionsSchema(Schema):
    subject = fields.String(**about("The session, player or other thing, in words"))
    what = fields.String(**about("The part of it"))
    ours = fields.String(**about("What this copy has", nullable=True))
    theirs = fields.String(**about("What the other copy has", nullable=True))


class ConflictSchema(Schema):
    id = fields.Integer(**about("The conflict"))
    kind = fields.String(
        **about("`hand`: a round that a phone sent; `sync`: another copy's version")
    )
    why = choice([*Why, *drafts.Why], "Why it was not simply stored")
    summary = fields.String(**about("The same, in words"))
    at = fields.DateTime(**about("When the hand was played, or the version arrived"))
    session_id = fields.Integer(**about("The session concerned here, if any", nullable=True))
    number = fields.Integer(
        data_key="round",
        **about("The round that a hand was sent for, or may repeat", nullable=True),
    )
    players = fields.List(fields.Integer(), **about("A hand's, in seat order", nullable=True))
    names = fields.List(fields.String(), **about("The same, by name", nullable=True))
    ours = fields.List(fields.Integer(), **about("That round's points on the sheet", nullable=True))
    theirs = fields.List(fields.Integer(), **about("The points that were sent", nullable=True))
    versions = fields.List(fields.Nested(VersionsSchema), **about("Two copies', side by side"))
    choices = fields.List(choice(Keep, "A choice"), **about("What the caller may keep"))
    kept = choice(Keep, "Null while it is open", nullable=True)

    def get_attribute(self, obj: Any, attr: str, default: Any) -> Any:
        is_a_hand = isinstance(obj, ConflictCard)
        if attr == "summary":
            return phrases.conflict(obj) if is_a_hand else sync_words.why(obj)
        if attr == "versions":
            compared = () if is_a_hand else sync_words.side_by_side(obj)
            return [{"subject": name, **row._asdict()} for name, rows in compared for row in rows]
        return getattr(obj, attr, None)


RESHAPED |= {
    ScoreSheet: SessionSchema,
    Seating: SeatingSchema,
    Standings: StandingsSchema,
    Profile: ProfileSchema,
    LeagueCard: LeagueSchema,
    TournamentCard: TournamentSchema,
    Change: ChangeSchema,
    ConflictCard: ConflictSchema,
    SyncConflict: ConflictSchema,
}


_instance: Callable[[type], Schema] = cache(lambda kind: schema_of(kind)())


def of(value: object) -> Document:
    """The document for what a use case returned: one thing, or a list of one kind of thing."""
    if isinstance(value, list):
        items = _instance(type(value[0])).dump(value, many=True) if value else []
        return {"items": items, "next": None}
    document: Document = _instance(type(value)).dump(value)
    return document
