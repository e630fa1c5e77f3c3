"""What a club's own site needs: any origin, a table's link, one request a view, and the embed."""

import datetime as dt
import re
from html import unescape

import pytest
from playwright.sync_api import expect

from papayoo_league.api import routes
from papayoo_league.club import settings
from papayoo_league.club.access import tokens
from papayoo_league.club.competitions import leagues
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.people import players
from papayoo_league.club.play import sessions
from tests.support.clubs import TONIGHT
from tests.support.halls import served

API = "/api/v1"
LAST_WEEK = TONIGHT - dt.timedelta(weeks=1)


def bearer(secret):
    return {"Authorization": f"Bearer {secret}"}


@pytest.fixture
def client(web):
    return web.app.test_client()


@pytest.fixture
def season(web, clock):
    web.write(leagues.create, "Year", LeagueSettings(first_day=LAST_WEEK))
    web.play("Ana=0 Ben=100 Chloé=150", date=LAST_WEEK - dt.timedelta(weeks=1))
    clock.wait(minutes=5)
    web.play("Ana=100 Ben=0 Chloé=150", date=LAST_WEEK)
    return web


def test_any_origin_may_send_a_token_and_a_cookie_opens_nothing(web):
    web.write(settings.edit, settings.ClubChanges(private=True))
    signed_in = web.visitor("admin").client
    allowed = signed_in.options(f"{API}/sessions/1/rounds").headers
    assert "Authorization" in allowed["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Credentials" not in allowed
    refused = signed_in.get(f"{API}/standings")
    assert (refused.status_code, refused.headers["Access-Control-Allow-Origin"]) == (401, "*")


def test_a_tables_link_scores_its_own_table_and_learns_nothing_else(web, client, clock):
    web.write(settings.edit, settings.ClubChanges(private=True))
    web.table(["Secret", "Yann", "Xia"])
    link = bearer(web.table(rounds=1).partition("key=")[2])

    def send(session, **more):
        body = {"scores": [62, 0, 148, 40], **more}
        return client.post(f"{API}/sessions/{session}/rounds", json=body, headers=link)

    assert "Secret" not in send(2, players=[1, "Ben", "Chloé", "Dev"]).text
    assert send(1).status_code == 403
    for path in ("/sessions/1", "/sessions", "/standings", "/players/4"):
        assert client.get(API + path, headers=link).status_code == 403
    assert send(2, players=["ben", "Ana", "Chloé", "Dev"]).status_code == 201
    assert client.get(f"{API}/sessions/2", headers=link).json["rounds"][0]["points"][0] == 0
    assert client.delete(f"{API}/sessions/2/rounds/1", headers=link).status_code == 200
    assert send(2).status_code == 201
    clock.wait(hours=1)
    assert client.get(f"{API}/sessions/2", headers=link).json["code"] == "link_lapsed"


def test_each_usual_view_takes_one_request(season, client):
    table = client.get(f"{API}/standings?league=current").json
    assert (table["title"], table["order"]) == ("Year", "highest_first")
    assert table["changed_at"] == "2026-03-14T20:05:00+01:00"
    ratings = {one["name"]: one["rating"] for one in client.get(f"{API}/ratings").json["items"]}
    assert {line["name"]: line["rating"] for line in table["items"]} == ratings
    assert client.get(f"{API}/nights?newest_first=true&limit=1").json["items"] == [
        {"date": str(LAST_WEEK), "sessions": 1, "players": 3}
    ]
    night = client.get(f"{API}/nights/{LAST_WEEK}").json
    assert (night["tables"][0]["id"], night["standings"]["items"][0]["name"]) == (2, "Ben")
    assert client.get(f"{API}/nights/tonight").json["tables"] == []
    assert {client.get(f"{API}/nights/{x}").status_code for x in ("2026-03-08", "soon")} == {404}
    ana = client.get(f"{API}/players/1?history=false").json
    assert (ana["league"]["rank"], ana["rating_history"], len(ana["form"])) == (2, [], 2)


def test_a_leagues_sessions_are_those_that_it_counts(season, client):
    season.play("Ana=1 Ben=99 Chloé=150", friendly=True)
    season.write(sessions.void, season.play("Ana=2 Ben=98 Chloé=150").id)
    assert [one["id"] for one in client.get(f"{API}/sessions?league=1").json["items"]] == [2]


def test_writes_take_names(web, client):
    admin = bearer(web.write(tokens.create, "Site", "admin").token)
    for path, body in [
        ("/sessions", {"players": ["Ana", "Ben", "Chloé", "Dev"], "dealer": "ben"}),
        ("/sessions/1/rounds", {"players": ["dev", 1, "Ben", "chloe"], "scores": [40, 62, 0, 148]}),
        ("/sessions/1/swap", {"players": ["Ana", "Ben"]}),
        ("/sessions/1/penalties", {"player_id": "Dev", "points": 5, "reason": "late"}),
        ("/sessions/1/join", {"players": ["Zoë"], "after": "Ana"}),
        ("/sessions/1/leave", {"players": ["Chloé"]}),
        ("/sessions/1/replace", {"wrong": "Dev", "right": "Yann"}),
    ]:
        answer = client.post(API + path, json=body, headers=admin)
        assert answer.status_code < 300, answer.json
    totals = {seat["name"]: seat["total"] for seat in answer.json["seats"]}
    assert totals == {"Ana": 0, "Zoë": 0, "Ben": 62, "Chloé": 148, "Yann": 45}


def test_every_route_refuses_an_unknown_parameter_but_the_callers_own(web, client):
    admin = bearer(web.write(tokens.create, "Site", "admin").token)
    for one in routes.operations():
        path = API + re.sub("<[^>]*>", "1", one.path)
        answer = client.open(f"{path}?leage=1", method=one.method, headers=admin)
        assert (answer.status_code, answer.json["errors"][0]["field"]) == (422, "leage"), path
    assert client.get(f"{API}/standings?_=17&lang=fr").status_code == 200


def oembed_of(client, page, width=500):
    address = re.search(r'json\+oembed" href="([^"]*)"', client.get(page).text)[1]
    return client.get(unescape(address) + f"&maxwidth={width}&maxheight=2000&format=json").json


@pytest.mark.parametrize(
    ("page", "framed"),
    [("/", "/embed"), ("/leagues/1", "/embed/leagues/1"), ("/embed?top=2", "/embed?top=2")],
)
def test_a_pages_address_leads_to_its_frame(season, client, page, framed):
    found = oembed_of(client, page)
    assert (found["type"], found["width"], found["title"]) == ("rich", 500, "Year")
    assert f'src="http://localhost{framed}"' in found["html"]


def test_oembed_refuses_what_is_no_table_and_a_private_club(season, client):
    for url in ("http://localhost/organiser", "nonsense", "http://[/leagues/9"):
        assert client.get("/oembed", query_string={"url": url}).status_code == 404
    season.write(settings.edit, settings.ClubChanges(private=True))
    assert client.get("/oembed?url=http://localhost/").status_code == 401


@pytest.mark.parametrize(("width", "query"), [(340, "?top=3"), (700, ""), (340, "?lang=fr")])
def test_the_frame_fits_keeps_its_legend_and_refreshes_in_a_sandbox(season, phone, width, query):
    season.play("Dev=10 Marie-Christine_de_la_Tour=20 Gus=30 Hana=40 Sam=150")
    season.write(players.edit, "Sam", players.PlayerChanges(guest=True))
    tall = oembed_of(season.app.test_client(), f"/embed{query}", width)["height"]
    with served(season.app) as url:
        page = phone(f"{url}/api/v1/health", bypass_csp=True)
        frame = f'src="{url}/embed{query}" width="{width}" height="{tall}" sandbox="allow-scripts"'
        page.set_content(f"<iframe {frame}></iframe>")
        inside = page.frame_locator("iframe")
        expect(inside.locator("main > .notes")).to_contain_text("Score")
        assert inside.locator("#rows").evaluate("x => x.scrollHeight - x.clientHeight") <= 0
        assert 0 <= tall - inside.locator("main").bounding_box()["height"] < 110
        season.play("Zoë=0 Gus=100 Hana=150")
        page.clock.fast_forward(15_000)
        expect(inside.locator("tbody")).to_contain_text("Zoë")
