"""Bodies that create or change leagues and tournaments."""

from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.competitions.tournaments import TournamentSettings
from papayoo_league.http import fields
from papayoo_league.http.fields import (
    Body,
    Choice,
    Day,
    Either,
    Flag,
    Id,
    Many,
    Whole,
    needed,
    optional,
)
from papayoo_league.i18n import N_
from papayoo_league.rules.scoring import Scoring
from papayoo_league.rules.seating import MAX_FIELD, MAX_ROTATIONS
from papayoo_league.rules.standings import MAX_SESSIONS, TieBreak
from papayoo_league.rules.table import MAX_PLAYERS, MAX_ROUNDS, MIN_PLAYERS
from papayoo_league.rules.tournaments import MAX_SEED, Draw, Missed


class RulesBody(Body):
    scoring = Choice(Scoring, **optional("How sessions score; `par` by default"))
    best = Whole(
        **optional("Count only so many sessions", nullable=True, minimum=1, maximum=MAX_SESSIONS)
    )
    min_sessions = Whole(**optional("Needed to be ranked", minimum=0, maximum=MAX_SESSIONS))
    tie_breaks = Many(Choice(TieBreak), most=len(TieBreak), **optional("Tried in this order"))


class LeagueChangesBody(RulesBody):
    inputs = {"settings": LeagueSettings}

    name = fields.name("A new name", required=False)
    first_day = Day(data_key="from", **optional("Its first night", nullable=True))
    last_day = Day(data_key="to", **optional("Its last night", nullable=True))
    counts_tournaments = Flag(**optional("Whether tournaments' sessions count in it"))


class NewLeagueBody(LeagueChangesBody):
    name = fields.name("The league's name")


def player_list(description: str) -> Many:
    either = Either(N_("Give a player's id or name."), Id(), fields.name("A name"))
    return Many(either, most=MAX_FIELD, **needed(description))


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


class GroupBody(Body):
    group = fields.name("The group's name")
    players = Many(Id(), most=MAX_FIELD, **optional("The entrants to put in it"))
    remove = Flag(**optional("Take them out of it instead"))
    apart = Flag(**optional("Whether no two of it are drawn to one table"))
