"""The curtain gives nothing away at any door, and belongs to its event."""

import datetime as dt
import re

import pytest

from papayoo_league.club.access import tokens
from papayoo_league.club.competitions import (
    curtain,
    entrants,
    knockouts,
    leagues,
    nights,
    tournaments,
)
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.play import corrections, penalties
from papayoo_league.confirmations import Answers
from papayoo_league.web.public import publishing
from tests.support.clubs import TONIGHT, asked, entry
from tests.support.copies import copy_of, take
from tests.support.events import Event, names
from tests.test_strangers import addresses

MORE = (
    *("/nights/2026-03-14", "/nights/2026-03-15.json", "/months/2026-3-1", "/months/2026-3-1.csv"),
    *("/api/v1/standings/teams?tournament=1", "/api/v1/standings?league=1"),
    *("/api/v1/standings?tonight=true", "/api/v1/changes?since=0", "/ratings?to=2026-03-14"),
)


@pytest.fixture
def open_(web, clock):
    """An earlier night, a rotation on Saturday, and on Sunday the final and a side game."""
    web.play("Player_1=119 Player_2=0 Player_3=131", date=dt.date(2026, 3, 7))
    web.write(leagues.create, "Year", LeagueSettings(counts_tournaments=True))
    event = Event(web, 6, rotations=1, table_size=3, date=TONIGHT, yes=True)
    event.do(entrants.edit_group, "Lyon", ["Player 1", "Player 2"], public=True)
    event.do(entrants.edit_group, "Dijon", ["Player 3", "Player 4"], public=True)
    event.draw()
    web.record("10 60 180", table=1)
    web.record("20 70 160", table=2)
    clock.wait(days=1)
    event.finalists = names(event.do(knockouts.final, 4).rotations[0].tables)[0]
    web.record("17 43 71 119", table=1)
    event.do(tournaments.finish)
    web.play("Player_1=50 Player_5=60 Player_6=140")
    return event


def answers(web, tmp_path, **options):
    client, found = web.app.test_client(), {}
    for address in sorted({*addresses(web.app), *MORE}):
        answer = client.get(address, **options)
        assert answer.status_code < 500, address
        if "xlsx" not in address:
            found[address] = (answer.status_code, re.sub(rb"csrf[^>]*", b"", answer.data))
    if not options:
        publishing.publish(web.database, tmp_path / "site", Answers())
        found |= {f: f.read_bytes() for f in (tmp_path / "site").rglob("*") if f.is_file()}
    return found


def change_the_results(web, event):
    web.write(corrections.correct, 4, 1, entry("119 71 43 17"), "misread")
    web.write(corrections.correct, 2, 1, entry("180 60 10"))
    web.write(penalties.give, 4, event.finalists[0], 20, "late")


def differences(before, after):
    return sorted(str(address) for address in before if before[address] != after[address])


@pytest.mark.parametrize("role", [None, "reader"])
def test_other_hidden_results_give_the_same_answers_everywhere(web, open_, tmp_path, role):
    secret = role and web.write(tokens.create, "Site", role).token
    options = {"headers": {"Authorization": f"Bearer {secret}"}} if role else {}
    web.write(curtain.edit, hidden=True)
    before = answers(web, tmp_path, **options)
    change_the_results(web, open_)
    assert differences(before, answers(web, tmp_path, **options)) == []


def test_with_no_curtain_they_would_not(web, open_, tmp_path):
    before = answers(web, tmp_path)
    change_the_results(web, open_)
    differing = differences(before, answers(web, tmp_path))
    assert {"/ratings?", "/api/v1/records?", "/api/v1/sessions/4?", "/feed.atom?"} < set(differing)


def test_on_either_engine_no_query_finds_them(web_on_both, tmp_path):
    web = web_on_both
    web.play("Ana=119 Ben=0 Chloé=131", date=dt.date(2026, 3, 7))
    web.write(leagues.create, "Year", LeagueSettings(counts_tournaments=True))
    event = Event(web, 4, rotations=1)
    event.play()
    event.do(tournaments.finish)
    web.write(curtain.edit, hidden=True)
    before = answers(web, tmp_path)
    web.write(corrections.correct, 2, 1, entry("119 71 43 17"))
    assert differences(before, answers(web, tmp_path)) == []


def test_earlier_results_stay_and_the_scorers_see_everything(web, open_):
    web.write(curtain.edit, hidden=True)
    client = web.app.test_client()
    assert "119" in web.visitor().get("/sessions/1").text
    assert "The results since 2026-03-14 are hidden" in web.visitor().get("/ratings").text
    assert "119" not in web.visitor("admin").get("/sessions/4").text
    bearer = {"Authorization": f"Bearer {web.write(tokens.create, 'Desk', 'scorer').token}"}
    for headers, hidden, rounds in (({}, True, 0), (bearer, False, 1)):
        sheet = client.get("/api/v1/sessions/4", headers=headers).json
        assert (sheet["hidden"], len(sheet["rounds"])) == (hidden, rounds)


def reveal(web, **options):
    for _place in range(3):
        web.write(curtain.reveal, **options)
    return [line.name for line in web.read(curtain.podium)]


@pytest.mark.parametrize("days", [0, 1])
def test_the_podium_is_the_events_whatever_else_is_played(web, open_, clock, days):
    clock.wait(days=days)
    if days:
        web.play("Player_1=50 Player_5=60 Player_6=140")
    assert reveal(web) == open_.finalists[:3]
    assert "Lyon" in web.visitor().get("/projector").text


def test_another_podium_can_be_named(web, open_):
    admin = web.visitor("admin")
    admin.press(admin.get("/organiser"), "Reveal another podium: Night of 2026-03-15")
    # The side game's two others are guests.
    assert [(x.name, x.points) for x in web.read(curtain.podium)] == [("Player 1", 50)]


def test_it_lasts_the_weekend_of_an_unfinished_event_and_no_longer(web, clock):
    event = Event(web, 4, rotations=1)
    event.play()
    web.write(curtain.edit, hidden=True)
    clock.wait(days=1)
    assert web.read(curtain.show).hidden
    with asked("tables_out", "Open is not decided"):
        web.write(curtain.reveal)
    event.do(tournaments.finish)
    assert web.read(curtain.show).hidden
    clock.wait(days=1)
    assert not web.read(curtain.show).hidden


def test_it_travels_and_so_does_each_place(web, open_):
    website = copy_of(web)
    web.write(curtain.edit, hidden=True)
    for shown in range(4):
        take(website, web)
        assert website.read(curtain.show) == web.read(curtain.show)
        assert [line.name for line in website.read(curtain.podium)] == open_.finalists[
            3 - shown : 3
        ]
        if shown < 3:
            web.write(curtain.reveal)


class TestACupTableOnALeagueNight:
    @pytest.fixture
    def cup(self, web):
        everyone = [f"Player {number}" for number in range(1, 17)]
        web.write(nights.seat, everyone, nights.Plan(rounds=1), yes=True)
        for table in (1, 2, 3):
            web.record(f"{table} 60 {90 - table} 100", table=table)
        event = Event(web, 4, yes=True)
        event.play()
        return event

    def test_nobody_is_announced_while_a_table_plays(self, web, cup):
        for path in ("/nights/2026-03-14", "/feed.atom"):
            assert "First place" not in web.visitor().get(path).html

    def test_each_has_its_own_table_and_the_night_its_text_and_entry(self, web, cup):
        web.record("4 60 86 100", session_id=4)
        night, of_the_cup = web.visitor().get("/nights/2026-03-14").text.split(" Open ", 1)
        assert "16 players. First place" in night
        assert "First place" not in of_the_cup
        feed = web.visitor().get("/feed.atom").html
        assert (feed.count("<entry>"), "16 players" in feed) == (1, True)
        assert "All time" in web.visitor().get("/").text
        assert web.read(curtain.prizes_scope).tournament is None

    def test_the_cup_gets_one_entry_however_it_ends(self, web, cup):
        cup.play(cup.do(knockouts.final, yes=True).rotations[0].tables)
        entries = re.findall("<entry><id>([^<]*)", web.visitor().get("/feed.atom").html)
        cup.do(tournaments.finish)
        assert re.findall("<entry><id>([^<]*)", web.visitor().get("/feed.atom").html) == entries
        assert len(entries) == 1


def test_a_league_keeps_the_home_page_between_its_last_day_and_its_closing(web):
    web.play("Ana=62 Ben=0 Chloé=188", date=dt.date(2026, 2, 1))
    web.write(leagues.create, "Winter", LeagueSettings(last_day=dt.date(2026, 2, 28)))
    assert "Winter" in web.visitor().get("/").html.partition("<h1>")[2][:40]
