"""A refusal speaks of what is in the file, and thin evidence is a question."""

import datetime as dt
import random

import pytest

from papayoo_league.spreadsheets.questions import TwoReadings
from tests.spreadsheets.reading.support import (
    DAY,
    FIRST,
    SAMPLES,
    faults,
    played,
    read,
    refusal,
    workbook,
)
from tests.spreadsheets.reading.test_layouts import R1, WIDE, D, file
from tests.spreadsheets.reading.test_lookalikes import SCORES, SESSIONS, SO_FAR, dated, text
from tests.spreadsheets.reading.test_simulated_seasons import CLUB, dealt


@pytest.mark.parametrize("options", [{}, {"layout": "long"}, {"columns": [("player", "player")]}])
def test_columns_of_0_and_1_beside_a_player_column_are_not_players(options):
    data = (SAMPLES / "extra-columns.csv").read_bytes()
    rounds = ((62, 0, 188), (100, 50, 100))
    assert played(data, date=DAY, **options) == [(DAY, ("Ana", "Ben", "Cy"), rounds)]


def test_nor_are_they_when_the_points_have_an_unknown_heading():
    rows = "date;round;player;haul;rose;fell;led"
    rows += f"|{D};1;Max;88;0;1;0|{D};1;Mars;91;1;0;0|{D};1;Jo;71;0;0;1"
    assert faults(file(rows)) == [(1, "unknown_layout")]
    assert played(file(rows), columns=[("haul", "points")]) == [(*FIRST[:2], FIRST[2][:1])]


def test_a_round_of_500_is_not_taken_for_running_totals_that_fall():
    [fault] = refusal((SAMPLES / "sums-to-500.tsv").read_bytes(), date=DAY).facts["faults"]
    assert (fault["column"], fault["code"], fault["total"]) == ("M2", "wrong_total", 500)


@pytest.mark.parametrize(
    ("last", "says"),
    [
        ("3;180;200;370", "Max's running total falls from 188 to 180."),
        (
            "3;276;182;285",
            "from 188, 91 and 221 to 276, 182 and 285. Their sum goes from 500 to 743.",
        ),
        ("3;189;92;469", "from 188, 91 and 221 to 189, 92 and 469."),
    ],
)
def test_a_fault_in_running_totals_quotes_them_and_not_their_rise(last, says):
    [hint] = refusal(file(f"{WIDE}|{R1}|;2;188;91;221|;{last}")).hints
    assert says in hint


def test_so_does_a_fault_in_a_seasons_totals():
    [hint] = refusal(text(dated([SO_FAR[0], (180, 449, 371)])), running_totals=True).hints
    assert "Max's running total falls from 188 to 180." in hint


def test_a_score_among_negatives_is_quoted_with_its_own_sign():
    [hint] = refusal(file(f"{WIDE}|{D};1;-88;-91;-71|{D};2;-110;10;-150")).hints
    assert "Mars has 10," in hint


def test_a_stated_table_column_is_never_taken_for_something_else():
    rows = file(f"date;round;table;player;points|{D};1;1;Max;88|{D};1;2;Mars;91|{D};1;3;Jo;71")
    assert len(played(rows)) == 1
    assert faults(rows, columns=[("table", "table")])


@pytest.mark.parametrize("rows", [2, 3])
def test_a_few_rising_totals_are_a_question(rows):
    content = text(dated(SO_FAR[:rows]))
    question = refusal(content)
    assert "Max 140, Mars 210 and Jo 150" in question.choices["true"]
    assert "Max 328, Mars 301 and Jo 371" in question.choices["false"]
    for answer, expected in ((True, SESSIONS), (False, SO_FAR)):
        found = played(content, season_totals=answer)
        assert [totals for *_rest, totals in found] == expected[:rows]


def test_nobody_is_asked_what_a_title_an_option_or_the_rounds_settle():
    content = text(dated(SO_FAR))
    running = played(content, season_totals=True)
    assert [totals for *_rest, totals in running] == SESSIONS
    assert played("Running totals\n" + content) == running
    assert played(content, running_totals=True) == running
    book = workbook({"Scores": SCORES, "Autre": dated(SO_FAR)})
    assert played(book) == played(workbook({"Scores": SCORES}))


def test_the_answer_leaves_the_rounds_of_another_sheet_alone():
    earlier = [dt.date(2024, 3, 1), dt.date(2024, 3, 8)]
    book = workbook({"Scores": SCORES, "Avant": dated([(250, 100, 150), (350, 500, 400)], earlier)})
    assert refusal(book).code == "ambiguous_totals"
    assert played(book, season_totals=True)[-1][2] == (100, 400, 250)


def simulated_totals(rng, *, cumulative):
    """A season's final totals, and the sheet that has them with no title."""
    club = CLUB[: rng.randint(3, 8)]
    regular, so_far = rng.random() < 0.5, dict.fromkeys(club, 0)
    rows, sessions = [["Date", *club]], []
    for week in range(rng.randint(2, 10)):
        names = club if regular else rng.sample(club, rng.randint(3, len(club)))
        rounds = [dealt(rng, len(names)) for _ in range(rng.randint(2, 8))]
        totals = dict(zip(names, map(sum, zip(*rounds, strict=True)), strict=True))
        so_far |= {name: so_far[name] + points for name, points in totals.items()}
        shown = so_far if cumulative else totals
        rows.append(
            [DAY + dt.timedelta(weeks=week), *(shown[n] if n in names else "" for n in club)]
        )
        sessions.append({name: points for name, points in totals.items() if points})
    return text(rows), sessions


def scored(sheet):
    return [
        {n: p for n, p in zip(s.players, s.progress.totals, strict=True) if p}
        for s in sheet.sessions
    ]


@pytest.mark.parametrize("cumulative", [True, False])
def test_simulated_totals_are_read_as_played_or_asked_about(cumulative):
    asked = 0
    for seed in range(150):
        content, sessions = simulated_totals(random.Random(seed), cumulative=cumulative)
        try:
            sheet = read(content, zero_is_absent=False)
        except TwoReadings:
            sheet = read(content, season_totals=cumulative, zero_is_absent=False)
            asked += 1
        assert scored(sheet) == sessions, seed
    assert 0 < asked < (75 if cumulative else 15)
