import json
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack

from sqlalchemy import select

from papayoo_league.storage.models import Base
from tests.support.servers import serving

KEY = {"Idempotency-Key": "7d0c"}


def everything_in(club):
    tables = Base.metadata.sorted_tables
    return repr(club.read(lambda tx: [tx.execute(select(table)).all() for table in tables]))


def test_a_repeated_key_gets_the_first_answer_and_creates_nothing(api, club):
    api.seat()
    first = api.send("POST", "/sessions", {"players": [1, 2, 3], "friendly": True}, headers=KEY)
    api.post("/sessions/2/rounds", {"scores": [50, 100, 100]})
    revision = club.revision()
    again = api.send("POST", "/sessions", {"friendly": True, "players": [1, 2, 3.0]}, headers=KEY)
    assert (again.status_code, again.json, again.location) == (201, first.json, first.location)
    assert again.headers["Idempotent-Replayed"] == "true"
    assert club.revision() == revision


def test_a_key_belongs_to_one_request_of_one_token_for_a_week(api, clock):
    api.post("/players", {"name": "Ana"}, headers=KEY)
    reused = api.problem("POST", "/players", {"name": "Ben"}, headers=KEY)
    assert (reused["status"], reused["code"]) == (422, "idempotency_key_reused")
    api.post("/players", {"name": "Ben"}, headers=KEY, role="scorer")
    clock.wait(days=7)
    assert api.post("/players", {"name": "Chloé"}, headers=KEY)["id"] == 3


def test_a_key_belongs_to_one_uploaded_file(api, club):
    def upload(points):
        data = f"date,round,Ana,Ben,Dev\n2025-03-07,1,{points}\n".encode()
        return {"data": data, "content_type": "text/csv", "headers": KEY}

    first = api.post("/imports", status=201, **upload("62,40,148"))
    revision = club.revision()
    again = api.send("POST", "/imports", **upload("62,40,148"))
    assert (again.status_code, again.json) == (201, first)
    assert again.headers["Idempotent-Replayed"] == "true"
    reused = api.problem("POST", "/imports", **upload("40,62,148"))
    assert (reused["status"], reused["code"]) == (422, "idempotency_key_reused")
    assert club.revision() == revision


def test_a_refusal_or_a_dry_run_does_not_use_a_key_up(api):
    api.post("/players", {"name": "Chloé"})
    assert api.problem("POST", "/players", {"name": "Chole"}, headers=KEY)["status"] == 409
    body = {"name": "Chole", "confirm": True}
    api.post("/players?dry_run=true", body, headers=KEY, status=200)
    api.post("/players", body, headers=KEY, status=201)
    assert len(api.get("/players", role="reader")["items"]) == 2


def test_a_new_tokens_secret_is_not_kept_for_a_repeat(api, club):
    body = {"name": "Tablet", "role": "scorer"}
    secret = api.post("/tokens", body, headers=KEY)["token"]
    assert api.problem("POST", "/tokens", body, headers=KEY)["code"] == "already_done"
    assert secret not in everything_in(club)


def test_anonymising_reaches_token_names_and_kept_answers(api, club):
    phone = api.post("/tokens", {"name": "Zénobie's phone", "role": "scorer"})["token"]
    own = {"role": None, "headers": KEY | {"Authorization": f"Bearer {phone}"}}
    api.post("/players", {"name": "Zénobie"}, **own)
    others = [api.post("/players", {"name": name})["id"] for name in ("Ben", "Dev")]
    api.post("/sessions", table := {"players": [1, *others]}, headers=KEY)
    assert "Zénobie" in everything_in(club)
    api.post("/players/1/anonymise", {"confirm": True})
    assert "nobie" not in everything_in(club)
    assert api.problem("POST", "/players", {"name": "Zénobie"}, **own)["code"] == "invalid_token"
    assert api.problem("POST", "/sessions", table, headers=KEY)["code"] == "already_done"


WRITER = """
import http.client, json, sys
connection = http.client.HTTPConnection("127.0.0.1", int(sys.argv[1]), timeout=90)
print(flush=True)
for path, body, headers in json.loads(sys.stdin.readline()):
    connection.request("POST", path, json.dumps(body), headers)
    response = connection.getresponse()
    response.read()
    print(response.status)
"""


def test_sixteen_processes_writing_through_two_servers_store_each_round_once(api, location):
    raced, shared = api.seat(), api.seat("Eve", "Farid", "Gus", planned_rounds=100)
    headers = {"Authorization": f"Bearer {api.token('scorer')}", "Content-Type": "application/json"}

    def requests_of(writer):
        own = [[writer, turn + 20, 230 - writer - turn] for turn in range(3)]
        return [
            (f"/api/v1{raced}/rounds", {"number": 1, "scores": [writer, 50, 100, "rest"]}, headers),
            ("/api/v1/sessions", {"players": [1, 2, 3]}, headers | KEY),
            *((f"/api/v1{shared}/rounds", {"scores": scores}, headers) for scores in own),
        ]

    with ExitStack() as stack:
        ports = [stack.enter_context(serving(location)).url.rpartition(":")[2] for _ in range(2)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        commands = [[sys.executable, "-S", "-c", WRITER, port] for port in ports * 8]
        writers = [stack.enter_context(subprocess.Popen(one, **pipes)) for one in commands]
        for writer in writers:
            writer.stdout.readline()
        for number, writer in enumerate(writers):
            print(json.dumps(requests_of(number)), file=writer.stdin, flush=True)
        statuses = [[int(line) for line in writer.stdout] for writer in writers]

    race = [own[0] for own in statuses]
    assert Counter(race) == {201: 1, 409: 15}
    assert [played["points"][0] for played in api.get(raced)["rounds"]] == [race.index(201)]
    assert all(own[1:] == [201] * 4 for own in statuses)
    assert len(api.get("/sessions", role="reader")["items"]) == 3
    sent = [body["scores"] for number in range(16) for _, body, _ in requests_of(number)[2:]]
    assert sorted(played["points"] for played in api.get(shared)["rounds"]) == sorted(sent)
