import unicodedata

import pytest

from papayoo_league.rules.name_index import without_names
from papayoo_league.rules.names import clean_name, look_alike, name_key
from tests.support.clubs import refused


@pytest.mark.parametrize(
    "spellings",
    [
        ["Chloé", "chloe", "CHLOÉ", unicodedata.normalize("NFD", "Chloé"), " Chloé\u200b "],
        ["Jean-Luc", "jean luc", "JeanLuc", "Jean\u2011Luc", "Jean\u00a0 Luc"],
        ["D'Artagnan", "d’artagnan", "Dartagnan"],
        ["Lœiza", "Loeiza"],
        ["Łukasz", "Lukasz"],
        ["Işık", "IŞIK"],
        ["Νίκος", "ΝΙΚΟΣ"],
        ["Юлия", "ЮЛИЯ"],
    ],
)
def test_these_spellings_are_one_name(spellings):
    assert len({name_key(spelling) for spelling in spellings}) == 1


@pytest.mark.parametrize(("one", "other"), [("Андрей", "Андреи"), ("かな", "がな"), ("कमल", "कुमल")])
def test_marks_make_another_name_outside_latin_and_greek(one, other):
    assert name_key(one) != name_key(other)


def test_a_name_is_stored_composed_and_tidy():
    assert clean_name("  Chloe\u0301 \t\u202eL. ") == "Chloé L."


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        (" - ", "invalid_name"),
        ("Ana\x1b[2J", "invalid_text"),
        ("Ana\x00", "invalid_text"),
        ("Chlo\udce9", "invalid_text"),
        ("A" * 81, "text_too_long"),
        ("A" * 10**6, "text_too_long"),
    ],
    ids=range(6),
)
def test_what_cannot_be_a_name_is_refused(typed, code):
    with refused(code):
        clean_name(typed)


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Chole", "Chloé", True),
        ("Anna", "Ana", True),
        ("Ben", "Benoît", True),
        ("Dupont Marie", "Marie Dupont", True),
        ("Cristofe", "Christophe", False),
        ("Kristophe", "Christophe", True),
        ("Eva", "Ana", False),
        ("Guest 1", "Guest 2", False),
        ("李明", "李华", False),
    ],
)
def test_look_alikes(one, other, alike):
    assert look_alike(one, other) is look_alike(other, one) is alike


@pytest.mark.parametrize(
    ("text", "scrubbed"),
    [
        ("MARIE's pile", "X's pile"),
        ("asked jean luc, then marie", "asked X, then X"),
        ("Marie L. and Mariette", "Marie L. and Mariette"),
        ("scores_marie2024.csv", "scores_X2024.csv"),
        ("是李明的牌", "是X的牌"),
    ],
)
def test_mentions_are_found_in_any_spelling_but_other_peoples_names_stay(text, scrubbed):
    assert without_names(["Marie", "Jean-Luc", "李明"], "X", keep=["Marie L."])(text) == scrubbed
