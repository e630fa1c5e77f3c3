import re

import pytest

from papayoo_league.api import routes
from papayoo_league.api.operations import Routes
from papayoo_league.club.access import tokens
from papayoo_league.club.access.policy import Action
from tests.support.api import Api, problem

ROUND = {"number": 1, "scores": [62, 0, 148, 40]}

# Written out apart from the declarations, so that loosening one of those fails here.
OPEN_TO_ANYONE = {"/health", "/openapi.yaml", "/docs", "/docs/<name>"}
ADMINS_READ = {"/history", "/tokens", "/imports", "/imports/<int:import_id>", "/schedule"}
ADMINS_READ |= {"/backup", "/sync", "/sync/copy", "/sync/digests", "/sync/excerpt"}
SCORERS_READ = {"/conflicts", "/status", "/sessions.xlsx", "/rounds.xlsx"}
SCORERS_WRITE = {
    *("start_timer", "add_to_timer", "pause_timer", "resume_timer", "stop_timer"),
    *("add_player", "add_listed_players", "seat_list", "resolve_conflict"),
    *("start_session", "seat_night", "cancel_seating", "take_back_change", "issue_table_link"),
    *("finish_session", "leave_session", "join_session", "swap_scores", "replace_player"),
    *("record_round", "correct_round", "undo_round", "record_totals"),
}


def served(api):
    """Every rule under /api, as the application has it, with its declaration."""
    declared = {f"api.{operation.name}": operation for operation in routes.operations()}
    for rule in api.app.url_map.iter_rules():
        if rule.rule.startswith("/api"):
            assert rule.endpoint in declared, f"{rule} declares no access"
            operation = declared[rule.endpoint]
            assert rule.methods - {"HEAD", "OPTIONS"} == {operation.method}
            yield operation, re.sub("<.*?>", "1", operation.path)


@pytest.mark.parametrize("private", [False, True])
def test_every_route_declares_its_access_and_enforces_it(api, private):
    api.seat()
    api("PATCH", "/club", {"private": private})
    for operation, path in served(api):
        path += "?dry_run=true" * operation.writes
        answers = {
            role: api.send(operation.method, path, role=role).status_code
            for role in (None, "reader", "scorer", "admin")
        }
        if operation.name in SCORERS_WRITE or operation.path in SCORERS_READ:
            expected = {None: 401, "reader": 403}
        elif operation.writes or operation.path in ADMINS_READ:
            expected = {None: 401, "reader": 403, "scorer": 403}
        else:
            expected = {None: 401} if private and operation.path not in OPEN_TO_ANYONE else {}
        assert {r: s for r, s in answers.items() if s in (401, 403, 500)} == expected, path


def test_the_walk_notices_a_route_that_was_added_without_a_declaration(sqlite_api):
    api = Api(sqlite_api.database)
    api.app.add_url_rule("/api/v1/back-door", "back_door", lambda: "", methods=["POST"])
    with pytest.raises(AssertionError, match="declares no access"):
        list(served(api))


def test_a_write_cannot_be_declared_public():
    with pytest.raises(ValueError, match="without a token"):
        Routes("Things", "").post("/things", Action.READ)


@pytest.mark.parametrize(
    ("header", "code"),
    [(None, "token_needed"), ("Basic YTpi", "token_needed")]
    + [(bad, "invalid_token") for bad in ("Bearer", "Bearer é", "Bearer " + "x" * 5000)],
    ids=range(5),
)
def test_a_club_with_no_tokens_takes_no_write(sqlite_api, header, code):
    headers = {"Authorization": header} if header else {}
    response = sqlite_api.send("POST", "/players", {"name": "Ana"}, role=None, headers=headers)
    assert (response.status_code, problem(response)["code"]) == (401, code)
    assert response.headers["WWW-Authenticate"] == "Bearer"
    assert sqlite_api.get("/players")["items"] == []


def test_a_scorer_corrects_only_while_the_session_is_open(api):
    session = api.seat(planned_rounds=2)
    fix = {"scores": [60, 2, 148, 40]}
    api.post(f"{session}/rounds", ROUND, role="scorer")
    api("PUT", f"{session}/rounds/1", fix, role="scorer")
    api.post(f"{session}/rounds", ROUND | {"number": 2}, role="scorer")
    for method, path, body in [
        ("PUT", "/rounds/2", fix),
        ("POST", "/swap", {"players": [1, 2]}),
    ]:
        assert api.problem(method, session + path, body, role="scorer")["status"] == 403
    assert api("PUT", f"{session}/rounds/2", fix)["rounds"][1]["points"] == fix["scores"]
    history = api.get("/history?action=round_corrected&session=1", role="admin")["items"]
    assert [entry["actor"] for entry in history] == ["scorer", "admin"]


def test_revoking_a_token_or_going_private_closes_cached_pages_at_once(api, club):
    etag = api.send("GET", "/standings", role=None).headers["ETag"]
    api("PATCH", "/club", {"private": True})
    stranger = api.problem("GET", "/standings", role=None, headers={"If-None-Match": etag})
    assert stranger["status"] == 401
    assert "private" in api.send("GET", "/standings", role="reader").headers["Cache-Control"]
    club.write(tokens.revoke, "reader")
    assert api.problem("GET", "/standings", role="reader")["code"] == "invalid_token"


def test_an_admin_makes_and_revokes_tokens(api):
    made = api.post("/tokens", {"name": "Tablet", "role": "scorer"}, status=201)
    own = {"role": None, "headers": {"Authorization": f"bearer {made['token']}"}}
    api.post("/players", {"name": "Ana"}, **own)
    assert made["token"] not in api.send("GET", "/tokens").text + api.send("GET", "/history").text
    assert api("DELETE", f"/tokens/{made['id']}")["revoked_at"]
    assert api.problem("POST", "/players", {"name": "Ben"}, **own)["status"] == 401


def test_only_an_admin_sees_the_servers_paths_and_nobody_sets_them(sqlite_api, cli, tmp_path):
    cli("club edit --backup-folder", tmp_path)
    for role in ("admin", "scorer", "reader", None):
        sqlite_api.token(role or "admin")
    assert sqlite_api.get("/club", role="admin")["backup_folder"] == str(tmp_path)
    for role in ("scorer", "reader", None):
        assert str(tmp_path) not in sqlite_api.send("GET", "/club", role=role).text
    refusal = sqlite_api.problem("PATCH", "/club", {"backup_folder": str(tmp_path)})
    assert refusal["code"] == "invalid_request"


def test_an_admins_backup_restores_and_counts_as_the_last_one(api, cli, tmp_path):
    api.post("/players", {"name": "Ana"})
    answer = api.send("GET", "/backup", role="admin")
    assert "no-store" in answer.headers["Cache-Control"]
    assert api.get("/club")["last_backup"]
    (tmp_path / "got.backup").write_bytes(answer.data)
    cli("restore", tmp_path / "got.backup", "--db", tmp_path / "new.db")
    assert "Ana" in cli("player list --db", tmp_path / "new.db").stdout


def test_an_admin_invites_by_a_link_that_opens_the_pages(api):
    made = api.post("/invitations", {"name": "Odile", "role": "reader"}, status=201)
    assert "This invitation is for Odile." in api.app.test_client().get(made["path"]).text


def test_a_players_history_is_the_same_by_command_and_by_route(sqlite_api, cli):
    cli("player add Ana Ben")
    cli("record Ben=62 Chloé=0 Dev=188")
    changes = cli.json("history --player ben")["items"]
    assert [c["action"] for c in changes] == ["player_added", "session_started", "round_recorded"]
    assert sqlite_api.get("/history?player=2", role="admin")["items"] == changes
