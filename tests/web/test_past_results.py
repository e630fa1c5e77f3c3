"""Nights, dated tables, the season's report, and files for people."""

import datetime as dt

import pytest

from papayoo_league.club.competitions import curtain, leagues
from papayoo_league.club.competitions.leagues import LeagueSettings
from tests.support.clubs import TONIGHT
from tests.support.pages import Page

BEN_WINS, ANA_WINS = "Ana=62 Ben=0 Chloé=148 Dev=40", "Ana=0 Ben=200 Chloé=20 Zoë=30"
EARLIER = dt.date(2026, 3, 7)


@pytest.fixture
def two_nights(web):
    web.play(BEN_WINS, date=EARLIER)
    web.play(ANA_WINS)
    return web.visitor()


def test_a_night_keeps_its_page_with_a_preview_and_a_text_to_send(two_nights):
    page = two_nights.get("/tonight?date=2026-03-07", base_url="https://club.example")
    assert page.response.request.path == "/nights/2026-03-07"
    assert "Zoë" not in page.text
    assert '"og:description" content="4 players. First place: Ben."' in page.html
    assert '"og:url" content="https://club.example/nights/2026-03-07"' in page.html
    assert "4. Chloé (+85.5)\nhttps://club.example/nights/2026-03-07</pre>" in page.html
    assert "/nights/2026-03-14" in page.links


@pytest.mark.parametrize("date", ["2026-03-08", "2026-02-30", f"{2**70}-01-01"])
def test_a_date_without_play_has_no_page(two_nights, date):
    assert two_nights.get(f"/nights/{date}").status == 404


def test_pages_files_routes_and_commands_agree_on_dates(two_nights, cli):
    get = two_nights.client.get
    night = cli.json("standings --date 2026-03-07")
    assert [line["name"] for line in night["items"]] == ["Ben", "Dev", "Ana", "Chloé"]
    for address in ("/nights/2026-03-07.json", "/api/v1/standings?date=2026-03-07"):
        assert get(address).json == night
    since = two_nights.get("/standings?from=2026-03-08&to=&fbclid=1")
    assert ("Zoë" in since.text, "Dev" in since.text) == (True, False)
    assert "Dev" not in get(next(link for link in since.links if "standings.csv" in link)).text
    assert get("/standings?from=soon").status_code == 422
    assert get("/api/v1/standings?date=2026-03-07&to=2026-03-09").json["code"] == "invalid_scope"


def test_ratings_are_shown_as_they_stood(web, cli):
    web.play(BEN_WINS, date=EARLIER)
    then = cli.json("ratings")
    web.play(ANA_WINS)
    get = web.visitor().client.get
    assert cli.json("ratings --to 2026-03-07") == then != cli.json("ratings")
    assert get("/api/v1/ratings?to=2026-03-07").json == then
    assert get("/ratings.json?to=2026-03-07").json == then
    assert "Zoë" not in get("/api/v1/ratings.csv?to=2026-03-07").text


def test_tonights_files_gain_the_standings_until_the_curtain_falls(two_nights, web, cli):
    get = two_nights.client.get
    assert ",Ana,0,1,1,-62.5\r\n" in get("/tonight.csv").text
    assert get("/tonight.json").json["standings"] == cli.json("standings --date 2026-03-14")
    web.write(leagues.create, "Spring")
    assert "Spring · rank 1 of 5" in two_nights.get("/players/1").text
    web.write(curtain.edit, hidden=True)
    assert ",Ana,,,,\r\n" in get("/tonight.csv").text
    assert get("/tonight.json").json["standings"] is None
    assert "rank 1" not in two_nights.get("/players/1").text
    for address in ("/nights/2026-03-14", "/nights/2026-03-14.csv", "/leagues/1/report"):
        html = two_nights.get(address).html
        assert "hidden until the prizes" in html
        assert not any(words in html for words in ("-62.5", "First place", "In the lead"))


def test_a_seasons_report_holds_only_that_season(web):
    web.play("Ana=0 Ben=0 Chloé=250", "0 0 250", "0 0 250", date=dt.date(2025, 6, 1))
    web.play(BEN_WINS, "62 0 148 40", "62 0 148 40", date=EARLIER)
    web.play(ANA_WINS)
    season = LeagueSettings(first_day=dt.date(2026, 1, 1), last_day=EARLIER)
    web.write(leagues.create, "Winter", season)
    text = web.visitor().get("/leagues/1/report").text
    stood = web.visitor().client.get("/ratings.json?to=2026-03-07").json["items"]
    assert "Champion: Ben" in text
    assert "2026-03-07 4 (1)" in text
    assert "Newcomers Dev The season's records" in text
    assert "against par) +85.5 Chloé" in text
    assert f"Ben (provisional) {stood[0]['rating']:.0f}" in text
    assert "Zoë" not in text


def test_only_a_corrected_sheet_says_so(two_nights, cli):
    cli("correct --session 1 --round 1 Ana=60 Ben=2 Chloé=148 Dev=40 --yes --reason Private")
    text = two_nights.get("/sessions/1").text
    assert ("was corrected on" in text, "Private" in text) == (True, False)
    assert "corrected" not in two_nights.get("/sessions/2").text


def test_records_say_when_only_guests_have_played(web, cli):
    cli("player add Ana Ben Chloé Dev --guest")
    assert "no records yet" in cli("club records").stdout
    web.play(BEN_WINS)
    assert "Only guests have played" in web.visitor().get("/records").text
    assert "Only guests have played" in cli("club records").stdout


def test_a_table_for_people_has_local_headings_and_no_ids(web, cli):
    web.play("=1+1=0 Ben=100 Chloé=150", date=EARLIER)
    web.play(BEN_WINS)
    get = web.visitor().client.get
    lines = cli("export standings --date 2026-03-07 --readable --lang fr").stdout.splitlines()
    assert lines[:2] == [
        "Rang;Évol.;Joueur;Soirées;Parties;Victoires;Manches;Points;Score",
        "1;;'=1+1;1;1;1;1;0;-83,33",
    ]
    assert get("/nights/2026-03-07.table.csv?lang=fr").text[1:].splitlines() == lines
    assert f"{TONIGHT},1,Ben,0,0,1,1,finished,no" in get("/api/v1/sessions.csv?readable=true").text
    assert "." not in get("/ratings.table.csv").text
    admin = web.visitor("admin")
    form = next(f for f in admin.get("/organiser/data").forms if "export/players" in f.action)
    sent = form.fields.to_dict() | {"format": "comma", "readable": "on"}
    assert "Player,Guest,Active" in admin.client.post(form.action, data=sent).text


def test_an_embed_shows_the_top_or_tonight_and_a_missing_one_frames_nothing_else(two_nights):
    for address in ("/embed?top=2", "/embed/top/2", "/embed/tonight?top=2"):
        assert two_nights.get(address).html.count('scope="row"') == 2
    assert "Dev" not in two_nights.get("/embed/tonight").text
    for address in ("/embed/leagues/9", "/embed/nothing", "/embed?top=0"):
        page = two_nights.get(address)
        assert page.status in (404, 422)
        assert not {"nav", "a"} & page.tags


def test_a_published_site_keeps_every_nights_page(cli, tmp_path):
    for date in ("2019-03-31", "2021-03-14"):
        cli("record Ana=62 Ben=0 Chloé=188 --rounds 1 --yes --date", date)
    cli("publish --url https://club.example/scores/", tmp_path / "site")
    text = Page((tmp_path / "site/nights/2019-03-31.html").read_text("utf-8")).text
    assert "https://club.example/scores/nights/2019-03-31.html" in text
    assert cli.problem("publish --url club.example", tmp_path / "site")["code"] == "invalid_url"
