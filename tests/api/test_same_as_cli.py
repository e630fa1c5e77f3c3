"""One club is run by commands and its twin by requests. Every document must be the same."""

from functools import partial

from papayoo_cli import running
from papayoo_league.storage.database import Database
from tests.support.api import Api
from tests.support.commands import Cli

DAY = "2026-03-14"


def start(names, ids, **plan):
    options = " ".join(f"--{key.removeprefix('planned_')} {value}" for key, value in plan.items())
    body = {"players": ids, "date": DAY, **plan}
    return f"session start {names} --date {DAY} {options} --yes", "POST /sessions", body


STEPS = [
    *(
        (f"player add {name} --yes", "POST /players", {"name": name, "confirm": True})
        for name in ("Ana", "Ben", "Chloé", "Dev", "Chole")
    ),
    ("player add Sam --guest", "POST /players", {"name": "Sam", "guest": True}),
    start("Ana Ben Chloé Dev", [1, 2, 3, 4], planned_rounds="each"),
    ("record --session 1 62 0 148 40", "POST /sessions/1/rounds", {"scores": [62, 0, 148, 40]}),
    (
        "record --session 1 62 rest P20+papayoo 0",
        "POST /sessions/1/rounds",
        {"scores": [62, "rest", ["P20", "papayoo"], 0]},
    ),
    ("record --session 1 --annul", "POST /sessions/1/rounds", {"annulled": True}),
    ("undo --session 1", "DELETE /sessions/1/rounds/3", None),
    (
        "correct --session 1 --round 1 Ana=60 Ben=2",
        "PUT /sessions/1/rounds/1",
        {"players": [1, 2], "scores": [60, 2]},
    ),
    ("session swap 1 Ana Ben --round 2", "POST /sessions/1/swap", {"players": [1, 2], "round": 2}),
    (
        "session penalty 1 Ben 20 --reason revoke",
        "POST /sessions/1/penalties",
        {"player_id": 2, "points": 20, "reason": "revoke"},
    ),
    ("session penalty 1 --cancel 1", "DELETE /sessions/1/penalties/1?reason=harsh", None),
    ("session edit 1 --rounds 6", "PATCH /sessions/1", {"planned_rounds": 6}),
    ("session leave 1 Dev", "POST /sessions/1/leave", {"players": [4]}),
    ("session join 1 Sam --after Ana", "POST /sessions/1/join", {"players": [6], "after": 1}),
    ("record --session 1 0 50 100 100", "POST /sessions/1/rounds", {"scores": [0, 50, 100, 100]}),
    ("session replace 1 Chloé Chole", "POST /sessions/1/replace", {"wrong": 3, "right": 5}),
    ("session finish 1", "POST /sessions/1/finish", None),
    ("session void 1", "POST /sessions/1/void", {"reason": "twice"}),
    ("session reopen 1", "POST /sessions/1/reopen", {}),
    start("Ana Ben Dev", [1, 2, 4]),
    (
        "record --session 2 --totals 300 300 400",
        "POST /sessions/2/totals",
        {"scores": [300, 300, 400]},
    ),
    ("undo --session 2", "DELETE /sessions/2/totals", None),
    (
        "record --session 2 --totals 300 rest 500",
        "POST /sessions/2/totals",
        {"scores": [300, "rest", 500]},
    ),
    ("correct --session 2 310 190 500", "PUT /sessions/2/totals", {"scores": [310, 190, 500]}),
    ("correct --session 1 --round 2 --annul", "PUT /sessions/1/rounds/2", {"annulled": True}),
    ("player merge Chole Chloé", "POST /players/5/merge", {"into": 3}),
    ("player unmerge Chole", "POST /players/5/unmerge", None),
    ("player rename Dev Devi", "PATCH /players/4", {"name": "Devi"}),
    (
        "player edit Ben --inactive --alias Benji",
        "PATCH /players/2",
        {"active": False, "add_aliases": ["Benji"]},
    ),
    ("player anonymise Chole --yes", "POST /players/5/anonymise", {"confirm": True}),
    (
        "league create Cup --from 2026-03-01 --to 2026-03-31 --scoring places --best 1",
        "POST /leagues",
        {"name": "Cup", "from": "2026-03-01", "to": "2026-03-31", "scoring": "places", "best": 1},
    ),
    (
        "league edit Cup --best 0 --tie-break wins",
        "PATCH /leagues/1",
        {"best": None, "tie_breaks": ["wins"]},
    ),
    ("league close Cup --yes", "POST /leagues/1/close?confirm=true", None),
    ("league show Cup", "GET /leagues/1", None),
    ("league list", "GET /leagues", None),
    ("standings --league Cup", "GET /standings?league=1", None),
    ("league reopen Cup", "POST /leagues/1/reopen", None),
    ("league delete Cup", "DELETE /leagues/1", None),
    ("standings", "GET /standings", None),
    (f"standings --from {DAY} --to {DAY}", f"GET /standings?from={DAY}&to={DAY}", None),
    ("ratings", "GET /ratings", None),
    (
        "predict Ana Ben Sam --rounds 6",
        "GET /predictions?player=1&player=2&player=6&rounds=6",
        None,
    ),
    ("club records", "GET /records", None),
    ("player list --members", "GET /players?guest=false", None),
    ("player show Ana", "GET /players/1", None),
    ("session show 1", "GET /sessions/1", None),
    (f"session list --date {DAY} --player Devi", f"GET /sessions?date={DAY}&player=4", None),
]


def test_each_command_and_its_request_give_the_same_document(
    api, clock, empty_club_file, tmp_path, monkeypatch
):
    twin = tmp_path / "twin.db"
    twin.write_bytes(empty_club_file.read_bytes())
    cli = Cli(twin)
    # A table says when it changed, so the twins must live on one clock.
    monkeypatch.setattr(running, "Database", partial(Database, clock=clock))
    for command, request, body in STEPS:
        clock.wait(seconds=1)
        assert api(*request.split(), body) == cli.json(command), command
    assert api.send("GET", "/standings.csv").data == cli("export standings").stdout_bytes


def test_the_club_its_history_its_tokens_and_its_problems_are_the_same_too(cli):
    api = Api(Database(cli.db))
    api.seat()
    assert api("PATCH", "/club", {"name": "Lyon"}) == cli.json("club show")
    assert api.get("/history", role="admin") == cli.json("history")
    assert api.get("/tokens", role="admin") == cli.json("token list")
    miscount = api.problem("POST", "/sessions/1/rounds", {"scores": [62, 0, 148, 0]})
    assert miscount == cli.problem("record 62 0 148 0")
    api.database.close()
