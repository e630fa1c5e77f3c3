"""A time with a zone is put into the club's before its night is chosen."""

import datetime as dt

import pytest

from tests.spreadsheets.reading.support import SAMPLES, notes, played


def nights(content, zone, **options):
    return [(str(date), len(rounds)) for date, _, rounds in played(content, zone=zone, **options)]


def at(*times):
    return "\n".join(["When;Max;Mars;Jo", *(f"{time};88;91;71" for time in times)])


def test_an_evening_in_utc_stays_one_session():
    data = (SAMPLES / "utc.csv").read_bytes()
    assert nights(data, "America/Montreal") == [("2026-03-06", 2)]
    assert "America/Montreal" in notes(data, zone="America/Montreal")


def test_a_forms_timestamps_give_each_night():
    data = (SAMPLES / "form-timestamps.csv").read_bytes()
    assert nights(data, "Europe/Paris") == [("2026-03-13", 2), ("2026-03-21", 1)]


@pytest.mark.parametrize(
    "time",
    [
        *("2026-03-14T03:59:00Z", "2026-03-14T03:59:59.999Z", "2026-03-14 03:59 UTC"),
        *("2026-03-14T04:59+01:00", "2026-03-13T22:59-05:00", "2026-03-13 22:59:00-0500"),
        *("2026-03-14 03:59:00+00", "2026/03/13 10:59:00 PM GMT-5", "2026/03/13 10:59:00 PM UTC−5"),
        *("2026/03/14 9:29:00 AM GMT+5:30", "13 March 2026 11:59 PM EDT", "14/03/2026 04:59 CET"),
    ],
)
def test_a_night_ends_at_five_on_the_clubs_clock_however_the_zone_is_written(time):
    assert nights(at(time), "Europe/Paris") == [("2026-03-13", 1)]
    assert nights(at(time), "Europe/Helsinki") == [("2026-03-14", 1)]


def test_summer_time_follows_the_order_of_day_and_month():
    text = at("01/07/2026 03:30 UTC")
    assert nights(text, "Europe/Paris", day_first=True) == [("2026-07-01", 1)]
    assert nights(text, "Europe/Paris", day_first=False) == [("2026-01-06", 1)]


def test_midnight_is_a_bare_date_unless_the_file_has_other_times():
    assert nights(at("2026-03-07T00:00:00Z"), "America/Montreal") == [("2026-03-07", 1)]
    evening = at("2026-03-07T00:00:00Z", "2026-03-07T00:20:00Z")
    assert nights(evening, "America/Montreal") == [("2026-03-06", 2)]


def test_a_night_is_one_session_in_rows_sorted_by_player():
    times = ["2026-03-06T23:00:00Z", "2026-03-07T02:00:00Z"]
    rows = [
        f"{time + dt.timedelta(weeks=week):%Y-%m-%dT%H:%MZ};1;{number};{name};{points}"
        for name, points, order in (("Max", 88, 1), ("Mars", 91, -1), ("Jo", 71, 1))
        for number, time in list(enumerate(map(dt.datetime.fromisoformat, times), 1))[::order]
        for week in (0, 1)
    ]
    text = "\n".join(["date;session;round;player;points", *rows])
    assert nights(text, "America/Montreal") == [("2026-03-06", 2), ("2026-03-13", 2)]
