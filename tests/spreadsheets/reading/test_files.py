import datetime as dt
import io
import random
import zipfile

import pytest

from papayoo_league.errors import Refusal
from papayoo_league.rules.totals import check_session_totals
from papayoo_league.spreadsheets.files import limits
from papayoo_league.spreadsheets.reading import reader
from papayoo_league.spreadsheets.reading.report import MAX_LISTED_FAULTS
from tests.spreadsheets.reading.support import (
    DAY,
    FIRST,
    ROWS,
    SAMPLES,
    SECOND,
    faults,
    notes,
    played,
    read,
    refusal,
    rewritten,
    workbook,
)
from tests.spreadsheets.reading.test_layouts import ONE_SESSION, TOTALS, TWO_SESSIONS

HEADER = "date,round,Max,Mars,Jo,Notes\n"


def test_summaries_and_copies_beside_the_scores_are_not_counted_again():
    data = workbook(
        {
            "Notes": [["Ne pas toucher"]],
            "Par soirée": [["Date", "Max", "Mars", "Jo"], [DAY, 188, 91, 221]],
            "Scores": ROWS,
            "Scores (2)": ROWS,
            "Classement": [["Rang", "Nom", "Points"], [1, "Mars", 91], [2, "Max", 188]],
            "Feuil3": [["Joueur", "Total"], ["Mars", 91], ["Max", 188], ["Jo", 221]],
            "Membres": [["Nom", "Prénom", "Âge"], ["Roy", "Jo", 40]],
        }
    )
    assert played(data) == [FIRST]
    assert "ignored: Notes, Classement, Feuil3 and Membres." in notes(data)
    assert "counted once: line 2 of “Par soirée” and line 2 of “Scores (2)”." in notes(data)


def test_each_sheet_may_take_its_date_from_its_name():
    pad = [["Joueur", "M1", "M2"], *zip(SECOND[1], *SECOND[2], strict=True)]
    assert played(workbook({"21 mars 2025": [row[1:] for row in ROWS], "21-03-25": pad})) == [
        FIRST,
        SECOND,
    ]


def test_merged_cells_cover_their_rows():
    rows = [["Date", "Joueur", "Manche", "Points"]]
    for name, *points in zip(FIRST[1], *FIRST[2], strict=True):
        rows += [[DAY, name, 1, points[0]], [DAY, name, 2, points[1]]]
    assert played(workbook({"S": rows}, merged=["A2:A7", "B2:B3", "B4:B5", "B6:B7"])) == [FIRST]


def test_totals_that_are_unsaved_formulas_do_no_harm():
    rows = [[*ROWS[0], "Total", "Preuve"]] + [[*row, "=SUM(C2:E2)", "=F2"] for row in ROWS[1:]]
    rows.append([None, "Total", "=SUM(C2:C3)", "=SUM(D2:D3)", "=SUM(E2:E3)"])
    assert played(workbook({"S": rows})) == [FIRST]


def test_a_score_that_is_a_formula_needs_its_saved_result():
    data = workbook({"S": [*ROWS[:2], [DAY, 2, 100, 0, "=250-C3-D3"]]})
    assert faults(data) == [(3, "unsaved_formula")]
    assert refusal(data).hints[0].startswith("Sheet “S”, line 3: ")
    saved = rewritten(data, lambda xml: xml.replace(b"</f><v />", b"</f><v>150</v>"))
    assert played(saved) == [FIRST]


@pytest.mark.parametrize("size", [b"A1:B1", b"A1:XFD1048576"])
def test_a_sheet_is_read_whatever_size_it_claims(size):
    data = rewritten(workbook({"S": ROWS}), lambda xml: xml.replace(b"A1:E3", size))
    assert played(data) == [FIRST]


@pytest.mark.parametrize("content", ["", HEADER, "1,2,3\n4,5,6", "Dear all,\nsee you soon"])
def test_a_file_without_scores_is_shown_the_layouts(content):
    assert refusal(content).code == "unknown_layout"


def test_a_stray_quotation_mark_cannot_swallow_rounds():
    refused = refusal(f'{HEADER}{DAY},1,88,91,71,"oops\n{DAY},2,100,0,150,\n')
    assert (refused.code, refused.facts["line"]) == ("unreadable_file", 2)
    assert played(f'{HEADER}{DAY},1,88,91,71,"two\nlines"\n{DAY},2,100,0,150,\n') == [FIRST]


def test_a_workbook_with_entities_or_cut_short_is_damaged():
    data = workbook({"S": ROWS})
    entities = rewritten(data, lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml)
    assert refusal(entities).code == refusal(data[:-40]).code == "unreadable_file"


def test_each_limit_is_refused_by_name(monkeypatch):
    def passed(content):
        refused = refusal(content)
        assert refused.code == "file_too_large"
        return refused.facts["measure"]

    data = workbook({"S": ROWS})
    assert passed(bytes(limits.MAX_BYTES + 1)) == "bytes"
    assert passed(b"a\n" * (limits.MAX_ROWS + 1)) == "rows"
    assert passed(b"a," * (limits.MAX_COLUMNS + 1)) == "columns"
    assert passed(rewritten(data, lambda xml: xml.replace(b'r="E3"', b'r="XFD3"'))) == "columns"
    monkeypatch.setattr(limits, "MAX_ROWS", 2)
    assert passed(data) == "rows"
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    assert passed(data) == "unpacked_bytes"


def test_a_row_of_several_lines_is_held_to_the_limit_on_columns():
    half = "," * (limits.MAX_COLUMNS // 2)
    filler = f'{half}"two\nlines"{half}'
    refused = refusal(f"Date,Manche,{filler},Max,Mars,Jo\n{DAY},1,{filler},88,91,71\n")
    assert (refused.code, refused.facts["measure"]) == ("file_too_large", "columns")


@pytest.mark.parametrize("count", [MAX_LISTED_FAULTS, MAX_LISTED_FAULTS + 1])
def test_a_refusal_says_whether_there_are_more_faults_than_it_lists(count):
    refused = refusal(HEADER + f"{DAY},1,88,91,70\n" * count)
    assert len(refused.facts["faults"]) == refused.facts["count"] == MAX_LISTED_FAULTS
    assert refused.facts["more"] == ("reading stopped" in refused.detail) == (count > 200)


@pytest.fixture
def short_trial(monkeypatch):
    monkeypatch.setattr(reader, "PROGRESS_ROWS", 1000)


@pytest.mark.parametrize(
    "start",
    [
        HEADER + f"{DAY},1,88,91,70\n" * 1000,
        "date,Max,Mars,Jo\n" + f"{DAY},88,91,70\n2025-03-28,88,91,70\n" * 500,
        "date,round,player,points\n"
        + "".join(f"{DAY + dt.timedelta(n)},1,Max,88\n,,Mars,91\n,,Jo,70\n" for n in range(340)),
        HEADER + f"{DAY},1,88,91,71\n" * 1000 + "soon,1,88,91,71\nlater,1,88,91,71\n" * 110,
        HEADER + (f"{DAY},1,88,91,70\n" + f"{DAY},1,88,91,71\n" * 5) * 420,
    ],
    ids=["wide", "no rounds", "long", "late dates", "one row in six"],
)
def test_reading_stops_at_the_faults_that_are_listed(short_trial, start):
    too_wide = "x," * (limits.MAX_COLUMNS + 1)
    assert refusal(too_wide).code == "file_too_large"
    assert refusal(start + too_wide).facts["more"]


@pytest.mark.parametrize("order", ["by player", "last round first", "after other figures"])
def test_the_start_of_a_long_file_is_not_blamed_for_what_comes_later(short_trial, order):
    nights = [DAY + dt.timedelta(n) for n in range(700)]
    if order == "by player":
        seats = zip(FIRST[1], FIRST[2][0], strict=True)
        rows = [f"{night},1,1,{name},{points}" for name, points in seats for night in nights]
        data = "\n".join(["date,session,round,player,points", *rows])
    elif order == "last round first":
        so_far = ["2,188,91,221", "1,88,91,71"]
        rows = [f"{night},1,{points}" for points in so_far for night in nights]
        data = "\n".join(["date,session,round,Max,Mars,Jo", *rows])
    else:
        bar = [["Jour", "Bières", "Cafés", "Chips"], *([n, 3, 4, 5] for n in nights * 2)]
        data = workbook({"Bar": bar, "S": [ROWS[0], *([n, *ROWS[1][1:]] for n in nights)]})
    assert len(played(data)) == len(nights)


def test_progress_is_told_the_rows_read():
    told = []
    read(HEADER + f"{DAY},1,88,91,71\n" * 6000, progress=told.append)
    assert told == [5000, 6001]


PIECES = [
    *(
        "",
        "-",
        "0",
        "1",
        "2",
        "250",
        "500",
        "-40",
        "1e99",
        "12,5",
        "²",
        "٣",
        "9" * 5000,
        '"',
        "\x1b",
    ),
    *("Total", "Cumul", "Joueur", "Manche", "Manche 1", "Partie 2", "Date", "Points", "Table"),
    *("status", "annulled", "rounds", "weight", "yes", "Max", "#REF!", "{0}", "Classement"),
    *("07/03/2025", "31/02/2025", "7 mars", "0000-00-00", "45723", "Prénom", "N°"),
    *("2025-03-21T00:00:00Z", "2025-03-21 99:99+14:00", "1/1/1900 0:01 AM GMT+14", "20:30-01:00"),
]


def mangled(rng, text):
    rows = [line.split(";") for line in text.replace("|", "\n").splitlines()]
    for _ in range(rng.randint(1, 4)):
        row = rng.choice(rows)
        at = rng.randint(0, len(row))
        match rng.randrange(5):
            case 0:
                rows.insert(rng.randint(0, len(rows)), list(row))
            case 1:
                del row[at:]
            case 2:
                row.insert(at, rng.choice(PIECES))
            case _:
                row[at : at + 1] = [rng.choice(PIECES)]
    return "\n".join(map(";".join, rows)).encode()


def flipped(rng, data):
    damaged = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        damaged[rng.randrange(len(damaged))] = rng.choice(b'0189AZcst"<>-\0\xff')
    return bytes(damaged)


def fuzzed_files(rng, count):
    texts = [*ONE_SESSION.values(), *TWO_SESSIONS.values(), *TOTALS.values()]
    samples = [path.read_bytes() for path in sorted(SAMPLES.glob("*.csv"))]
    book = workbook({"S": ROWS})
    parts = zipfile.ZipFile(io.BytesIO(book)).namelist()
    ods, xls, log = ((SAMPLES / n).read_bytes() for n in ("wide.ods", "wide.xls", "night.bgsplay"))
    for number in range(count):
        if number % 2:
            yield from (flipped(rng, data) for data in (ods, xls, log))
            yield rewritten(ods, lambda xml: flipped(rng, xml), "content.xml")
        yield from (mangled(rng, rng.choice(texts)) for _ in range(8))
        yield flipped(rng, rng.choice(samples))
        yield flipped(rng, book)
        part = rng.choice([rng.choice(parts), "xl/worksheets/sheet1.xml"])
        yield rewritten(book, lambda xml: flipped(rng, xml), part)


def test_a_mangled_file_gives_valid_sessions_or_a_refusal():
    rng = random.Random(250)
    taken = refused = 0
    for data in fuzzed_files(rng, 200):
        try:
            sheet = read(data, date=rng.choice([None, DAY]), annul_faulty=rng.random() < 0.5)
        except Refusal:
            refused += 1
            continue
        taken += 1
        for session in sheet.sessions:
            for line in filter(lambda line: line.points, session.lines):
                names = [session.players[seat] for seat in line.seats]
                check_session_totals(names, line.points, line.rounds)
    assert min(taken, refused) > 200
