"""A tournament to try things on."""

import random

from papayoo_league.club.competitions import draws, entrants, tournaments
from papayoo_league.club.competitions.tournaments import TournamentSettings
from papayoo_league.club.play import rounds, seatings
from papayoo_league.club.play.entries import Entry
from tests.support.play import play_round


class Event:
    def __init__(self, club, size, *, yes=False, **settings):
        self.club, self.rng = club, random.Random(size)
        club.write(
            tournaments.create,
            "Open",
            TournamentSettings(**{"rounds": 1, "rotations": 3, "seed": 7} | settings),
        )
        self.do(entrants.add, [f"Player {number}" for number in range(1, size + 1)], yes=yes)

    def do(self, use_case, *args, **options):
        return self.club.write(use_case, "Open", *args, **options)

    def draw(self, **options):
        return self.do(draws.draw, **options).rotations[0].tables

    def tables(self):
        return self.club.read(seatings.latest).rotations[0].tables

    def play(self, tables=None):
        tables = tables or self.draw()
        for table in tables:
            points = play_round(self.rng, len(table.players)).points
            self.club.write(rounds.add, table.session_id, Entry(scores=points))
        return tables

    def standings(self):
        return self.club.standings(tournament="Open")

    def card(self):
        return self.club.read(tournaments.show, "Open")


def names(tables):
    return [[player.name for player in table.players] for table in tables]


def table_of(name, tables):
    return next(table for table in tables if name in names([table])[0])
