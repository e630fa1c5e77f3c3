import os
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import jsonschema_rs
import pytest
import schemathesis
import yaml

from papayoo_league.api import routes, spec
from papayoo_league.club.competitions import draws, entrants, tournaments
from papayoo_league.club.play import changes, hands
from papayoo_league.storage.database import system_clock
from papayoo_league.transfers import backups, verifying
from tests.support.clubs import entry
from tests.support.commands import PROJECT, Cli
from tests.support.servers import serving


def seed(api):
    session = api.seat(planned_rounds=20)
    api.post("/players", {"name": "Marie"})
    api.post(f"{session}/rounds", {"scores": [62, 0, 148, 40]})
    api.post(f"{session}/penalties", {"player_id": 1, "points": 5, "reason": "late"})
    api.post("/leagues", {"name": "Spring"})


def seed_a_night(api, club):
    """With these, the generated ids and dates find a tournament, a seating and a kept hand."""
    club.database.clock.now = system_clock()
    names = ["Ana", "Ben", "Chloé", "Dev"]
    for name in ("Open", "Cup"):
        made = club.write(tournaments.create, name, tournaments.TournamentSettings(seed=1))
        club.write(entrants.add, made.id, names, yes=True)
    # With a result, the first cannot be deleted before the other operations have had their turn.
    club.write(draws.draw, 1, yes=True)
    club.record("62 0 148 40", session_id=2, yes=True)
    api.post("/seatings", {"players": [1, 2, 3, 4], "confirm": True})
    late = {"uid": "a", "phone": "a", "session_id": 1, "players": [1, 2, 3, 4], "number": 1}
    hand = hands.Hand(**late, entry=entry("0 62 148 40"))
    club.write(lambda tx: hands.receive(tx, changes.get(tx, 1), hand))


def test_the_spec_on_file_is_current_and_is_the_one_served(sqlite_api):
    on_file = (PROJECT / "openapi.yaml").read_text(encoding="utf-8")
    is_current = on_file == sqlite_api.send("GET", "/openapi.yaml", role=None).text
    assert is_current, "Run: python -m papayoo_league.api"


def test_the_spec_is_valid_and_so_are_its_schemas_examples():
    document = yaml.load(spec.as_yaml(), yaml.CSafeLoader)
    schemathesis.openapi.from_dict(document).validate()
    shown = [
        schema for schema in document["components"]["schemas"].values() if "examples" in schema
    ]
    assert shown
    for schema in shown:
        whole = schema | {"components": document["components"]}
        jsonschema_rs.validate(whole, schema["examples"][0])


def test_each_example_of_a_request_is_accepted(sqlite_api):
    seed(sqlite_api)
    sqlite_api.post("/sessions", {"players": [1, 2, 3, 4]})
    sqlite_api.post("/sessions", {"players": [1, 2, 3, 4]})
    sqlite_api.post("/sessions/3/totals", {"scores": [123, 163, 467, 247]})
    sqlite_api("PATCH", "/players/1", {"name": "Anna", "remove_aliases": ["Ana"]})
    subjects = {"record_totals": "2", "correct_totals": "3"}
    for operation in routes.operations():
        assert operation.view.__doc__, f"{operation.name} has no summary"
        assert operation.examples or not operation.body, f"{operation.name} has no example"
        path = re.sub("<.*?>", subjects.get(operation.name, "1"), operation.path)
        for title, body in operation.examples.items():
            url = f"{path}?dry_run=true&confirm=true"
            answer = sqlite_api.send(operation.method, url, dict(body))
            if operation.path.startswith(("/players", "/sessions", "/leagues")):
                assert answer.status_code == 200, (title, answer.text)
            else:
                assert answer.json.get("code") != "invalid_request", (title, answer.text)


@pytest.mark.parametrize("engine", os.environ.get("PAPAYOO_FUZZ_ENGINE", "sqlite").split())
def test_schemathesis_finds_nothing(api, club, location, tmp_path):
    """PAPAYOO_FUZZ holds options for a longer run, as in `make fuzz`."""
    # The run must not lock itself out: the token that it may revoke is not its own.
    api.token("reader")
    seed(api)
    seed_a_night(api, club)
    backups.write(club.database, tmp_path / "club.backup")
    other = Cli(tmp_path / "other.db")
    other("restore", tmp_path / "club.backup")
    other("--yes record --new Ana=62 Ben=0 Zoë=188")
    other("backup", tmp_path / "other.backup")
    (tmp_path / "schemathesis.toml").write_text(
        '[[operations]]\ninclude-operation-id = "revoke_token"\nparameters = { token_id = 1 }\n'
    )
    short = "--phases examples,fuzzing --max-examples 3"
    with serving(location) as server:
        # The first answer is slow, and schemathesis waits only 10 seconds for it.
        urllib.request.urlopen(f"{server.api}/openapi.yaml").close()
        run = subprocess.run(
            [
                Path(sys.executable).with_name("schemathesis"),
                *("run", f"{server.api}/openapi.yaml", "--no-color"),
                *("--seed", "250", "--request-timeout", "60"),
                *("--header", f"Authorization: Bearer {api.token('admin')}"),
                *("--checks", "all", "--exclude-checks", "positive_data_acceptance"),
                *("--generation-database", "none", "--suppress-health-check", "all"),
                *os.environ.get("PAPAYOO_FUZZ", short).split(),
            ],
            cwd=tmp_path,
            env=os.environ | {"SCHEMATHESIS_HOOKS": str(PROJECT / "tests/api/fuzzing_hooks.py")},
            capture_output=True,
            text=True,
        )
        print(run.stdout, run.stderr, server.log())
    assert run.returncode == 0
    club.read(verifying.verify)
    assert api.get("/history", role="admin")["items"][-1]["actor"] == "admin"
