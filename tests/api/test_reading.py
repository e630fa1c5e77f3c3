"""Paging, caching, other origins and proxies."""

import datetime as dt
import json

import pytest
from sqlalchemy import event

from papayoo_league.club.people import players
from papayoo_league.http.cache import Cache
from tests.support.api import Api
from tests.support.clubs import Club

ROUND = "Ana=62 Ben=0 Chloé=148 Dev=40"


def test_following_next_gives_every_item_once(api, club):
    for day in (3, 1, 2):
        club.play(ROUND, date=dt.date(2026, 3, day))
    for path in ("/players?", "/sessions?player=1&", "/standings?", "/ratings?", "/history?"):
        whole, paged, url = api.get(path, role="admin"), [], f"{path}limit=2"
        assert whole["next"] is None
        while url:
            page = api.get(url.removeprefix("http://localhost/api/v1"), role="admin")
            assert 1 <= len(page["items"]) <= 2
            paged += page["items"]
            url = page["next"]
        assert len(paged) > 2
        assert paged == whole["items"]
    assert [one["id"] for one in api.get("/sessions?newest_first=true")["items"]] == [1, 3, 2]
    assert api.get("/ratings?provisional=false")["items"] == []


def test_an_unchanged_page_opens_no_transaction_and_a_changed_one_is_never_stale(
    api, club, location
):
    club.record(ROUND)
    first = api.send("GET", "/standings", role=None)
    held = {"role": None, "headers": {"If-None-Match": f"W/{first.headers['ETag']}"}}
    queries = []
    event.listen(api.database.engine, "before_cursor_execute", lambda *a: queries.append(a[2]))
    unchanged = api.send("GET", "/standings", **held)
    assert (unchanged.status_code, unchanged.data) == (304, b"")
    assert unchanged.headers["ETag"] == first.headers["ETag"]
    assert queries == []
    assert Api(api.database).send("GET", "/standings", **held).status_code == 304

    elsewhere = type(api.database)(location, clock=api.database.clock)
    Club(elsewhere).write(players.rename, "Ben", "Benoît")
    elsewhere.close()
    assert api("GET", "/standings", status=200, **held)["items"][0]["name"] == "Benoît"


@pytest.mark.parametrize("engine", ["postgresql"])
def test_reads_go_on_after_postgresql_drops_its_connections(api, club, cluster, location):
    for name in ("Ana", "Ben"):
        for _time in range(2):
            api.get("/players")
        cluster.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            f"WHERE datname = '{location.rpartition('/')[2]}'"
        )
        club.write(players.add, name)
        assert api.get("/players", role="reader")["items"][-1]["name"] == name


def test_what_depends_on_the_clock_follows_it(api, club, clock):
    club.record(ROUND)
    assert api.get("/sessions/live")["items"]
    clock.wait(hours=8, minutes=1)
    assert not api.get("/sessions/live")["items"]
    assert api.get("/standings?tonight=true")["items"]
    clock.wait(hours=1)
    assert not api.get("/standings?tonight=true")["items"]


def test_the_cache_stays_within_its_size(sqlite_api):
    site = sqlite_api.app.extensions["papayoo_league"]
    site.cache = Cache(sqlite_api.database, site.limits, 20_000)
    for number in range(30):
        assert sqlite_api.get(f"/players?offset={number}")["items"] == []
    assert 15_000 < site.cache.entries.currsize <= 20_000


def test_the_csv_is_plain_unless_it_is_asked_for_excel(sqlite_api, cli):
    cli("record Ana=62 Ben=0 Chloé=148 Dev=40")
    plain = sqlite_api.send("GET", "/standings.csv")
    assert plain.content_type == "text/csv; charset=utf-8"
    assert plain.text.startswith("rank,player_id,name,sessions,wins,rounds,points,score")
    excel = sqlite_api.send("GET", "/standings.csv?delimiter=;&bom=true").text
    assert excel.startswith("\ufeffrank;")
    assert "1;2;Ben;1;0;1;0;-62,5" in excel


@pytest.mark.parametrize(
    ("behind_proxy", "root"), [(True, "https://club.example/papayoo"), (False, "http://localhost")]
)
def test_links_follow_a_proxys_headers_only_when_told_to(sqlite_api, behind_proxy, root):
    api = Api(sqlite_api.database, behind_proxy=behind_proxy)
    forwarded = {"Proto": "https", "Host": "club.example", "Prefix": "/papayoo"}
    headers = {f"X-Forwarded-{name}": value for name, value in forwarded.items()}
    api.post("/players", {"name": "Zoë"})
    added = api.send("POST", "/players", {"name": "Ana"}, headers=headers)
    assert added.location == f"{root}/api/v1/players/2"
    assert json.loads(added.headers["Papayoo-Notes"]) == ["New player: Ana."]
    assert api.get("/players?limit=1", role="reader")["next"].startswith("http://localhost/api/v1/")
    following = api.get("/players?limit=1", role="reader", headers=headers)["next"]
    assert following == f"{root}/api/v1/players?limit=1&offset=1"
