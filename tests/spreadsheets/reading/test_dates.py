import datetime as dt
import io

import openpyxl
import pytest

from papayoo_league.rules.dates import FIRST_YEAR, LAST_YEAR
from papayoo_league.spreadsheets import writing
from tests.spreadsheets.reading.support import (
    DAY,
    ROWS,
    SAMPLES,
    faults,
    notes,
    played,
    refusal,
    workbook,
)

SEVENTH = dt.date(2025, 3, 7)


def dated(*dates, header="Date;Round"):
    return "\n".join([f"{header};Max;Mars;Jo", *(f"{date};1;88;91;71" for date in dates)])


@pytest.mark.parametrize(
    "date",
    [
        *("2025-03-07", "2025/3/7", "20250307", "45723", "2025-03-07T20:30:00", "7-Mar-25"),
        *("7 mars 2025", "Vendredi 7 Mars 2025 à 20h30", "ven. 7 mars 2025", "07 MAR 2025"),
        *("March 7, 2025", "Friday, March 7th 2025", "7th of March 2025"),
    ],
)
def test_a_date_that_reads_one_way_needs_no_option(date):
    assert played(dated(date))[0][0] == SEVENTH


@pytest.mark.parametrize(
    ("first", "other"),
    [("07/03/2025", "21/03/2025"), ("3/7/25", "3/21/25"), ("07.03.2025 20:30", "21.03.2025")],
)
def test_any_date_of_the_file_settles_the_order_even_against_french_headings(first, other):
    content = dated(first, other, header="Date;Manche")
    assert played(content)[0][0] == SEVENTH
    assert f"because of “{other}” on line 3" in notes(content)


def test_french_headings_put_the_day_first():
    content = dated("07/03/2025", header="Date;Manche")
    assert played(content)[0][0] == SEVENTH
    assert "headings are French" in notes(content)


def test_dates_in_both_orders_settle_nothing():
    assert refusal(dated("21/03/2025", "03/22/2025", "07/03/2025")).code == "ambiguous_dates"


def test_an_option_that_the_file_contradicts_is_refused():
    assert faults(dated("07/03/2025", "21/03/2025"), day_first=False) == [(3, "date_order")]


def test_a_title_does_not_lend_its_year_across_new_year():
    assert faults("Saison 2024\n" + dated("20 déc.", "10 janv.")) == [(4, "unreadable_date")]


@pytest.mark.parametrize(
    "title", ["Exporté le 21/03/2025", "Du 14/03/2025 au 21/03/2025", "Saison 2024-25"]
)
def test_some_dates_in_titles_are_not_the_day_of_play(title):
    assert refusal(f"{title}\nManche;Max;Mars;Jo\n1;88;91;71").code == "date_needed"


def test_a_given_date_overrules_a_title_but_not_a_column():
    assert played("21/03/2025\nManche;Max;Mars;Jo\n1;88;91;71", date=SEVENTH)[0][0] == SEVENTH
    assert played(dated("21/03/2025"), date=SEVENTH)[0][0].day == 21
    assert "was not used" in notes(dated("21/03/2025"), date=SEVENTH)


@pytest.mark.parametrize("write", [writing.to_csv, writing.to_xlsx])
def test_a_date_written_in_any_year_allowed_is_read_back(write):
    dates = [dt.date(year, 3, 7) for year in range(FIRST_YEAR, LAST_YEAR + 1)]
    grid = writing.Grid("Rounds", ROWS[0], [(date, 1, 88, 91, 71) for date in dates])
    assert [date for date, _players, _rounds in played(write(grid))] == dates


@pytest.mark.parametrize("date", ["1899-12-31", "1900-01-01 02:00", "3000-01-01", "2500", "146000"])
def test_a_year_out_of_range_or_a_number_far_from_todays_serials_is_no_date(date):
    assert faults(dated(date)) == [(2, "unreadable_date")]


def test_a_workbooks_date_after_the_last_year_is_refused():
    rows = [ROWS[0], [dt.date(LAST_YEAR + 1, 1, 1), 1, 88, 91, 71]]
    assert faults(workbook({"Scores": rows})) == [(2, "unreadable_date")]


def test_a_score_formatted_as_a_date_is_still_a_score():
    book = openpyxl.load_workbook(io.BytesIO(workbook({"Scores": ROWS[:2]})))
    book.active["C2"].number_format = "yyyy-mm-dd"
    book.save(saved := io.BytesIO())
    assert played(saved.getvalue()) == [(DAY, ("Max", "Mars", "Jo"), ((88, 91, 71),))]


@pytest.mark.parametrize("title", ["Soirée du 7 mars, 2250 points", "7 mars;2500"])
def test_a_total_after_a_day_and_month_in_a_title_is_not_their_year(title):
    assert refusal(f"{title}\nManche;Max;Mars;Jo\n1;88;91;71").code == "date_needed"


def test_an_early_date_is_read_from_a_workbook_that_release_1_0_0_exported():
    data = (SAMPLES / "rounds-1.0.0.xlsx").read_bytes()
    assert [str(date) for date, *_rest in played(data)] == [
        "1900-01-01",
        "1900-03-01",
        "1926-06-15",
    ]
