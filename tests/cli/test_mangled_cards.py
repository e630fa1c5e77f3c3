"""Seeded fuzzing: whatever is typed for cards or tricks scores 250, or is refused cleanly."""

import random
from collections import Counter

from papayoo_cli.typed_entries import read_tricks
from papayoo_league.errors import Refusal
from papayoo_league.rules.cards import parse_die
from papayoo_league.rules.names import printable
from papayoo_league.rules.rounds import score_round
from papayoo_league.rules.tricks import score_tricks
from tests.support.play import NAMES, play_round

PIECES = [
    *"+,; \t\n\r#\"'-.:{}%\0\x1b♥♠️²٣７İß\u200b\udcff",
    *("", "0", "7", "21", "40", "9" * 5000, "P", "7P", "7C", "papayoo", "rest", "cœur", "{0}"),
]


def mangled(rng, text):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text) + 1)
        piece = rng.choice([*rng.sample(PIECES, 3), text[rng.randrange(len(text) + 1) :][:4]])
        text = text[:at] + piece + text[at + rng.choice([0, 0, 1, 3]) :]
    return text


def outcomes(attempt, count):
    rng, seen = random.Random(250), Counter()
    deals = [play_round(rng, players) for players in range(3, 9)]
    for _ in range(count):
        deal = rng.choice(deals)
        try:
            scored = attempt(rng, deal, NAMES[: len(deal.points)], parse_die(deal.die))
        except Refusal as refusal:
            said = " ".join([refusal.detail, *refusal.hints])
        else:
            said = ""
            assert sum(scored.points) == 250
        assert said == printable(said)
        assert len(said) < 1000
        seen[bool(said)] += 1
    return seen


def test_mangled_cards_are_scored_or_refused():
    def attempt(rng, deal, names, die):
        scores = ["+".join(pile) or "0" for pile in rng.choice([deal.piles, deal.scoring_piles])]
        seat = rng.randrange(len(scores))
        scores[seat] = mangled(rng, scores[seat])
        return score_round(names, scores, rng.choice([die, die, None]))

    seen = outcomes(attempt, 2000)
    assert min(seen[True], seen[False]) > 20


def test_a_mangled_tricks_file_is_scored_or_refused():
    def attempt(rng, deal, names, die):
        log = mangled(rng, "\n".join(" ".join(trick) for trick in deal.tricks))
        data = log.encode(rng.choice(["utf-8", "utf-16", "cp1252"]), "replace")
        return score_tricks(names, read_tricks(data), die)

    seen = outcomes(attempt, 1500)
    assert min(seen[True], seen[False]) > 20
