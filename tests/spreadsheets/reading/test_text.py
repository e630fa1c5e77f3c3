import random

import pytest

from papayoo_league.errors import Refusal
from papayoo_league.spreadsheets.questions import TwoReadings, check_accents
from papayoo_league.spreadsheets.text import decode
from tests.spreadsheets.reading.support import DAY, notes, played, refusal

TEXT = "Chloé;Zoë\n12;Cœur\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
def test_every_encoding_and_newline_gives_the_same_text(encoding, newline):
    assert decode(TEXT.replace("\n", newline).encode(encoding)).text == TEXT


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        bytes(range(256)),
        TEXT.encode("utf-16")[:-1],
    ],
)
def test_binary_and_damaged_files_are_refused(data):
    with pytest.raises(Refusal) as refused:
        decode(data)
    assert refused.value.code == "unreadable_file"


FRENCH = [
    *("Éloïse", "Benoît", "Zoë", "Chloé", "Anaïs", "Gaëlle", "François", "Jérôme", "Hélène"),
    *("Noël", "Loïc", "Maël", "Éloi", "Agnès", "André", "Aurélie", "Côme", "Inès", "Joël", "Léa"),
    *("Maïté", "Ève", "Raphaël", "Thaïs", "Océane", "CHLOÉ", "HÉLÈNE", "Soirée"),
]
FOREIGN = ["João", "Nuño", "Jürgen", "Lucía", "Björn", "Søren", "Raúl", "Åsa", "Ángel", "Iñigo"]
WINDOWS = [
    *(*FRENCH, *FOREIGN, "CHLOé", "HéLèNE", "N’golo", "D’Arc", "N° 1", "12 €", "Ana – Ben"),
    *("“Bob”", "« Bob »", "etc…", "Cœur", "Miloš", "Šimon", "Marie\xa0Place", "2ème", "Ana™"),
    *("MarieÉlise", "• Ana", "Weiß", "1er à 20h", "½", "Ana·e", "Jean–luc", "Päiviö", "Saâd"),
    *("Žofia", "ANŽE", "Le Floc’h", "O‘Neil", "JOÃO", "LŒTITIA", "Gagnant•e"),
    *("élodie", "évelyne", "ça", "Krško", "Dušan", "Lecœur", "Marie–anne", "Pâris", "Ôde"),
]
OLDER = ["mac-roman", "cp850"]


def offered(text, encoding):
    """What a file of these names gives, if any question is answered rightly, and whether asked."""
    data = text.encode(encoding)
    read = decode(data).text
    try:
        check_accents(data, None, [read])
    except TwoReadings as question:
        return encoding in question.choices and decode(data, encoding).text, True
    return read, False


def short_lists(names):
    rng = random.Random(16)
    return [";".join(rng.sample(names, rng.randint(2, 4))) for _ in range(200)]


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-8", "utf-8-sig", "utf-16"])
def test_windows_and_unicode_text_is_read_rightly_and_never_asked_about(encoding):
    texts = [*WINDOWS, *short_lists(FRENCH), *short_lists(WINDOWS)]
    assert [offered(text, encoding) for text in texts] == [(text, False) for text in texts]


@pytest.mark.parametrize("encoding", OLDER)
def test_short_french_lists_from_a_mac_or_dos_are_asked_about(encoding):
    texts = short_lists(FRENCH)
    assert [offered(text, encoding) for text in texts] == [(text, True) for text in texts]


@pytest.mark.parametrize("encoding", OLDER)
def test_so_is_a_lone_name(encoding):
    missed = [name for name in FRENCH + FOREIGN if offered(name, encoding) != (name, True)]
    assert missed == []


def sheet(name, remark=""):
    return f"date,round,{name},Ben,Cy,Notes\n{DAY},1,62,0,188,{remark}\n"


def test_the_question_shows_the_name_in_each_encoding():
    asked = refusal(sheet("Léon").encode("mac-roman"))
    assert (asked.code, asked.option) == ("ambiguous_encoding", "encoding")
    assert asked.choices == {"windows-1252": "LŽon", "mac-roman": "Léon", "cp850": "LÄon"}


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1252"])
def test_an_odd_name_stands_in_unicode_or_in_a_stated_encoding(encoding):
    stated = encoding if encoding != "utf-8" else None
    assert played(sheet("LŽon").encode(encoding), encoding=stated)[0][1][0] == "LŽon"


def test_an_odd_name_that_the_club_has_is_no_question():
    data = "LŽon;Chlo‚".encode("cp1252")
    with pytest.raises(TwoReadings) as asked:
        check_accents(data, None, [], known=["LŽon Roy"])
    assert asked.value.choices["windows-1252"] == "Chlo‚"
    check_accents(data, None, [], known=["LŽon Roy", "Chlo‚"])


def test_a_remark_may_hold_signs_that_no_name_does():
    data = sheet("Léon", "Zo‘ dit“oui”et 5‰").encode("cp1252")
    assert "Windows-1252 text" in notes(data)


def test_a_garbled_status_is_asked_about_though_no_name_has_an_accent():
    assert refusal(sheet("Ana", "annulé").encode("cp850")).choices["cp850"] == "annulé"


def test_a_file_that_is_partly_utf_8_is_asked_about_and_then_its_line_is_named():
    data = sheet("Chloé").encode() + f"{DAY},2,62,0,188,été\n".encode("cp1252")
    assert refusal(data).choices["utf-8"] == "Chloé"
    assert "Line 3 is not UTF-8 text" in refusal(data, encoding="utf-8").detail


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_outranks_a_stated_encoding(encoding):
    assert decode(TEXT.encode(encoding), "mac-roman").text == TEXT


@pytest.mark.parametrize("stated", ["windows-1252", "mac-roman", "cp850"])
@pytest.mark.parametrize("data", [b"", b"Ana", "Léa".encode(), b"Zo\x91\x1a"])
def test_otherwise_a_stated_encoding_is_used(data, stated):
    assert decode(data, stated).text == data.rstrip(b"\x1a").decode(stated)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_at_the_end_of_a_long_file(encoding):
    text = "Ana,62\n" * 100_000 + "Chloé"
    assert decode(text.encode(encoding)).text == text
