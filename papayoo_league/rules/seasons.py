"""A league night by night, and the challenge, which gives points for each night's ranks."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from papayoo_league.rules.scoring import Scoring, SessionScore
from papayoo_league.rules.standings import Rules, Tally, exact_sum, tally

FIRST_POINTS, LAST_POINTS = 20, 1
MOST_POINTS = 1000
MOST_PLACES = 100
"""That a club's own scale may list."""


class NightScore(NamedTuple):
    """A player's night. Guests have no rank."""

    date: dt.date
    rank: int | None
    members: int
    points: Fraction | int
    sessions: Sequence[int]
    tied: bool


def place_points(members: int, rules: Rules) -> list[int]:
    """What the challenge gives each place of a night, with the points for coming."""
    steps, drop = max(1, members - 1), FIRST_POINTS - LAST_POINTS
    even = [
        (2 * (FIRST_POINTS * steps - drop * at) + steps) // (2 * steps) for at in range(members)
    ]
    scale = [*rules.scale, *[0] * members][:members] if rules.scale else even
    return [points + rules.presence for points in scale]


def read_scale(typed: str) -> list[int] | None:
    """Whole numbers, parted by commas, dashes or spaces."""
    words = [word for word in re.split(r"[\s,;/]+|(?<=\d)-(?=\d)", typed) if word]
    is_whole = all(re.fullmatch(r"\d{1,9}", word, re.ASCII) for word in words)
    return list(map(int, words)) if is_whole else None


def nights_that_count(held: int, rules: Rules) -> int:
    return rules.best_nights or (held + 1) // 2


@dataclass(frozen=True)
class Night:
    date: dt.date
    results: Mapping[int, Sequence[SessionScore]]
    rules: Rules
    guests: Collection[int]

    @cached_property
    def scores(self) -> dict[int, NightScore]:
        """Of those who played a round. Members rank as in the night's own table, by par."""
        played = {p: own for p, own in self.results.items() if any(one.rounds for one in own)}
        over_par = {p: sum(one.parts_over_par for one in own) for p, own in played.items()}
        members = sorted((p for p in played if p not in self.guests), key=over_par.__getitem__)
        places = place_points(len(members), self.rules)
        earned: dict[int, tuple[int, Fraction | int, bool]] = {}
        for _over_par, group in groupby(members, over_par.__getitem__):
            level, at = list(group), len(earned)
            shared = sum(places[at : at + len(level)])
            each = Fraction(shared, len(level)) if shared % len(level) else shared // len(level)
            earned |= dict.fromkeys(level, (at + 1, each, len(level) > 1))
        scores = {}
        for player, own in played.items():
            rank, points, tied = earned.get(player, (None, 0, False))
            if self.rules.scoring is not Scoring.CHALLENGE:
                points = tally(player, own, Rules(self.rules.scoring)).score
            sessions = [one.session_id for one in own]
            scores[player] = NightScore(self.date, rank, len(members), points, sessions, tied)
        return scores


@dataclass(frozen=True)
class Season:
    """A league's nights so far, in order, and each player's tally of them."""

    rules: Rules
    nights: tuple[Night, ...] = ()
    tallies: Mapping[int, Tally] = field(default_factory=dict)
    held: int = 0
    """Its nights, less any that has only a penalty."""
    earlier: "Season | None" = None
    """The one that it goes on from, whose work it reuses."""

    def then(self, nights: Sequence[Night]) -> "Season":
        """After these further nights."""
        new: dict[int, list[SessionScore]] = defaultdict(list)
        came: Counter[int] = Counter()
        held = self.held
        for night in nights:
            present = [p for p, own in night.results.items() if any(one.rounds for one in own)]
            came.update(present)
            held += bool(present)
            for player, own in night.results.items():
                new[player] += own
        tallies = dict(self._next_tallies if held == self.held + 1 else self._rescored(held))
        season = Season(self.rules, (*self.nights, *nights), tallies, held, self)
        for player, own in new.items():
            if was := tallies.get(player):
                own, came[player] = [*was.results, *own], came[player] + was.nights
            added_up = tally(player, own, self.rules)._replace(nights=came[player])
            tallies[player] = season._scored(added_up, held)
        return season

    def _scored(self, own: Tally, held: int) -> Tally:
        """Under the challenge, by the best of their nights."""
        if self.rules.scoring is not Scoring.CHALLENGE:
            return own
        nights = best_first(self.nights_of(own.player_id))
        count = nights_that_count(held, self.rules)
        dropped = sorted(
            session for night in nights[count:] if night.rank for session in night.sessions
        )
        score = exact_sum(night.points for night in nights[:count])
        return own._replace(score=score, dropped=tuple(dropped))

    def _rescored(self, held: int) -> Mapping[int, Tally]:
        """More nights make more of them count, for the absent too."""
        return {player: self._scored(own, held) for player, own in self.tallies.items()}

    @cached_property
    def _next_tallies(self) -> Mapping[int, Tally]:
        """Kept, since each round of the next night starts from them."""
        return self._rescored(self.held + 1)

    @cached_property
    def _by_player(self) -> Mapping[int, Sequence[NightScore]]:
        found = dict(self.earlier._by_player) if self.earlier else {}
        for night in self.nights[len(self.earlier.nights) if self.earlier else 0 :]:
            for player, score in night.scores.items():
                found[player] = (*found.get(player, ()), score)
        return found

    def nights_of(self, player: int) -> Sequence[NightScore]:
        return self._by_player.get(player, ())


def best_first(nights: Iterable[NightScore]) -> list[NightScore]:
    """Of two equal nights, the later is the first to be dropped."""
    return sorted(nights, key=attrgetter("points"), reverse=True)


def to_beat(season: Season, nights: Iterable[NightScore]) -> Fraction | int:
    """Under the challenge, what a player's next night must score more than, to add anything."""
    count = nights_that_count(season.held + 1, season.rules)
    return next((night.points for night in best_first(nights)[count - 1 :]), 0)
