import datetime as dt
import re

import pytest

from papayoo_league.club import settings
from papayoo_league.club.competitions import curtain, leagues
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.play import sessions
from papayoo_league.club.settings import ClubChanges
from papayoo_league.web.public import pages
from tests.support import busy_clubs
from tests.support.busy_clubs import MARKUP, ORGANISERS, PUBLIC
from tests.support.clubs import TONIGHT

ROUND = "Ana=62 Ben=0 Chloé=148 Dev=40"
NIGHT = f"/nights/{TONIGHT}"


def test_names_with_markup_stay_text_on_every_page(web_on_both):
    link, admin = busy_clubs.fill(web_on_both), web_on_both.visitor("admin")
    for address in (*PUBLIC, NIGHT, *ORGANISERS, link):
        page = admin.get(address)
        assert (page.status, MARKUP in page.text) == (200, True), address
        assert "blink" not in page.tags, address
    refused = admin.score(admin.get(link), "<blink> 0 0 0 0 0 0 0")
    assert "“<blink>” is not a card" in refused.text
    assert "blink" not in refused.tags


def test_every_link_leads_somewhere_and_stays_below_the_prefix_and_in_the_language(web):
    busy_clubs.fill(web)
    visitor, seen, waiting = web.visitor(), {"#main"}, {"/club/?lang=fr"}
    while waiting:
        address = waiting.pop()
        seen.add(address)
        assert address.startswith("/club/")
        assert "lang=" in address or "/static/" in address
        page = visitor.get(address.removeprefix("/club"), base_url="http://localhost/club")
        assert page.status == 200, address
        if page.response.mimetype == "text/html":
            assert '<html lang="fr"' in page.html
            followed = (x for x in page.links if not (x.endswith("lang=en") or "/oembed?" in x))
            waiting |= set(followed) - seen
    assert {"/club/players/8.csv?lang=fr", "/club/sessions/2?lang=fr"} <= seen


def test_a_remembered_row_follows_its_player_and_the_language(web, cli):
    web.record(ROUND)
    visitor = web.visitor()
    assert "1 Ben 1 0 1 0 -62.5" in visitor.get("/standings").text
    cli("player rename Ben Benoît")
    assert "Benoît 1 0 1 0 -62.5" in visitor.get("/embed/standings").text
    assert "Benoît 1 0 1 0 -62,5" in visitor.get("/embed/standings?lang=fr").text


def test_only_the_embeddable_page_may_be_framed(web):
    link, admin = busy_clubs.fill(web), web.visitor("admin")
    for address in (*PUBLIC, NIGHT, *ORGANISERS, link, "/nowhere", "/embed/leagues/1"):
        headers = admin.get(address).response.headers
        policy = headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy
        assert policy.endswith("ancestors *" if "embed" in address else "ancestors 'none'")
        assert headers["Referrer-Policy"] == "no-referrer"


def test_an_empty_club_says_what_will_appear(web):
    for address, words in {
        "/": "No round counts here yet",
        "/tonight": "Nobody is playing yet",
        "/projector": "Nobody is playing yet",
        "/ratings": "Nobody is rated yet",
        "/sessions": "No session has been played yet",
        "/tournaments": "There are no tournaments yet",
        "/records": "There are no records yet",
    }.items():
        assert words in web.visitor().get(address).text


def test_the_home_page_shows_the_league_under_way_once_it_has_results(web):
    web.play(ROUND, date=TONIGHT - dt.timedelta(days=9))
    web.write(leagues.create, "Spring", LeagueSettings(first_day=TONIGHT))
    assert "<title>All time" in web.visitor().get("/").html
    web.play("Ana=0 Ben=250 Chloé=0")
    page = web.visitor().get("/")
    assert "<title>Spring" in page.html
    assert "3 Ben 1 1 0 1 250 1" in page.text


def test_a_pages_files_hold_what_the_command_line_gives(web, cli):
    busy_clubs.fill(web)
    get = web.visitor().client.get
    assert get("/standings.json").json == cli.json("standings")
    sheet = cli.json("session show 1")
    sheet["penalties"] = [penalty | {"reason": ""} for penalty in sheet["penalties"]]
    assert get("/sessions/1.json").json == sheet
    assert get("/ratings.json").json == cli.json("ratings")
    assert ",7,'=1+1,0,0,0,0,0,0\r\n" in get("/sessions/1.csv").text
    assert re.search(r";Li;2;1;5;\d+;-\d+,\d+\r\n", get("/standings.csv?lang=fr").text)


def test_polling_is_answered_304_until_a_round_is_recorded(web):
    web.record(ROUND)
    get = web.visitor().client.get
    known = {"If-None-Match": get("/projector").headers["ETag"]}
    assert get("/projector", headers=known).status_code == 304
    web.record("0 0 0 250")
    assert "+165.0" in get("/projector", headers=known).text


def test_a_kept_page_does_not_pass_from_an_organiser_to_a_stranger(web):
    admin = web.visitor("admin")
    assert "/organiser" in admin.get("/").links
    assert "private" in admin.get("/").response.headers["Cache-Control"]
    assert "/organiser" not in web.visitor().get("/").links


def test_a_private_club_shows_nothing_without_a_sign_in(web):
    busy_clubs.fill(web)
    stranger, reader = web.visitor(), web.visitor("reader")
    web.write(settings.edit, ClubChanges(private=True))
    for address in (*PUBLIC, NIGHT, "/standings.csv", "/players/1.json"):
        assert reader.get(address).status == 200
        page = stranger.get(address)
        assert "Sign in" in page.text
        assert "Bob" not in page.html, address


def test_hidden_standings_come_back_when_the_night_ends(web, clock):
    web.play(ROUND)
    web.write(curtain.edit, hidden=True)
    admin = web.visitor("admin")
    for address in ("/", "/projector", "/tonight", "/embed", "/standings.csv"):
        page = admin.get(address)
        assert "hidden until the prizes" in page.text
        assert "-62.5" not in page.text
    assert "-62.5" in admin.get("/organiser").text
    clock.wait(hours=10)
    assert "-62.5" in admin.get("/").text


def test_a_busy_month_comes_in_pages_that_hold_each_session_once(web, monkeypatch):
    monkeypatch.setattr(pages, "SESSIONS_A_PAGE", 2)
    for days_ago in (40, 3, 2, 1):
        web.play(ROUND, date=TONIGHT - dt.timedelta(days=days_ago))

    def listed(address):
        return re.findall(r'href="/sessions/(\d+)"', web.visitor().get(address).html)

    assert {"/months/2026-3-2", "/months/2026-2-1"} <= set(web.visitor().get("/sessions").links)
    assert [listed(a) for a in ("/sessions", "/months/2026-3-2")] == [["4", "3"], ["2"]]


def test_a_players_chart_climbs_with_their_rating(web):
    for _night in range(3):
        web.play(ROUND)
    page = web.visitor().get("/players/2")
    heights = [float(y) for y in re.findall(r",(\S+) ", re.search("<polyline.*", page.html)[0])]
    assert len(set(heights)) == 4
    assert heights == sorted(heights, reverse=True)
    assert "Ana 3 0 0" in page.text


def test_a_void_session_declares_no_winner(web):
    web.write(sessions.void, web.play(ROUND).id)
    assert "wins" not in web.visitor().get("/sessions/1").text


@pytest.mark.parametrize(
    "address",
    ["/nowhere", "/players/9", f"/sessions/{2**70}", "/months/2026-13-1", "/static/x", "/table"],
)
def test_what_is_not_there_is_a_page_that_says_so(web, address):
    page = web.visitor().get(address)
    assert (page.status, page.response.mimetype) == (404, "text/html")
    assert "/ratings" in page.links
