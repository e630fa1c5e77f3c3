"""What a person states about a file beats what the reader would guess."""

from contextlib import suppress

import pytest

from papayoo_league.errors import Refusal
from papayoo_league.spreadsheets.reading.outline import Outline
from papayoo_league.spreadsheets.reading.overrides import Meaning, Overrides
from papayoo_league.spreadsheets.reading.reader import read_sheet
from tests.spreadsheets.reading.support import (
    DAY,
    FIRST,
    ROWS,
    SAMPLES,
    faults,
    notes,
    played,
    refusal,
    workbook,
)

LONG_ROWS = "".join(
    f"{DAY},{number},{name},{points}\n"
    for number, row in enumerate(FIRST[2], 1)
    for name, points in zip(FIRST[1], row, strict=True)
)
WIDE = f"date,round,Max,Mars,Jo\n{DAY},1,88,91,71\n{DAY},2,100,0,150\n"
PAD_ROWS = "Max,88,100\nMars,91,0\nJo,71,150\n"


def stating(*columns):
    return [tuple(column.split("=")) for column in columns]


@pytest.mark.parametrize(
    "above", ["Quand,Pli,Lequel,Combien\n", "Club des amis,Lyon\nQuand,Pli,Lequel,Combien\n", ""]
)
def test_columns_are_stated_by_their_letters_with_or_without_a_header(above):
    assert refusal(above + LONG_ROWS)
    columns = stating("@A=date", "@b=round", "@C=player", "@D=points")
    assert played(above + LONG_ROWS, columns=columns) == [FIRST]


def test_columns_are_stated_by_their_headings_wherever_those_are_repeated():
    text = f"Quand,Pli,Lequel,Combien\n{LONG_ROWS}\nCombien,Lequel,Pli,Quand\n" + "".join(
        ",".join(line.split(",")[::-1]) + "\n" for line in LONG_ROWS.splitlines()
    )
    columns = stating("pli=round", " LEQUEL=player", "Combien=points")
    assert played(text, columns=columns) == [FIRST, FIRST]


def test_a_remark_among_columns_stated_by_letter_starts_no_table():
    lines = f"Date,Pli,Lequel,Combien\n{LONG_ROWS}".splitlines()
    lines.insert(4, "Pause,gâteau,,")
    columns = stating("@B=round", "@C=player", "@D=points")
    assert played("\n".join(lines), columns=columns, annul_faulty=True)[0] == FIRST


def test_a_stated_column_takes_its_role_from_one_with_the_usual_heading():
    text = "date,round,player,Pris,points\n" + LONG_ROWS.replace("\n", ",3\n")
    assert faults(text)
    assert played(text, columns=stating("Pris=points")) == [FIRST]
    assert "Columns were ignored: points." in notes(text, columns=stating("Pris=points"))


@pytest.mark.parametrize("name", ["Reste", "Table", "Total", "Place"])
def test_a_player_may_have_any_name_once_their_column_is_stated(name):
    text = f"date,round,Max,Mars,Jo,{name}\n{DAY},1,88,91,71,0\n{DAY},2,100,0,150,0\n"
    [(_date, guessed, _rounds)] = played(text, annul_faulty=True)
    [(_date, players, _rounds)] = played(text, columns=stating(f"{name}=player-points"))
    assert (name in guessed, players) == (False, ("Max", "Mars", "Jo", name))


def test_an_ignored_column_is_no_player_and_no_date():
    text = "Saisi,round,Max,Mars,Jo,Bières\n2026-01-01,1,88,91,71,0\n2026-01-01,2,100,0,150,0\n"
    assert "Bières" in played(text)[0][1]
    assert played(text, date=DAY, columns=stating("Bières=ignore", "Saisi=ignore")) == [FIRST]


def test_stating_columns_keeps_french_headings_french():
    text = "Date,Manche,Max,Mars,Jo\n07/03/2025,1,88,91,71\n"
    assert played(text, columns=stating("Manche=round"))[0][0].month == 3


@pytest.mark.parametrize(
    ("header", "options"),
    [
        ("Lequel,Aller,Retour", {"layout": "pad"}),
        ("Lequel,Aller,Retour", {"columns": stating("Aller=round-points", "@C=round-points")}),
        ("Joueur,Manche 1,Belle", {"columns": stating("Belle=round-points")}),
        ("Lequel,1,2", {"columns": stating("Lequel=player")}),
    ],
)
def test_a_pad_is_read_whatever_its_headings(header, options):
    assert played(f"{header}\n{PAD_ROWS}", date=DAY, **options) == [FIRST]


def test_a_pads_numbered_round_can_be_ignored():
    text = "Joueur,1,2,3\nMax,88,5,100\nMars,91,5,0\nJo,71,5,150\n"
    assert played(text, date=DAY, columns=stating("@C=ignore")) == [FIRST]


def test_a_stated_layout_beats_the_one_that_the_headings_suggest():
    text = "date,round,player,points,R1,R2\n" + LONG_ROWS.replace("\n", ",1,2\n")
    assert refusal(text)
    assert played(text, layout="long") == [FIRST]
    assert refusal(WIDE, layout="long").code == "unknown_layout"


def test_seats_are_stated_in_pairs():
    text = f"date,round,Nord,Pn,Est,Pe,Sud,Ps\n{DAY},1,Max,88,Mars,91,Jo,71\n"
    columns = stating(*(f"@{c}=player" for c in "CEG"), *(f"@{c}=points" for c in "DFH"))
    assert played(text, columns=columns) == [(DAY, FIRST[1], FIRST[2][:1])]


def test_standings_beside_or_after_a_stated_layout_stay_out():
    beside = [[*ROWS[0], None, "Joueur", "Total"], [*ROWS[1], None, "Max", 188], ROWS[2]]
    after = [*ROWS, [], ["Joueur", "Total"], ["Max", 188], ["Mars", 91], ["Jo", 221]]
    for rows in (beside, after):
        assert played(workbook({"Scores": rows}), layout="wide") == [FIRST]


@pytest.mark.parametrize("columns", [["Jo=table", "Max=player-points"], ["@A=round", "@B=round"]])
def test_a_column_that_cannot_be_read_as_stated_refuses_the_file(columns):
    text = f"date,round,Max,Mars,Zoë,Jo\n{DAY},1,88,91,71,0\n"
    assert (1, "unusable_column") in faults(text, columns=stating(*columns), annul_faulty=True)


def test_a_heading_that_the_file_lacks_is_refused():
    assert refusal(WIDE, columns=stating("Mrs=ignore")).facts["columns"] == ["Mrs"]


@pytest.mark.parametrize("name", ["long", "wide", "score-pad", "french-excel", "session-totals"])
@pytest.mark.parametrize("meaning", Meaning)
def test_any_column_is_read_as_stated_unless_the_file_is_refused(name, meaning):
    data = (SAMPLES / f"{name}.csv").read_bytes()
    for letter in "ABCE":
        outline = Outline()
        with suppress(Refusal):
            read_sheet(data, Overrides(DAY, columns=[(f"@{letter}", meaning)]), outline=outline)
            [column] = [one for one in outline.columns(()) if one.letter == letter]
            assert column.meaning is meaning


def test_rounds_are_running_totals_or_not_as_stated():
    running = f"date,round,Max,Mars,Jo\n{DAY},1,88,91,71\n{DAY},2,188,91,221\n"
    assert played(running) == played(running, running_totals=True) == [FIRST]
    assert faults(running, running_totals=False) == [(3, "wrong_total")]
    assert [line for line, _code in faults(WIDE, running_totals=True)] == [3]


@pytest.mark.parametrize("order", [1, -1])
def test_final_totals_are_running_totals_as_stated(order):
    rows = ["2025-03-07,400,300,300\n", "2025-03-14,900,500,600\n"][::order]
    text = "date,Max,Mars,Jo\n" + "".join(rows)
    assert refusal(text).code == "ambiguous_totals"
    assert (900, 500, 600) in [totals for *_rest, totals in played(text, season_totals=False)]
    found = sorted(played(text, running_totals=True))
    assert [totals for *_rest, totals in found] == [(400, 300, 300), (500, 200, 300)]


def test_rising_final_totals_are_separate_sessions_as_stated():
    rows = "".join(f"2025-03-1{n},{400 * n},{300 * n},{300 * n}\n" for n in (1, 2, 3))
    text = f"date,Max,Mars,Jo\n{rows}"
    assert refusal(text).code == "ambiguous_totals"
    assert played(text, season_totals=True)[2][2] == (400, 300, 300)
    assert played(text, running_totals=False)[2][2] == (1200, 900, 900)
    assert "running" not in notes(text, running_totals=False)
