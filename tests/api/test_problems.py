import logging
from urllib.parse import quote

import pytest

from papayoo_league.api.operations import MAX_BODY_BYTES
from papayoo_league.app import create_app
from papayoo_league.club.people import players
from papayoo_league.storage.database import Database
from tests.support.api import Api, problem

JSON = "application/json"

BODIES = {
    "cut short": (b'{"name": ', JSON, 400, "malformed_json"),
    "deep": (b"[" * 50_000, JSON, 400, "malformed_json"),
    "less deep": (b'{"name": ' + b"[" * 30 + b"]" * 30 + b"}", JSON, 400, "malformed_json"),
    "not a number": (b'{"name": NaN}', JSON, 400, "malformed_json"),
    "a long number": (b'{"name": ' + b"9" * 5000 + b"}", JSON, 400, "malformed_json"),
    "a key twice": (b'{"name": "A", "name": "B"}', JSON, 400, "malformed_json"),
    "latin-1": ('{"name": "Chloé"}'.encode("latin-1"), JSON, 400, "malformed_json"),
    "too large": (b" " * (MAX_BODY_BYTES + 1), JSON, 413, "body_too_large"),
    "far too large": (b" " * (2 * MAX_BODY_BYTES), JSON, 413, "body_too_large"),
    "a form": (b"name=Ana", "application/x-www-form-urlencoded", 415, "unsupported_media_type"),
    "no type": (b'{"name": "Ana"}', None, 415, "unsupported_media_type"),
    "empty": (b"", JSON, 422, "invalid_request"),
    "a list": (b"[]", JSON, 422, "invalid_request"),
    "null": (b"null", JSON, 422, "invalid_request"),
    "an odd key": (b'{"\\ud800": 1}', JSON, 422, "invalid_request"),
    "a nul": (b'{"name": "A\\u0000"}', JSON, 422, "invalid_text"),
    "half a character": (b'{"name": "A\\ud800"}', JSON, 422, "invalid_text"),
    "a long name": (b'{"name": "' + b"a" * 81 + b'"}', JSON, 422, "text_too_long"),
}


@pytest.mark.parametrize(("data", "media", "status", "code"), BODIES.values(), ids=BODIES)
def test_a_bad_body_is_a_problem(sqlite_api, data, media, status, code):
    refusal = sqlite_api.problem("POST", "/players", data=data, content_type=media)
    assert (refusal["status"], refusal["code"]) == (status, code)


def test_json_as_windows_saves_it_is_read(sqlite_api):
    data = '\ufeff{"name": "Chloé"}\r\n'.encode()
    added = sqlite_api.post("/players", data=data, content_type=f"{JSON}; charset=utf-8")
    assert added["name"] == "Chloé"


def test_a_long_reason_is_refused_even_where_nothing_would_change(sqlite_api):
    refusal = sqlite_api.problem("POST", f"{sqlite_api.seat()}/reopen", {"reason": "x" * 501})
    assert (refusal["code"], refusal["limit"]) == ("text_too_long", 500)


def test_a_problem_names_each_faulty_field(sqlite_api):
    refusal = sqlite_api.problem("POST", "/sessions", {"players": [1, 2, 3.5], "date": "14/03/26"})
    assert {error["field"] for error in refusal["errors"]} == {"players[2]", "date"}


def test_no_id_or_parameter_upsets_the_database(api):
    api.seat()
    for huge in (0, 2**31, 2**63, "9" * 5000):
        for path in ("/players/{}", "/sessions/{}", "/leagues/{}"):
            assert api.problem("GET", path.format(huge))["code"] == "not_found"
        for path in ("/standings?league={}", "/standings?tournament={}", "/sessions?player={}"):
            assert api.problem("GET", path.format(huge))["status"] in (404, 422)
    for query in ("limit=0", "limit=1001", "offset=-1", "limit=1.5", "limit=1&limit=2", "guest=2"):
        assert api.problem("GET", f"/players?{query}")["code"] == "invalid_request"
    assert api.get("/players?name=%00%ff")["items"] == []
    assert api.get("/sessions?offset=1000000000")["items"] == []


def test_an_unknown_address_or_method_is_a_problem_only_under_api(sqlite_api):
    for path in ("/api", "/api/v2/players", "/api/v1/nothing", "/api/v1/docs/" + quote("\0")):
        assert problem(sqlite_api.client.get(path))["code"] == "not_found"
    wrong = sqlite_api.send("DELETE", "/players")
    assert problem(wrong)["code"] == "method_not_allowed"
    assert wrong.headers["Allow"] == "GET, HEAD, OPTIONS, POST"
    outside = sqlite_api.client.get("/apiary")
    assert (outside.status_code, outside.mimetype) == (404, "text/html")


def test_a_busy_database_says_when_to_retry(location, club, monkeypatch):
    monkeypatch.setenv("PAPAYOO_BUSY_TIMEOUT", "0.05")
    api = Api(Database(location))
    api.token("admin")
    with club.database.writing():
        response = api.send("POST", "/players", {"name": "Ana"})
    assert (response.status_code, problem(response)["code"]) == (503, "database_busy")
    assert int(response.headers["Retry-After"]) > 0
    assert location.rpartition("/")[2] not in response.text
    api.post("/players", {"name": "Ana"}, status=201)
    api.database.close()


def test_a_missing_club_is_named_in_the_log_only_and_served_once_it_exists(nowhere, caplog):
    database = Database(nowhere)
    client, name = create_app(database).test_client(), nowhere.rpartition("/")[2]
    with caplog.at_level(logging.WARNING):
        response = client.get("/api/v1/health")
    assert problem(response)["code"] == "no_database"
    assert name not in response.text
    assert name in caplog.text
    assert database.create()
    assert client.get("/api/v1/health").json["status"] == "ok"
    database.close()


def test_a_bug_is_a_problem_that_gives_nothing_away(sqlite_api, monkeypatch, caplog):
    monkeypatch.setattr(players, "search", lambda _tx, **_filters: {}["/srv/secret"])
    response = sqlite_api.send("GET", "/players")
    assert (response.status_code, problem(response)["code"]) == (500, "internal_error")
    assert "secret" not in response.text
    assert "/srv/secret" in caplog.text


@pytest.mark.parametrize(
    ("server", "query", "accepted", "expected"),
    [
        ("en", "", "", "en"),
        ("fr", "", "", "fr"),
        ("en", "", "de, fr-CA;q=0.8, en;q=0.5", "fr"),
        ("en", "", "fr;q=0, de", "en"),
        ("fr", "", "*", "fr"),
        ("fr", "?lang=en", "fr", "en"),
        ("en", "?lang=de", "fr", "fr"),
    ],
)
def test_the_language_is_the_urls_then_the_browsers_then_the_servers(
    sqlite_api, server, query, accepted, expected
):
    api = Api(sqlite_api.database, language=server)
    for path in ("/standings", "/nothing"):
        response = api.send("GET", path + query, role=None, headers={"Accept-Language": accepted})
        assert response.headers["Content-Language"] == expected
