"""A tournament over several days, and what it charges for rounds that were missed."""

import datetime as dt

import pytest

from papayoo_league.club.competitions import entrants, join_and_leave, nights
from papayoo_league.club.play import penalties, sessions, timer, totals
from tests.support.clubs import TONIGHT, entry
from tests.support.events import Event, names

SUNDAY = TONIGHT + dt.timedelta(days=1)


def dates(club):
    return [sheet.date for sheet in club.read(sessions.search)]


def test_sundays_tables_are_sundays(club, clock):
    event = Event(club, 4, date=TONIGHT)
    event.play()
    clock.wait(days=1)
    event.play()
    assert dates(club) == [TONIGHT, SUNDAY]
    assert (event.card().first_day, event.card().last_day) == (TONIGHT, SUNDAY)


def test_even_if_they_were_drawn_on_saturday_evening(club, clock):
    event = Event(club, 8, date=TONIGHT)
    event.play()
    tables = event.draw()
    clock.wait(days=1)
    event.play(tables)
    assert dates(club) == [TONIGHT] * 2 + [SUNDAY] * 2


@pytest.mark.parametrize("date", [None, TONIGHT - dt.timedelta(weeks=3)])
def test_an_old_event_is_typed_up_under_its_own_dates(club, date):
    event, saturday = Event(club, 4, date=date), TONIGHT - dt.timedelta(weeks=3)
    sunday = saturday + dt.timedelta(days=1)
    event.play(event.draw(date=None if date else saturday))
    event.play(event.draw(date=sunday))
    event.play(event.draw(date=None if date else sunday))
    assert dates(club) == [saturday, sunday, sunday]


@pytest.mark.parametrize("found", ["one slip", "totals", "weeks later"])
def test_saturdays_sheets_stay_saturdays(club, clock, found):
    event = Event(club, 8, date=TONIGHT)
    event.play()
    first, second = event.draw()
    if found == "one slip":
        event.play([first])
    clock.wait(days=21 if found == "weeks later" else 1)
    if found == "totals":
        club.write(totals.add, second.session_id, entry("62 0 148 40"))
    else:
        event.play([second])
    assert dates(club) == [TONIGHT] * 4


def test_leaving_a_table_of_three_costs_the_rounds_that_were_left(club):
    event = Event(club, 7, rounds=4)
    four, three = event.draw()
    for _round in range(4):
        club.record("0 50 50 150", session_id=four.session_id, yes=True)
    club.record("0 100 150", session_id=three.session_id)
    leaver, stayer, _other = names([three])[0]
    club.write(join_and_leave.leave, three.session_id, [leaver], yes=True)
    table = event.standings()
    # A round's par is 83 1/3 there. The worst result is 600 - 250, of which they missed 3/4.
    assert float(table[leaver].score) == pytest.approx(-250 / 3 + 350 * 3 / 4)
    assert float(table[stayer].score) == pytest.approx(100 - 250 / 3)


@pytest.mark.parametrize(("scoring", "score"), [("par", 87.5 - 62.5), ("average", 12.5)])
def test_a_missed_rotation_takes_on_nobodys_penalty(club, scoring, score):
    event = Event(club, 4, scoring=scoring)
    [table] = event.draw()
    club.record("0 50 50 150", session_id=table.session_id)
    club.write(penalties.give, table.session_id, table.players[1].name, 200, "late")
    event.do(entrants.add, ["Zoë"])
    event.do(entrants.withdraw, ["Player 1"])
    others = [name for name in names(event.draw())[0] if name != "Zoë"]
    typed = " ".join(
        f"{n.replace(' ', '_')}={p}" for n, p in zip(others, (50, 50, 150), strict=True)
    )
    club.record(f"Zoë=0 {typed}", table=1)
    assert event.standings()["Zoë"].score == score


def test_a_walk_in_is_checked_in_and_drops_nobody(club):
    event = Event(club, 6)
    event.do(entrants.add, ["Zoë"], here=True)
    assert [one.name for one in event.card().players if one.checked_in] == ["Zoë"]
    assert sum(map(len, names(event.draw()))) == 7


def test_and_stays_in_when_the_others_check_in(club):
    event = Event(club, 6)
    event.do(entrants.add, ["Zoë"], here=True)
    event.do(entrants.check_in, ["Player 1", "Player 2"])
    assert sorted(names(event.draw(yes=True))[0]) == ["Player 1", "Player 2", "Zoë"]


def test_a_new_rotation_starts_with_no_clock(club):
    event = Event(club, 4)
    event.draw()
    club.write(timer.start, 45)
    tables = event.draw(redraw=True)
    club.write(nights.seat, ["Ana", "Ben", "Chloé"], yes=True)
    assert club.read(timer.show).is_set
    club.write(sessions.void, 2)
    event.play(tables)
    event.draw()
    assert not club.read(timer.show).is_set


def test_totals_typed_on_sunday_do_not_tie_the_other_tables_to_saturday(club, clock):
    event = Event(club, 8, date=TONIGHT)
    event.play()
    first, second = event.draw()
    clock.wait(days=1)
    club.write(totals.add, first.session_id, entry("62 0 148 40"))
    assert "stays dated 2026-03-14" in "".join(club.notes)
    event.play([second])
    assert dates(club) == [TONIGHT] * 3 + [SUNDAY]


def test_a_late_sheet_does_not_stretch_an_undated_event(club, clock):
    event = Event(club, 8)
    first, second = event.draw()
    event.play([first])
    clock.wait(days=1)
    club.write(totals.add, second.session_id, entry("62 0 148 40"))
    assert dates(club) == [TONIGHT] * 2


def test_whoever_ends_a_table_of_three_by_leaving_does_not_win_it(club):
    event = Event(club, 3, rounds=2)
    [table] = event.draw()
    club.record("Player_1=100 Player_2=100 Player_3=50", table=1)
    club.write(join_and_leave.leave, table.session_id, ["Player 3"], yes=True)
    assert event.standings()["Player 3"].wins == 0


def test_a_name_typed_once_check_in_has_begun_is_here(club):
    event = Event(club, 5)
    event.do(entrants.check_in, ["Player 1", "Player 2", "Player 3"])
    event.do(entrants.add, ["Théo"])
    assert sorted(*names(event.draw(yes=True))) == ["Player 1", "Player 2", "Player 3", "Théo"]
