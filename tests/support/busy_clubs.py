"""A club with something on every page, under names that are long or that look like markup."""

import datetime as dt

from papayoo_league.club import settings
from papayoo_league.club.competitions import draws, entrants, leagues, tournaments
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.competitions.tournaments import TournamentSettings
from papayoo_league.club.play import penalties, sessions, table_links
from papayoo_league.club.settings import ClubChanges
from tests.support.clubs import entry

MARKUP = "<blink onclick='x'>\"Bob\" &amp; {{ 7*7 }}"
NAMES = (
    MARKUP,
    "Marie-Hélène de La Rochefoucauld-Montmorency",
    "Wolfeschlegelsteinhausenbergerdorff",
    "Anne-Sophie Vandenberghe",
    "Mohammed Abdelkader Benali",
    "Li",
    "=1+1",
    "</title></textarea><blink>",
)

PUBLIC = (
    *("/", "/standings", "/leagues/1", "/tonight", "/ratings", "/records", "/players/1"),
    *("/sessions", "/sessions/1", "/tournaments", "/tournaments/1", "/projector", "/embed"),
    *("/leagues/1/report", "/embed/tonight"),
)
ORGANISERS = (
    *("/organiser", "/organiser/seat", "/organiser/start", "/organiser/sheets", "/sign-in"),
    *("/organiser/sessions/1", "/organiser/sessions/2", "/organiser/sessions/1/rounds/1"),
    "/organiser/sessions/2/score",
)


def fill(club):
    """Session 1 is finished, and session 2 is a tournament's table. Returns that table's link."""
    night = club.read(lambda tx: tx.tonight)
    club.write(settings.edit, ClubChanges(name=MARKUP))
    club.write(leagues.create, MARKUP, LeagueSettings(first_day=night - dt.timedelta(days=30)))
    club.write(sessions.start, NAMES, sessions.Plan(rounds=4), yes=True)
    for die in ("spades", "hearts", "diamonds", "clubs"):
        cards = entry("0 P20+papayoo 100 rest 10 0 0 30", papayoo=die)
        club.record(cards, session_id=1, yes=True)
    club.write(penalties.give, 1, 2, 20, MARKUP)
    club.write(tournaments.create, MARKUP, TournamentSettings(table_size=8, seed=1))
    club.write(entrants.add, 1, NAMES, yes=True)
    club.write(draws.draw, 1)
    club.record("120 0 40 30 20 0 30 10", session_id=2)
    return club.write(table_links.issue, 2).path
