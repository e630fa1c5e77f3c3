import http.client
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import requests

from papayoo_league.storage.database import Database
from tests.support.servers import serving


def test_serve_follows_commands_beside_it_and_stops_cleanly(cli):
    headers = {"Authorization": f"Bearer {cli.json('token create T --role scorer')['token']}"}
    with serving(cli.db) as server, ThreadPoolExecutor() as pool:
        assert server.url.startswith("http://127.0.0.1:")
        etag = requests.get(f"{server.api}/standings").headers["ETag"]
        cli("record Ana=62 Ben=0 Chloé=148 Dev=40")
        fresh = requests.get(f"{server.api}/standings", headers={"If-None-Match": etag})
        assert fresh.json() == cli.json("standings")

        # A request that is waiting for the lock when the order to stop comes is still answered.
        database = Database(cli.db)
        with database.writing():
            url = f"{server.api}/players"
            waiting = pool.submit(requests.post, url, json={"name": "Zoë"}, headers=headers)
            time.sleep(1)
            server.process.send_signal(signal.SIGTERM)
            time.sleep(0.2)
        database.close()
        assert waiting.result().status_code == 201
        assert server.process.wait(20) == 0
        assert server.log().endswith("Stopped.\n")
        assert "Traceback" not in server.log()


def test_serve_works_below_a_prefix_and_refuses_huge_bodies_with_a_problem(cli):
    with serving(cli.db, "--prefix", "papayoo/", "--behind-proxy") as server:
        assert server.url.endswith("/papayoo")
        assert "- url: /papayoo/api/v1\n" in requests.get(f"{server.api}/openapi.yaml").text
        cli("record Ana=62 Ben=0 Dev=188")
        page = requests.get(f"{server.api}/players?limit=1", headers={"X-Forwarded-Proto": "https"})
        assert page.json()["next"].startswith(server.api.replace("http:", "https:"))

        connection = http.client.HTTPConnection(server.url.split("/")[2], timeout=20)
        connection.request("POST", "/papayoo/api/v1/players", headers={"Content-Length": 2**40})
        response = connection.getresponse()
        assert (response.status, response.headers["Content-Type"]) == (
            413,
            "application/problem+json",
        )
        assert b'"body_too_large"' in response.read()


def test_an_address_that_is_too_long_is_refused_by_name(cli):
    cli("player add Ana")
    with serving(cli.db) as server:
        answer = requests.get(f"{server.api}/standings?_={'x' * 300_000}")
    assert (answer.status_code, "too long" in answer.json()["detail"]) == (400, True)


def test_serve_creates_no_club(cli, tmp_path):
    assert cli.problem("serve --port 0 --db", tmp_path / "typo.db")["code"] == "no_database"
    assert not (tmp_path / "typo.db").exists()


def test_a_port_in_use_is_explained(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refusal = cli.problem("serve --port", taken.getsockname()[1])
    assert refusal["code"] == "cannot_listen"
    assert "in use" in refusal["detail"]
