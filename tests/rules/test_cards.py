import pytest

from papayoo_league.rules.cards import deck, parse_card, parse_cards, parse_die
from papayoo_league.rules.limits import tricks_in_round
from tests.support.clubs import refused


@pytest.mark.parametrize("players", range(3, 9))
def test_the_deck_deals_out_evenly_and_holds_250_points(players):
    assert len(set(deck(players))) == players * tricks_in_round(players)
    assert sum(card.points(parse_die("clubs")) for card in deck(players)) == 250


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        ("7H", ["7h", "H7", "7♥", "♥7", "7♥\ufe0f", "7coeur", "7 de Cœur", "7hearts", "７Ｈ"]),
        ("7C", ["7trèfle", "7TREFLE", "7♣", "7 of clubs"]),
        ("10S", ["10pique", "s10"]),
        ("3D", ["3carreau", "3♦"]),
        ("P13", ["13", "p13", "13P", "payoo13", "Payoo 13"]),
        ("papayoo", ["40", "PAPAYOO"]),
    ],
)
def test_cards_are_read_however_they_are_written(card, spellings):
    assert {str(parse_card(spelling)) for spelling in spellings} == {card}


@pytest.mark.parametrize("typed", ["P21", "P0", "11H", "0S", "21", "7X", "H", "", "7H7", "7-"])
def test_what_is_no_card_is_refused(typed):
    with refused("unknown_card"):
        parse_card(typed)


def test_a_number_before_p_could_be_pique_or_payoo():
    with refused("ambiguous_card", "7S or P7"):
        parse_card("7P")


def test_a_list_takes_plus_signs_commas_and_spaces():
    assert [str(c) for c in parse_cards("20+13, 7 de cœur;P1 3S")] == [
        "P20",
        "P13",
        "7H",
        "P1",
        "3S",
    ]


@pytest.mark.parametrize("typed", ["payoo", "P", "red", ""])
def test_the_die_shows_an_ordinary_suit(typed):
    with refused("unknown_suit"):
        parse_die(typed)
