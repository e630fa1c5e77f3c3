"""However the history was arrived at, the figures are those of entering it rightly."""

import datetime as dt
import random
from dataclasses import dataclass, field

import pytest

from papayoo_league.club.competitions import join_and_leave, leagues
from papayoo_league.club.play import corrections, rounds, sessions
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.sessions import Plan
from papayoo_league.club.results import ratings
from papayoo_league.rules.rating import NEWCOMER, rate
from papayoo_league.storage.database import Database
from tests.support.clubs import TONIGHT, Club
from tests.support.play import NAMES, play_round


@dataclass
class Paper:
    """What a session should now hold."""

    date: dt.date
    names: list
    rounds: list = field(default_factory=list)
    void: bool = False


def some_night(rng):
    return TONIGHT - dt.timedelta(days=rng.randrange(4))


def muddle(club, rng, steps):
    papers = {}
    for _ in range(steps):
        if len(papers) < 2 or rng.random() < 0.12:
            paper = Paper(some_night(rng), rng.sample(NAMES, rng.randint(3, 7)))
            plan = Plan(rounds=3, date=paper.date)
            papers[club.write(sessions.start, paper.names, plan, yes=True).id] = paper
        session, paper = rng.choice([(id_, p) for id_, p in papers.items() if not p.void])
        points = play_round(rng, len(paper.names)).points
        number = rng.randint(1, len(paper.rounds) or 1)
        action = rng.choice("rrrrrrccuuasdpv") if paper.rounds else "r"
        if action == "r" and len(paper.rounds) < 3:
            club.write(rounds.add, session, Entry(scores=points), yes=True)
            paper.rounds.append(points)
        elif action in "rc":
            club.write(corrections.correct, session, number, Entry(scores=points))
            paper.rounds[number - 1] = points
        elif action == "u":
            club.write(rounds.undo, session)
            paper.rounds.pop()
        elif action == "a":
            club.write(corrections.annul, session, number)
            paper.rounds[number - 1] = None
        elif action == "s":
            club.write(corrections.swap, session, *paper.names[:2])
            paper.rounds = [r and [r[1], r[0], *r[2:]] for r in paper.rounds]
        elif action == "d":
            paper.date = some_night(rng)
            club.write(sessions.edit, session, Plan(date=paper.date))
        elif action == "p":
            right = next(name for name in NAMES if name not in paper.names)
            club.write(join_and_leave.replace, session, paper.names[0], right)
            paper.names[0] = right
        elif sum(not p.void for p in papers.values()) > 2:
            club.write(sessions.void, session)
            paper.void = True
    return sorted((p for p in papers.values() if not p.void), key=lambda paper: paper.date)


def figures(club, **scope):
    lines = club.standings(**scope).values()
    return [
        (s.rank, s.name, s.sessions, s.wins, s.rounds, s.points, s.score, s.movement) for s in lines
    ]


def rated(club):
    return {line.name: (line.rating, line.uncertainty) for line in club.read(ratings.table)}


@pytest.mark.parametrize("seed", range(4))
def test_any_sequence_of_changes_leaves_the_figures_of_the_final_history(club, clock, seed):
    papers = muddle(club, random.Random(seed), steps=60)
    afresh = Club(Database.in_memory(clock=clock))
    by_hand = {}
    for paper in papers:
        sheet = afresh.write(sessions.start, paper.names, Plan(rounds=3, date=paper.date), yes=True)
        for points in paper.rounds:
            afresh.write(
                rounds.add, sheet.id, Entry(scores=points or (), annulled=not points), yes=True
            )
        if counted := [points for points in paper.rounds if points]:
            before = [by_hand.get(name, NEWCOMER) for name in paper.names]
            changes = rate(before, [sum(seat) for seat in zip(*counted, strict=True)], len(counted))
            by_hand |= {
                name: change.after for name, change in zip(paper.names, changes, strict=True)
            }

    assert len(figures(club)) >= 6
    assert figures(club) == figures(afresh)
    assert rated(club) == rated(afresh) == {n: (r.value, r.uncertainty) for n, r in by_hand.items()}
    # All-time standings are summed by the database, and a league's by the rules.
    club.write(leagues.create, "Everything", leagues.LeagueSettings(scoring="par"))
    assert figures(club, league="Everything") == figures(club)
