"""One reading that adds up is taken, several are a question, and none shows the nearest."""

import datetime as dt
import io
import re
from collections import Counter

import openpyxl
import pytest

from tests.spreadsheets.reading.support import (
    DAY,
    FIRST,
    ROWS,
    SAMPLES,
    faults,
    notes,
    played,
    read,
    refusal,
    rewritten,
    workbook,
)
from tests.spreadsheets.reading.test_layouts import PAD, R1, R2, WIDE, D, file


def sample(name):
    return (SAMPLES / name).read_bytes()


def totals(content, **options):
    found = Counter()
    for session in read(content, **options).sessions:
        found.update(dict(zip(session.players, session.progress.totals, strict=True)))
    return found


def test_seats_may_be_headed_by_the_compass():
    expected = {"Ana": 312, "Ben": 500, "Chloé": 398, "Dev": 540, "Zoë": 250}
    assert totals(sample("seats-by-compass.csv")) == expected


BESIDE = f"{D};Max;88;Mars;91;Jo;71|{D};Jo;150;Max;100;Mars;0"
APART = f"{D};Max;Mars;Jo;88;91;71|{D};Jo;Max;Mars;150;100;0"
SEATS = [
    f"Date;Winner;Score;Second;Score;Third;Score|{BESIDE}",
    f"Date;Winner;Winner score;Second;Second score;Loser;Loser score|{BESIDE}",
    f"Date;Nord;Pts N;Est;Pts E;Sud;Pts S|{BESIDE}",
    f"Date;J1;J2;J3;R1;R2;R3|{APART}",
    f"Date;Gagnant;Pts;Second;Pts;Perdant;Pts;Lieu|{BESIDE.replace('|', ';Bar|')};Bar",
    f"Date;Nord;;Est;;Sud;|{BESIDE}",
    f"Date;1er;Points;2e;Points;3e;Points|{BESIDE}",
    f"Date;Winner;Second;Third;Score 1;Score 2;Score 3|{APART}",
    f"Date;Winner;Second;Third;Winner pts;Second pts;Third pts|{APART}",
    f"Date;1st;2nd;3rd;1st score;2nd score;3rd score|{APART}",
    f"Date;Nord;Est;Sud;Ouest;Pts Nord;Pts Est;Pts Sud;Pts Ouest|{D};Max;Mars;Jo;;88;91;71|"
    f"{D};;Jo;Max;Mars;;150;100;0",
    f"Date;Nord;Est;Sud;Pts Est;Pts Nord;Pts Sud|{D};Max;Mars;Jo;91;88;71|"
    f"{D};Jo;Max;Mars;100;150;0",
    f"Date;Lieu;Nord;Est;Sud;Gagnant;Pts Nord;Pts Est;Pts Sud;Total|"
    f"{D};Bar;Max;Mars;Jo;Jo;88;91;71;250|{D};Bar;Jo;Max;Mars;Mars;150;100;0;250",
]


@pytest.mark.parametrize("rows", SEATS)
def test_columns_of_names_are_seats_whatever_their_headings(rows):
    assert played(file(rows)) == [FIRST]


def test_miscounted_seats_are_still_seats():
    rows = SEATS[5].replace("71", "70").replace("150", "140")
    assert faults(file(rows)) == [(2, "wrong_total"), (3, "wrong_total")]


@pytest.mark.parametrize("stated", [True, False])
def test_of_two_sets_of_numbers_the_seats_have_those_that_add_up(stated):
    meanings = {"": "player", "Tot-": "points", "Pts-": "ignore"}
    columns = [(start + seat, one) for start, one in meanings.items() for seat in "ESWN"]
    found = totals(sample("seats-with-extra-columns.csv"), columns=columns if stated else ())
    assert found == {"Ida": 560, "Joe": 490, "Kim": 420, "Lou": 530}


def test_columns_of_words_beside_players_are_no_seats():
    rows = f"Lieu;Donneur;Météo;{WIDE}|Bar;Jo;pluie;{R1}|Bar;Max;pluie;{R2}"
    assert played(file(rows)) == [FIRST]


def test_nor_are_the_players_in_order_of_merit():
    rows = f"Date;Al;Bo;Cy;Max;Mars;Jo;First;Second;Third|{D};100;100;50;0;0;0;Max;Mars;Jo"
    assert played(file(rows))[0][1] == ("Al", "Bo", "Cy", *FIRST[1])


@pytest.mark.parametrize("beside", ["Note", "Humeur"])
def test_nor_are_remarks_beside_each_player(beside):
    rows = f"Date;Max;{beside};Mars;{beside};Jo;{beside}|{D};88;bien;91;bof;71;aïe|;100;;0;;150"
    assert played(file(rows)) == [FIRST]


def test_seats_and_players_that_nothing_tells_apart_are_a_question():
    asked = refusal(file(f"Date;Nord;Pn;Est;Pe;Sud;Ps|{BESIDE}"))
    assert [*asked.choices.values()] == ["Max 88, Mars 91 and Jo 71", "Pn 88, Pe 91 and Ps 71"]


@pytest.mark.parametrize(
    ("row", "code"),
    [("Al;Bo;Cy;Di;100;100;50;7", "wrong_total"), ("Al;Al;Cy;Di;100;100;43;7", "duplicate_player")],
)
def test_a_faulty_row_of_seats_is_not_read_in_some_other_way(row, code):
    rows = f"Date;Nord;Est;Sud;Ouest;Points Nord;Points Est;Points Sud;Points Ouest|{D};{row}"
    assert faults(file(rows)) == [(2, code)]


def test_a_pad_is_known_by_its_sums():
    assert played(file(f"{D}|Lequel;Aller;Retour|{PAD}")) == [FIRST]


def test_two_sets_of_columns_that_add_up_are_a_question():
    asked = refusal(sample("two-ways.csv"))
    assert (asked.code, asked.option) == ("ambiguous_columns", "read_columns")
    assert asked.choices["B,C,D,F"] == "Ana 100, Ben 50, Cy 60 and Eve 40"
    assert "Dev" not in totals(sample("two-ways.csv"), read_columns="b,c,d,f")
    assert "Eve" not in totals(sample("two-ways.csv"), columns=[("Dev", "player-points")])


def test_a_column_may_first_be_used_far_down_a_long_table():
    start = f"{WIDE};Apéro;Zoë|" + f"{R1}|" * 1200
    found = played(file(f"{start}{R1};chips|{D};1;40;98;112;;0"))
    assert [players for _date, players, _rounds in found[-2:]] == [FIRST[1], (*FIRST[1], "Zoë")]


def test_0_for_a_whole_game_is_a_question():
    data = sample("absent-as-zero.csv")
    assert (refusal(data).code, refusal(data).option) == ("ambiguous_zeros", "zero_is_absent")
    for absent, count in ((True, 1), (False, 3)):
        found = played(data, zero_is_absent=absent)
        assert sum("Eve" in players for _date, players, _totals in found) == count


def test_so_it_is_over_three_rounds_unless_the_table_needs_the_player():
    rounds = f"{R1};0|{R2};0|{D};3;88;91;71;0"
    assert refusal(file(f"{WIDE};Zoë|{rounds}")).code == "ambiguous_zeros"
    assert played(file(f"{WIDE};Zoë|{rounds}"), zero_is_absent=True)[0][1] == FIRST[1]
    assert played(file(f"Date;Max;Mars;Jo|{D};400;350;0"))[0][1] == FIRST[1]


def test_more_zeros_than_a_table_has_seats_are_absences():
    rows = f"Date;Max;Mars;Jo;A;B;C;D;E;F|{D};400;250;100;0;0;0;0;0;0"
    assert played(file(rows))[0][1] == FIRST[1]


def dates(*written, header="Date", **options):
    rows = "".join(f"|{date};88;91;71" for date in written)
    return [str(one[0]) for one in played(file(f"{header};Max;Mars;Jo{rows}"), **options)]


@pytest.mark.parametrize("mark", "-/.")
def test_a_year_in_two_figures_that_could_come_first_is_a_question(mark):
    data = sample("year-first.csv").replace(b"-", mark.encode())
    assert (refusal(data).code, refusal(data).option) == ("ambiguous_years", "year_first")
    assert played(data, year_first=True)[0][0] == dt.date(2025, 3, 14)
    assert played(data, year_first=False)[0][0] == dt.date(2014, 3, 25)


def test_other_dates_or_the_language_may_show_that_the_year_comes_last():
    assert dates("14/03/25", "21/03/25") == ["2025-03-14", "2025-03-21"]
    assert dates("14/3/25") == dates("14/03/25", header="Date de la partie") == ["2025-03-14"]
    assert dates("14/03/25", day_first=True) == ["2025-03-14"]


@pytest.mark.parametrize("name", ["hidden-sheet.xlsx", "linked-cells.ods"])
def test_a_hidden_sheet_is_left_out_and_named(name):
    assert [str(date) for date, *_rest in played(sample(name))] == ["2025-03-07"]
    assert "Hidden sheets were left out: " in notes(sample(name))


def test_a_sheet_is_hidden_by_its_style_in_ods():
    data = rewritten(
        sample("wide.ods"),
        lambda xml: xml.replace(b'display="true"', b'display="false"'),
        "content.xml",
    )
    assert refusal(data).hints[-1].startswith("Hidden sheets were left out: ")


def test_a_sheet_is_hidden_by_its_record_in_xls():
    # BOUNDSHEET: its type and size, where the sheet starts, and then whether it is hidden.
    data = re.sub(rb"(?s)(\x85\0.\0..\0\0)\0\0", b"\\1\x01\0", sample("wide.xls"))
    assert refusal(data).hints[-1].startswith("Hidden sheets were left out: ")


def test_a_file_whose_only_scores_are_hidden_says_so():
    book = openpyxl.load_workbook(io.BytesIO(workbook({"Titre": [["Club"]], "Scores": ROWS})))
    book["Scores"].sheet_state = "veryHidden"
    book.save(saved := io.BytesIO())
    assert refusal(saved.getvalue(), date=DAY).hints[-1] == "Hidden sheets were left out: Scores."


def test_an_impossible_date_in_a_column_of_notes_does_no_harm():
    assert totals(sample("far-date.ods")) == {"Ana": 62, "Ben": 0, "Chloé": 188}


@pytest.mark.parametrize("stated", [(), [(f"Prénom {seat}", "first-name") for seat in "123"]])
def test_each_seat_may_have_a_first_name_and_a_surname(stated):
    content = (
        "Date;Prénom 1;Nom 1;Points 1;Prénom 2;Nom 2;Points 2;Prénom 3;Nom 3;Points 3\n"
        "14/03/2025;Anne;Roy;200;Ben;Petit;300;Marc;Roy;500"
    )
    assert totals(content, columns=stated) == {"Anne Roy": 200, "Ben Petit": 300, "Marc Roy": 500}


@pytest.mark.parametrize(
    ("scores", "stated"),
    [
        ("Winning score,Second score,Third score,Losing score", ()),
        (
            "A,B,C,D",
            [(f"@{at}", "player") for at in "BDEC"] + [(f"@{at}", "points") for at in "FGHI"],
        ),
    ],
)
def test_names_and_scores_in_different_orders_go_by_their_headings_or_as_stated(scores, stated):
    content = f"Date,Winner,Loser,Second,Third,{scores}\n2025-03-14,Ann,Di,Bob,Cy,120,230,300,350"
    assert totals(content, columns=stated) == {"Ann": 120, "Bob": 230, "Cy": 300, "Di": 350}


def test_zero_is_absent_holds_on_a_pad_too():
    pad = "14/03/2025\nJoueur;M1;M2;M3\nAnne;30;100;10\nBen;60;50;140\nCy;160;100;100\nDenis;0;0;0"
    assert ("Denis" in totals(pad), "Denis" in totals(pad, zero_is_absent=True)) == (True, False)
