"""Rows and columns that look like scores and are not, and the other way round."""

import datetime as dt

import pytest

from tests.spreadsheets.reading.support import (
    DAY,
    FIRST,
    ROWS,
    faults,
    notes,
    played,
    points_of,
    read,
    refusal,
    workbook,
)
from tests.spreadsheets.reading.test_layouts import R1, R2, WIDE, D, file

TOTALS = "Date;Max;Mars;Jo"
NIGHTS = [dt.date(2025, 3, day) for day in (14, 21, 28)]
SESSIONS = [(188, 91, 221), (140, 210, 150), (200, 130, 170)]
SO_FAR = [(188, 91, 221), (328, 301, 371), (528, 431, 541)]
SCORES = [
    ROWS[0],
    *([NIGHTS[0], 1, 88, 91, 71], [NIGHTS[0], 2, 100, 0, 150]),
    *([NIGHTS[1], 1, 40, 110, 100], [NIGHTS[1], 2, 100, 100, 50]),
    *([NIGHTS[2], 1, 100, 80, 70], [NIGHTS[2], 2, 100, 50, 100]),
]


def dated(points, dates=NIGHTS):
    return [TOTALS.split(";"), *([date, *row] for date, row in zip(dates, points, strict=False))]


def text(rows):
    return "\n".join(";".join(map(str, row)) for row in rows)


def totals(content, **options):
    return [
        points_of(session) if session.lines[0].totals_of else None
        for session in read(content, **options).sessions
    ]


BESIDE = {
    "totals so far": dated(SO_FAR),
    "totals so far, latest first": dated(SO_FAR[::-1], NIGHTS[::-1]),
    "totals so far on some dates": dated(SO_FAR[1:], NIGHTS[1:]),
    "standings on a later day": [
        ["Situation au 22/03/2025"],
        ["Joueur", "Points"],
        *zip(FIRST[1], SO_FAR[1], strict=True),
    ],
    "a fortnight's totals": dated([(340, 340, 320)], NIGHTS[1:]),
    "an older copy": SCORES[:4],
}


@pytest.mark.parametrize("rows", BESIDE.values(), ids=BESIDE)
def test_what_repeats_the_scores_on_another_sheet_adds_no_session(rows):
    alone = played(workbook({"Scores": SCORES}))
    assert played(workbook({"Scores": SCORES, "Autre": rows})) == alone
    assert sorted(played(workbook({"Autre": rows, "Scores": SCORES}))) == alone


def test_standings_or_a_copy_that_do_not_quite_match_are_pointed_out():
    standings = dated([(529, 430, 541)], [dt.date(2025, 3, 31)])
    assert "any that are standings: line 2" in notes(workbook({"A": SCORES, "B": standings}))
    copy = [*SCORES[:2], [NIGHTS[0], 2, 90, 10, 150]]
    assert "an old copy: line 2 of “B”" in notes(workbook({"A": SCORES, "B": copy}))


def test_totals_that_run_through_a_season_are_each_sessions_rise():
    assert totals(text(dated(SO_FAR)), season_totals=True) == SESSIONS
    assert totals(text(dated(SO_FAR, [DAY, "", ""])), season_totals=True) == SESSIONS
    assert totals("Running totals\n" + text(dated(SO_FAR[:2]))) == SESSIONS[:2]


def test_a_player_whose_season_total_stands_still_was_absent():
    rows = [[*TOTALS.split(";"), "Zoë"], *([*row, 0] for row in dated(SO_FAR)[1:])]
    assert {players for _date, players, _totals in played(text(rows), season_totals=True)} == {
        FIRST[1]
    }


def test_a_total_that_stands_still_once_over_two_rounds_is_a_score_of_0():
    rows = "Date;Max;Mars;Jo;Zoë|14/03/2025;100;91;221;88|;200;301;371;128|;400;431;541;128"
    assert totals(file(rows), season_totals=True)[2] == (200, 130, 170, 0)
    assert "was given 0 points: line 4." in notes(file(rows), season_totals=True)


def test_totals_with_their_number_of_rounds_are_never_running_totals():
    rows = [[*row, count] for row, count in zip(dated(SO_FAR), ["Rounds", 2, 4, 6], strict=True)]
    assert totals(text(rows)) == SO_FAR


def test_a_dated_row_that_adds_up_those_above_is_no_session():
    assert totals(text(dated([*SESSIONS, SO_FAR[2]], [*NIGHTS, "au 31/03/2025"]))) == SESSIONS


def test_running_totals_may_carry_on_to_the_next_date():
    rows = f"{WIDE}|14/03/2025;1;88;91;71|;2;188;91;221|{D};3;276;182;292|;4;376;182;442"
    assert played(file(rows)) == [(NIGHTS[0], *FIRST[1:]), FIRST]


def test_a_dated_sheet_of_miscounted_totals_is_reported():
    dates = [dt.date(2024, 3, day) for day in (1, 8, 15, 22)]
    old = dated([(300, 200, last) for last in (501, 490, 510, 499)], dates)
    assert len(faults(workbook({"Mars": ROWS, "Anciennes": old}))) == 4


ONE_SESSION = {
    "a check in words": f"{WIDE};Left to assign|{R1};0|{R2};0",
    "a check against 250": f"{WIDE};250 - total|{R1};0|{R2};0",
    "rounds filled with zeros": f"{WIDE}|{R1}|{R2}|;3;0;0;0|;4;0;0;0",
    "a pad filled with zeros": f"{D}|Joueur;M1;M2;M3|Max;88;100;0|Mars;91;0;0|Jo;71;150;0",
    "repeated running totals": f"{WIDE}|{R1}|;2;188;91;221|;3;188;91;221|;4;188;91;221",
    "a date in three columns": "Année;Mois;Jour;Manche;Max;Mars;Jo|"
    "2025;3;21;1;88;91;71|;;21;2;100;0;150",
    "a season in the title": f"Saison 2024-2025|{WIDE}|21/03;1;88;91;71|;2;100;0;150",
    "a night past midnight": f"{WIDE}|{D} 23:40;1;88;91;71|22/03/2025 0:10;2;100;0;150",
    "a night past 12 AM": f"{WIDE}|3/21/2025 11:40 PM;1;88;91;71|3/22/2025 12:10 AM;2;100;0;150",
    "the next night announced": f"{WIDE}|{R1}|Prochaine soirée le 28/03/2025|;2;100;0;150",
    "a remark with a date": f"{WIDE}|{R1}|Anniversaire de Jo le 28/03/2025|;2;100;0;150",
}


@pytest.mark.parametrize("rows", ONE_SESSION.values(), ids=ONE_SESSION)
def test_what_surrounds_a_session_does_not_change_it(rows):
    assert played(file(rows)) == [FIRST]


def test_a_player_with_nothing_but_zeros_is_pointed_out():
    assert "were read as players: Zoë." in notes(file(f"{WIDE};Zoë|{R1};0|{R2};0"))


@pytest.mark.parametrize("heading", ["Manque", "Reste", "Papayoo"])
def test_a_column_that_makes_up_the_250_is_no_player_and_is_mentioned(heading):
    refused = refusal(file(f"{WIDE};{heading}|{D};1;88;91;31;40|{D};2;100;0;110;40"))
    assert refused.hints[-1].endswith(f"were not read as players: {heading}.")


@pytest.mark.parametrize(
    "rows",
    [
        f"Date;Manche;Élo;Mars;Jo|{R1}|{R2}|;Total;188;91;221",
        f"Date;Manche;Élo;Mars;Jo;Place|{R1};1|{R2};2",
        f"{D}|Joueur;M1;M2|Élo;88;100|Mars;91;0|Jo;71;150",
    ],
)
def test_a_player_may_be_called_elo(rows):
    assert played(file(rows)) == [(DAY, ("Élo", "Mars", "Jo"), FIRST[2])]


def test_one_cancelled_round_does_not_void_its_session():
    (session,) = read(file(f"{WIDE};Statut|{R1};|{R2};annulé")).sessions
    assert (session.status, points_of(session)) == ("finished", ((88, 91, 71), None))


def test_a_season_turns_its_year_in_january_and_leaves_august_in_doubt():
    rows = f"Saison 2024/25|{WIDE}|03/10;1;88;91;71|10/03;1;100;0;150"
    assert [str(s.date) for s in read(file(rows)).sessions] == ["2024-10-03", "2025-03-10"]
    assert faults(file(f"{rows}|22/08;1;88;91;71")) == [(5, "unreadable_date")]


def test_a_night_goes_past_midnight_in_a_workbook_and_in_either_order_of_date():
    times = map(dt.datetime.fromisoformat, ["2025-03-21 23:40", "2025-03-22 00:10"])
    rows = [[time, *row[1:]] for time, row in zip(times, ROWS[1:], strict=True)]
    assert played(workbook({"Scores": [ROWS[0], *rows]})) == [FIRST]
    rows = file(f"{WIDE}|3/12/2025 23:40;1;88;91;71|3/13/2025 0:10;2;100;0;150")
    assert played(rows) == [(dt.date(2025, 3, 12), *FIRST[1:])]
    assert played(file(f"{WIDE}|{D} 00:00:00;1;88;91;71|;2;100;0;150")) == [FIRST]


def test_dashes_on_a_pad_show_who_left_but_not_between_two_scores():
    pad = f"{D}|Joueur;M1;M2;M3|Max;40;88;100|Mars;98;91;0|Jo;112;71;140|Zoë;0;-;10"
    assert faults(file(pad)) == [(3, "players_differ")]
    left = pad.replace("140", "150").replace("-;10", "-;-")
    assert played(file(left))[1] == FIRST


def test_a_score_with_a_mark_is_named_as_the_fault():
    assert "Mars has “91*”" in refusal(file(f"{WIDE};Zoë|{D};1;88;91*;71 (P);0")).hints[0]


def test_a_blank_row_among_unnumbered_rounds_is_pointed_out():
    rows = f"{TOTALS}|{D};88;91;71|;100;0;150||;40;110;100|;100;100;50"
    assert "number the rounds: line 5." in notes(file(rows))
