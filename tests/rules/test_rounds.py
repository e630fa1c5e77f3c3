import random

import pytest

from papayoo_league.rules.cards import parse_die
from papayoo_league.rules.rounds import score_round, score_sheet_totals
from papayoo_league.rules.tricks import score_tricks
from tests.support.clubs import refused
from tests.support.play import NAMES, play_round


def score(typed, die=None):
    words = typed.split()
    return score_round(NAMES[: len(words)], words, die and parse_die(die))


@pytest.mark.parametrize("players", range(3, 9))
def test_no_legally_played_round_is_refused_in_any_form(players):
    rng, names = random.Random(players), NAMES[:players]
    for _ in range(60):
        dealer = rng.randrange(players)
        deal = play_round(rng, players, dealer)
        die = parse_die(deal.die)
        # A whole pile of nothing but scoring cards and other 7s would be taken for a slip.
        mixed = [rng.choice(forms) for forms in zip(deal.points, deal.scoring_piles, strict=True)]
        piles = [rng.choice(forms) for forms in zip(deal.points, deal.piles, strict=True)]
        with_rest = [*mixed[:dealer], "rest", *mixed[dealer + 1 :]]
        as_text = ["+".join(pile) or "0" for pile in deal.scoring_piles]
        for form in (deal.points, deal.piles, deal.scoring_piles, mixed, piles, with_rest, as_text):
            assert list(score_round(names, form, die).points) == deal.points
        assert list(score_tricks(names, deal.tricks, die, dealer).points) == deal.points


def test_the_rest_is_worked_out_and_marked():
    scored = score("20+13+papayoo 0 P5 rest")
    assert (scored.points, scored.inferred_seat, scored.papayoo_seat) == ((73, 0, 5, 172), 3, 0)


def test_a_lone_number_is_a_total_but_in_a_list_it_is_a_card():
    assert score("20 20 210").points == (20, 20, 210)
    with refused("duplicate_card", r"Payoo 20 \(Ana; Ben\)"):
        score("20+1 20+2 rest")


def test_who_took_the_papayoo_is_known_only_when_the_cards_tell():
    assert score("62 0 188").papayoo_seat is None
    assert score("P5 100 rest").papayoo_seat is None
    assert score("P5 0 rest").papayoo_seat == 2


@pytest.mark.parametrize(
    ("typed", "die", "code"),
    [
        ("rest rest 40", None, "rest_twice"),
        ("200 100 rest", None, "wrong_total"),
        ("1 1 rest", None, "impossible_totals"),
        ("-5 55 200", None, "invalid_score"),
        ("12.5 37.5 200", None, "invalid_score"),
        ("9" * 5000 + " 0 0", None, "invalid_score"),
        ("P20+P1 0 0", None, "missing_cards"),
        ("P20+P1 100 100", None, "wrong_total"),
        ("P1 1 248", None, "impossible_totals"),
        ("papayoo+7H 0 rest", "hearts", "duplicate_card"),
        ("7H 0 rest", None, "papayoo_needed"),
        ("P20+7C 0 rest", "hearts", "ambiguous_card"),
        ("1S+P3 0 0 0 0 0 rest", None, "card_not_in_deck"),
        ("125 125", None, "table_size"),
    ],
)
def test_faulty_entries_are_refused(typed, die, code):
    with refused(code):
        score(typed, die)


def test_a_harmless_seven_is_taken_within_a_real_pile():
    assert score("P20,3S,7C,9C 0 rest 0", "hearts").points == (20, 0, 230, 0)


def test_a_blank_is_never_zero():
    with refused("blank_score", "Ben"):
        score_round(NAMES[:3], ["250", " ", "0"])


def test_missing_cards_are_named():
    everything_else = "+".join(map(str, range(3, 21)))
    with refused("missing_cards", "Payoo 2 and the Papayoo") as caught:
        score(f"{everything_else} P1 0")
    assert caught.value.facts["cards"] == ["P2", "papayoo"]


def test_with_the_whole_deck_listed_each_pile_is_whole_tricks():
    deal = play_round(random.Random(1), 4)
    giver = max(range(4), key=lambda seat: len(deal.piles[seat]))
    deal.piles[giver - 1].append(deal.piles[giver].pop())
    with refused("uneven_pile"):
        score_round(NAMES[:4], deal.piles, parse_die(deal.die))


def test_final_totals_take_the_rest_only_when_the_rounds_are_known():
    assert score_sheet_totals(NAMES[:3], [300, "rest", 200], 4) == ((300, 500, 200), 4, 1)
    with refused("rounds_needed"):
        score_sheet_totals(NAMES[:3], [300, "rest", 200])


class TestTricks:
    @pytest.fixture
    def deal(self):
        return play_round(random.Random(2), 4)

    def score(self, deal):
        return score_tricks(NAMES[:4], deal.tricks, parse_die(deal.die))

    def test_the_die_is_needed(self, deal):
        with refused("papayoo_needed"):
            score_tricks(NAMES[:4], deal.tricks, None)

    def test_a_missing_trick_is_counted(self, deal):
        deal.tricks.pop()
        with refused("trick_count", "15 tricks; this log has 14"):
            self.score(deal)

    def test_a_short_trick_is_named(self, deal):
        deal.tricks[6].pop()
        with refused("trick_size", "Trick 7 has 3 cards"):
            self.score(deal)

    def test_an_unknown_card_is_placed(self, deal):
        deal.tricks[4][1] = "12H"
        with refused("unknown_card", "Trick 5: “12H”"):
            self.score(deal)

    def test_a_doubled_card_names_both_tricks_and_the_card_that_it_displaced(self, deal):
        number = next(n for n, trick in enumerate(deal.tricks) if "P20" in trick)
        deal.tricks[number][deal.tricks[number].index("P20")] = deal.tricks[number - 1][0]
        with refused("duplicate_card", f"trick {number + 1}") as caught:
            self.score(deal)
        assert caught.value.hints == ["Missing from the log: Payoo 20."]

    def test_a_revoke_names_the_off_suit_play(self):
        # Ana leads every trick with its highest card. Dev keeps a spade back in the first.
        log = (
            "10S 3S 2S 1D|9S 6S 5S 4S|8S 7S 2D 1S|10H 3H 2H 1H|9H 6H 5H 4H|8H 7H 3D 4D|"
            "10C 3C 2C 1C|9C 6C 5C 4C|8C 7C 5D 6D|10D 9D 8D 7D|P20 P1 P2 P3|P19 P4 P5 P6|"
            "P18 P7 P8 P9|P17 P10 P11 P12|P16 P13 P14 P15"
        )
        with refused(
            "revoke", "Dev did not follow suit in trick 1.*4 of spades in trick 2"
        ) as caught:
            score_tricks(NAMES[:4], log.split("|"), parse_die("hearts"))
        assert caught.value.facts == {"trick": 1, "player": "Dev"}


def payoos_up_to(last):
    return "+".join(f"P{rank}" for rank in range(1, last + 1))


# Eight players have seven tricks of eight cards: eight cards fit in one, and nine need two.
@pytest.mark.parametrize("others", ["40 20 19 18 17 16 75", "40 20 19 18 33 75 0"])
def test_a_listed_pile_uses_up_tricks(others):
    with refused("impossible_totals", "more than the round's 7 tricks"):
        score(f"{payoos_up_to(9)} {others}")


def test_a_listed_pile_leaves_the_other_tricks_free():
    assert score(f"{payoos_up_to(9)} 40 20 19 51 75 0 0").points == (45, 40, 20, 19, 51, 75, 0, 0)
    assert score(f"{payoos_up_to(8)} 40 20 19 18 33 84 0").points == (36, 40, 20, 19, 18, 33, 84, 0)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (f"{payoos_up_to(20)} 20 20", "Someone took the Papayoo"),
        ("P1+P2 2 245", r"cannot make 2 \(Ben\)\."),
        ("P1+P2 3 3 241", r"cannot make 3 \(Ben\) and 3 \(Chloé\) at once"),
        (f"{payoos_up_to(18)}+papayoo 18 21", "cannot be shared out that way"),
    ],
)
def test_totals_that_the_unlisted_cards_cannot_make_say_why(typed, reason):
    with refused("impossible_totals", reason):
        score(typed)
