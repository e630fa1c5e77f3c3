"""Commands, sheets and pages all mean the same thing by the latest seating."""

import datetime as dt

from papayoo_league.club.competitions import draws, entrants, nights, rooms, tournaments
from papayoo_league.club.competitions.tournaments import TournamentSettings
from papayoo_league.club.play import sessions, table_links, table_numbers
from papayoo_league.club.play.sessions import Plan
from tests.support.clubs import TONIGHT

REGULARS, VISITORS = ["Ana", "Ben", "Chloé"], ["Zoë", "Gus", "Farid"]


def draw_for_a_fortnight_on(web):
    web.write(tournaments.create, "Open", TournamentSettings(date=TONIGHT + dt.timedelta(days=14)))
    web.write(entrants.add, 1, VISITORS)
    web.write(draws.draw, 1)


def test_a_draw_for_a_later_date_does_not_take_the_place_of_tonights_seating(web_on_both):
    web = web_on_both
    web.write(nights.seat, REGULARS)
    draw_for_a_fortnight_on(web)
    assert web.record("250 0 0", table=1).id == 1
    assert web.write(table_links.issue, web.read(table_numbers.session_at, 1).id).session_id == 1
    assert [sheet.id for sheet in web.read(rooms.tonight).tables] == [1]
    printed = web.visitor("scorer").get("/organiser/sheets").text
    assert "Chloé" in printed
    assert "Zoë" not in printed


def test_a_draw_made_ahead_is_the_latest_on_its_day(web, clock):
    draw_for_a_fortnight_on(web)
    web.write(nights.seat, REGULARS)
    clock.wait(days=14)
    assert web.read(rooms.tonight).tournament == "Open"
    assert web.record("250 0 0", table=1).tournament_id == 1


def test_a_past_night_that_is_being_typed_up_takes_its_own_rounds(web):
    web.write(nights.seat, REGULARS)
    web.write(nights.seat, VISITORS, Plan(date=TONIGHT - dt.timedelta(days=7)))
    assert web.record("250 0 0", table=1).id == 2


def test_the_nights_standings_come_before_the_games_that_are_over(web):
    web.write(nights.seat, REGULARS)
    web.record("250 0 0", table=1)
    web.write(sessions.finish, 1)
    web.write(nights.seat, REGULARS)
    shown = web.visitor().get("/tonight").text
    assert shown.index("Tonight's standings") < shown.index("Played earlier")


def test_a_table_that_is_still_out_from_an_earlier_seating_says_which(web):
    web.write(nights.seat, REGULARS)
    web.write(nights.seat, VISITORS)
    assert "Table 1, seating 1" in web.visitor().get("/projector").text
    shown = web.visitor().get("/tonight").text
    assert "Table 1 playing" in shown
    assert "Table 1, seating 1 playing" in shown
