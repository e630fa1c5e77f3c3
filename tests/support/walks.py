"""Random changes to one club, with what must hold after each."""

import random
from collections import Counter, defaultdict
from dataclasses import replace
from difflib import unified_diff
from math import sqrt

from sqlalchemy import select

from papayoo_league.club.competitions import leagues, tournaments
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.people import players
from papayoo_league.club.play import sessions
from papayoo_league.club.results import final_tables, ratings, standings
from papayoo_league.errors import Refusal
from papayoo_league.storage.database import Database
from papayoo_league.storage.models import Base, League, Tournament
from papayoo_league.transfers import verifying
from tests.support.clubs import Clock, Club
from tests.support.play import NAMES, play_round
from tests.support.walk_steps import KINDS, SCORINGS, NothingToPick


class Walk:
    def __init__(self, seed, club=None):
        self.seed, self.rng = seed, random.Random(seed)
        self.club = club or Club(Database.in_memory(clock=Clock()))
        self.done, self.taken_back, self.closed, self.trail = Counter(), Counter(), {}, []
        if club is None:
            self.set_up()

    def set_up(self):
        self.do(players.add_all, [*NAMES, "Iris", "Jules", "Karim"])
        for scoring in ("places", self.rng.choice(SCORINGS)):
            settings = LeagueSettings(scoring=scoring, counts_tournaments=scoring == "places")
            self.do(leagues.create, self.new_name(), settings)

    def step(self, *, checked=True):
        kinds, weights = zip(*KINDS.values(), strict=True)
        [change] = self.rng.choices(kinds, weights)
        going_back = checked and self.rng.random() < 0.35
        stored, seen = self._stored(), going_back and self._seen()
        try:
            way_back = change(self)
        except (Refusal, NothingToPick):
            assert self._stored() == stored, self._where()
            return
        self.done[change.__name__] += 1
        if checked:
            self.check()
        if way_back and going_back:
            way_back()
            self.check()
            changed = "\n".join(unified_diff(seen, self._seen(), n=2))
            assert not changed, f"{self._where()}\n{changed}"
            self.taken_back[change.__name__] += 1

    def do(self, use_case, *args, **options):
        self.trail.append(f"{use_case.__name__}{args}{options or ''}")
        return self.club.write(use_case, *args, yes=True, **options)

    def pick(self, among):
        if not (among := list(among)):
            raise NothingToPick
        return self.rng.choice(among)

    def new_name(self):
        return "".join(self.rng.choices("bcdfglmnprstv", k=8))

    def everyone(self):
        return [player.id for player in self.club.read(players.search)]

    def sheet(self, which=lambda sheet: True):
        """Mostly a recent one."""
        found = [sheet for sheet in self.club.read(sessions.search) if which(sheet)]
        return self.pick(sorted(found, key=lambda sheet: sheet.id)[-self.rng.choice([3, 6, 99]) :])

    def seated(self, sheet):
        return self.pick(sheet.seats).player_id

    def event(self):
        latest = select(Tournament.id).order_by(Tournament.id.desc()).limit(2)
        ids = self.club.read(lambda tx: tx.scalars(latest).all())
        return self.club.read(tournaments.show, self.pick(reversed(ids)))

    def entrant(self, event):
        return self.pick(event.players).player_id

    def points(self, sheet, rounds=1, seats=None):
        deals = [play_round(self.rng, seats or len(sheet.at_table)).points for _ in range(rounds)]
        return [sum(column) for column in zip(*deals, strict=True)]

    def _where(self):
        return "\n".join([f"Seed {self.seed}, after:", *self.trail[-12:]])

    def _stored(self):
        def dump(tx):
            return [tx.execute(select(table)).all() for table in Base.metadata.sorted_tables]

        return self.club.read(dump)

    def _tables(self, tx):
        scopes = [{"league": league.id} for league in leagues.search(tx)]
        scopes += [{"tournament": event.id} for event in tournaments.search(tx)]
        return [(scope, standings.show(tx, standings.Scope(**scope))) for scope in scopes]

    def _seen(self):
        """All that people see, but for numbers that move up, and the word planned."""

        def look(tx):
            sheets = [
                replace(
                    s,
                    status=s.unfinished,
                    table=s.rotation and s.table,
                    penalties=sorted(p.points for p in s.penalties),
                )
                for s in sessions.search(tx)
                if s.status != "void"
            ]
            fields = [(e.id, e.finished, e.players, e.tables_out) for e in tournaments.search(tx)]
            return sheets, fields, self._tables(tx), standings.show(tx), ratings.table(tx)

        return repr(self.club.read(look)).split(", ")

    def check(self):
        with self.club.database.reading("admin") as tx:
            verifying.verify(tx)
            closed = {league.id for league in leagues.search(tx) if league.closed}
            self.closed = {one: table for one, table in self.closed.items() if one in closed}
            for scope, table in self._tables(tx):
                if scope.get("league") in closed:
                    now = [replace(line, name="") for line in table.lines]
                    now.sort(key=lambda line: line.player_id)
                    assert self.closed.setdefault(scope["league"], now) == now, self._where()
                check_stored_table(tx, scope, self._where())
                event = "tournament" in scope and tournaments.show(tx, scope["tournament"])
                for line in table.lines:
                    self._check_bounds(line, table.scoring, event and len(event.drawn))
            tables = defaultdict(set)
            for sheet in sessions.search(tx):
                for seat in sheet.at_table if sheet.tournament_id and sheet.unfinished else ():
                    tables[sheet.tournament_id, sheet.rotation, seat.player_id].add(sheet.id)
            assert all(len(numbers) == 1 for numbers in tables.values()), self._where()

    def _check_bounds(self, line, scoring, rotations):
        games = rotations or line.sessions
        assert int(line.wins) == line.wins <= line.sessions <= games, self._where()
        if scoring == "places":
            assert 0 <= line.score <= 10 * games, self._where()
        elif scoring == "standard":
            assert abs(line.score) <= sqrt(7) * games + 1e-6, self._where()


def check_stored_table(tx, scope, where):
    """Under one release's rules, a final table is the one that its results give."""
    if "league" in scope:
        ended = tx.get(League, scope["league"])
        due = ended.closed and standings.league_ranking(tx, ended)
    else:
        ended = tx.get(Tournament, scope["tournament"])
        due = ended.finished and standings.tournament_ranking(tx, ended)
    if due and ended.final_table is not None:
        stored, now = (
            {s.tally.player_id: (s.rank, s.tally.score) for s in ranking.now}
            for ranking in (final_tables.read(ended.final_table), due)
        )
        assert stored == now, where
