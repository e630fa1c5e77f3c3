"""`serve --lan` and `--open`, with the network and the browser stood in for."""

import gc
import queue
import webbrowser
from types import SimpleNamespace

import ifaddr
import pytest

from papayoo_league import server
from papayoo_league.presentation.printing.addresses import USUAL_PORT
from tests.support.pages import Visitor


@pytest.fixture
def served(monkeypatch):
    """Whatever the command asks for, it gets loopback, and stops once it has announced itself."""
    seen, listen = SimpleNamespace(), server.listen

    def on_loopback(host, port):
        seen.host, seen.asked_port = host, port
        return listen("127.0.0.1", 0)

    def run(app, listener, ready, _prefix, **_options):
        seen.app, seen.port = app, listener.getsockname()[1]
        with listener:
            ready()

    monkeypatch.setattr(server, "listen", on_loopback)
    monkeypatch.setattr(server, "run", run)
    yield seen
    gc.unfreeze()


def with_adapters(monkeypatch, **addresses):
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_lan_prints_the_wifis_address_with_a_qr_code(cli, served, monkeypatch):
    with_adapters(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", wlan0="192.168.1.20")
    told = cli("serve --lan --port 0").stderr
    assert served.host == "0.0.0.0"
    assert f"same network: http://192.168.1.20:{served.port}\n" in told
    assert "█▀▀▀▀▀█" in told or "█ ▄▄▄ █" in told
    assert "Follow on your phone" in Visitor(served.app).get("/projector").text


def test_the_usual_port_is_the_one_that_the_help_names(cli, served):
    cli("serve")
    assert served.asked_port == USUAL_PORT
    assert f"({USUAL_PORT})" in cli("serve --help").stdout


def test_serving_no_club_says_how_to_create_one(cli, served, tmp_path):
    new = tmp_path / "new.db"
    assert "club edit --name" in cli.run("serve --db", new).stderr
    cli("club edit --name Lyon --db", new)
    assert "Serving" in cli("serve --db", new).stderr


def test_lan_without_a_network_says_what_to_do(cli, served, monkeypatch):
    with_adapters(monkeypatch, lo="127.0.0.1")
    assert cli.problem("serve --lan --port 0")["code"] == "no_network"
    assert cli.run("serve --lan --host 127.0.0.1").exit_code == 2


def test_open_signs_the_browser_in_without_printing_the_link(cli, served, monkeypatch):
    opened = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", lambda url: opened.put(url) or True)
    result = cli("serve --open --port 0")
    url = opened.get(timeout=20)
    assert url.startswith(f"http://127.0.0.1:{served.port}/")
    assert url.partition("key=")[2] not in result.output
    assert "Seat the players" in Visitor(served.app).get(url).text


@pytest.mark.parametrize(
    ("options", "has_controls"),
    [
        ("", True),
        ("--lan", True),
        ("--host 127.0.0.1", False),
        ("--behind-proxy", False),
        ("--lan --behind-proxy", False),
        ("--prefix club", False),
    ],
)
def test_only_a_laptop_has_the_desks_controls(cli, served, monkeypatch, options, has_controls):
    with_adapters(monkeypatch, wlan0="192.168.1.20")
    opened = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", lambda url: opened.put(url) or True)
    cli(f"serve --open --port 0 {options}")
    desk = Visitor(served.app).get(opened.get(timeout=20).replace("/club/", "/"))
    assert "Seat the players" in desk.text
    assert ("Quit" in desk.text) == has_controls
