import datetime as dt
import json
from collections import Counter

import pytest

from tests.spreadsheets.reading.support import SAMPLES, faults, points_of, read, refusal

EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", [name for name in EXPECTED if "refused" not in EXPECTED[name]])
def test_each_sample_gives_its_expected_result(name):
    expected = EXPECTED[name]
    date = dt.date.fromisoformat(expected["options"][1]) if "options" in expected else None
    sessions = read((SAMPLES / name).read_bytes(), date=date).sessions
    points = Counter()
    for session in sessions:
        points.update(dict(zip(session.players, session.progress.totals, strict=True)))
    assert len(sessions) == expected["sessions"]
    assert sum(s.progress.dealt for s in sessions) == expected["rounds"]
    assert sorted({s.date.isoformat() for s in sessions}) == expected["dates"]
    assert points == expected["points"]


def test_both_miscounts_are_reported_with_their_lines_sums_and_hints():
    data = (SAMPLES / "two-miscounts.csv").read_bytes()
    assert faults(data) == [(4, "wrong_total"), (11, "wrong_total")]
    first, second = refusal(data).hints
    assert first.startswith("Line 4: The points add up to 243")
    assert "290" in second
    assert "Papayoo" in second


def test_miscounted_rounds_can_be_annulled_and_the_rest_taken():
    sheet = read((SAMPLES / "two-miscounts.csv").read_bytes(), annul_faulty=True)
    annulled = [(s.label, points_of(s).index(None)) for s in sheet.sessions if None in points_of(s)]
    assert annulled == [("1", 2), ("3", 1)]
    assert any(note.startswith("Line 11") for note in sheet.notes)


def test_dates_that_read_both_ways_need_an_option():
    data = (SAMPLES / "ambiguous-dates.csv").read_bytes()
    assert refusal(data).code == "ambiguous_dates"
    assert "--day-first or --month-first" in refusal(data).detail
    assert read(data, day_first=True).sessions[0].date == dt.date(2025, 3, 7)
    assert read(data, day_first=False).sessions[0].date == dt.date(2025, 7, 3)


def test_an_undated_pad_asks_for_a_date():
    refused = refusal((SAMPLES / "score-pad.csv").read_bytes())
    assert refused.code == "date_needed"
    assert "--date" in refused.detail
