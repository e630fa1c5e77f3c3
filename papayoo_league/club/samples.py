"""A simulated club to look around in: a season, a tournament, and a night in progress.

It is all entered through the use cases, so it is what a real club would have.
"""

import datetime as dt
import random

from papayoo_league.club import settings
from papayoo_league.club.competitions import (
    draws,
    entrants,
    knockouts,
    leagues,
    nights,
    tournaments,
)
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.competitions.nights import Split
from papayoo_league.club.competitions.tournaments import TournamentSettings
from papayoo_league.club.people import players
from papayoo_league.club.play import corrections, penalties, rounds
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.seatings import Seating, TableLine
from papayoo_league.club.settings import ClubCard, ClubChanges
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _
from papayoo_league.rules.cards import ORDINARY_SUITS, Card, deck
from papayoo_league.rules.limits import USUAL_ROUNDS
from papayoo_league.storage.transaction import Transaction

WEEKS = 10
TOURNAMENT_WEEKS_AGO = 3
MEMBERS = (
    *("Ana", "Benoît", "Chloé", "Dev", "Éloïse", "Farid", "Gaëlle", "Hugo"),
    *("Inès", "Jean-Luc", "Kenza", "Léon", "Marie-Hélène", "Noah", "Odile", "Zoë"),
)
VISITORS = ("Sam", "Wei", "Yasmine")


def fill(tx: Transaction, timezone: str | None = None) -> ClubCard:
    """Fill an empty club. Its name says that the results are samples."""
    held = settings.show(tx)
    if held.players or held.leagues or held.tournaments or held.name:
        raise Conflict(
            "club_not_empty",
            _("{place} already holds a club. Give the sample a new file.").format(place=held.path),
        )
    settings.edit(tx, ClubChanges(name=_("Sample club (simulated results)"), timezone=timezone))
    now, tonight, simulation = tx.now, tx.tonight, _Simulation(tx)
    players.add_all(tx, MEMBERS)
    first, last = tonight - dt.timedelta(weeks=WEEKS), tonight + dt.timedelta(weeks=WEEKS)
    leagues.create(tx, _("Season"), LeagueSettings(first_day=first, last_day=last, min_nights=2))
    leagues.create(
        tx,
        _("Cup"),
        LeagueSettings(
            first_day=first, last_day=last, scoring="places", best=8, tie_breaks=["wins"]
        ),
    )
    for weeks_ago in range(WEEKS, 0, -1):
        tx.now = now - dt.timedelta(weeks=weeks_ago)
        if weeks_ago == TOURNAMENT_WEEKS_AGO:
            simulation.tournament()
        else:
            simulation.play(simulation.seat())
    tx.now = now
    for played, table in enumerate(simulation.seat().rotations[0].tables, 1):
        simulation.play_table(table, min(played, USUAL_ROUNDS - 1))
    tx.notes.clear()
    return settings.show(tx)


class _Simulation:
    def __init__(self, tx: Transaction) -> None:
        self.tx = tx
        self.rng = random.Random(250)
        # How readily each player is left holding a trick.
        self.weakness = {name: self.rng.uniform(0.7, 1.3) for name in (*MEMBERS, *VISITORS)}

    def seat(self) -> Seating:
        present = self.rng.sample(MEMBERS, self.rng.randint(11, len(MEMBERS)))
        return nights.seat(self.tx, present, split=Split(table_size=self.rng.choice((4, 5, 6))))

    def tournament(self) -> None:
        tx = self.tx
        event = tournaments.create(
            tx, _("Open"), TournamentSettings(rotations=3, table_size=5, seed=1)
        ).id
        entrants.add(tx, event, (*MEMBERS, *VISITORS))
        tables = self.play(draws.draw(tx, event))
        session, offender = tables[0].session_id or 0, tables[0].players[0].name
        penalties.give(tx, session, offender, 20, _("Did not follow suit"))
        corrections.correct(tx, session, 2, self.deal(tables[0]), _("Recounted"))
        self.play(draws.draw(tx, event))
        self.play(draws.draw(tx, event))
        self.play(knockouts.final(tx, event, top=4))
        tournaments.finish(tx, event)

    def play(self, seating: Seating) -> tuple[TableLine, ...]:
        for table in seating.rotations[0].tables:
            self.play_table(table, USUAL_ROUNDS)
        return seating.rotations[0].tables

    def play_table(self, table: TableLine, count: int) -> None:
        for number in range(1, count + 1):
            rounds.add(self.tx, table.session_id or 0, self.deal(table), number)

    def deal(self, table: TableLine) -> Entry:
        """Shuffled cards fall into tricks, which the weaker players take more often."""
        size, die = len(table.players), self.rng.choice(ORDINARY_SUITS)
        cards = self.rng.sample(deck(size), len(deck(size)))
        weights = [self.weakness[player.name] for player in table.players]
        piles: list[list[Card]] = [[] for _player in table.players]
        for start in range(0, len(cards), size):
            [taker] = self.rng.choices(piles, weights)
            taker += [card for card in cards[start : start + size] if card.points(die)]
        if self.rng.random() < 0.3:
            return Entry(scores=[[str(card) for card in pile] for pile in piles], papayoo=die)
        return Entry(scores=[sum(card.points(die) for card in pile) for pile in piles])
