"""The launcher and `serve --lan` as processes, on a laptop and a phone that are namespaces."""

import http.server
import os
import shlex
import shutil
import socket
import subprocess
import threading
from pathlib import Path

import pytest
import requests

from papayoo_league import server
from papayoo_league.presentation.printing.addresses import qr_image
from tests.support.clubs import refused
from tests.support.commands import PROGRAM
from tests.support.laptops import LAUNCHER, Browser, Desktop, until
from tests.support.namespaces import devices
from tests.support.servers import serving

WIFI = "http://172.20.10.2:8250"


@pytest.fixture
def device():
    with devices() as make:
        yield make


@pytest.fixture
def desktop(device, tmp_path):
    made = Desktop(device(), tmp_path / "Zoë & Łukasz")
    yield made
    made.close()
    for log in made.home.rglob("papayoo.log"):
        assert "Traceback" not in log.read_text()


@pytest.fixture
def club_file(desktop, cli):
    """The default club, at which a table is playing."""
    cli("seat Ana Ben Chloé")
    folder = desktop.home / ".local/share/papayoo-league"
    folder.mkdir(parents=True)
    cli.db = str(shutil.copy(cli.db, folder))
    return Path(cli.db)


@pytest.fixture
def phone(desktop, device):
    """On an iPhone's hotspot with the laptop, which runs a virtual machine too."""
    made = device()
    desktop.device.connect("virbr0", "192.168.122.1", device(), "192.168.122.9")
    desktop.device.connect("wlan0", "172.20.10.2", made, "172.20.10.3")
    return Browser(made)


def test_it_goes_from_nothing_to_the_desk_and_quits(desktop):
    first = desktop.start()
    browser, page = desktop.opened()
    assert desktop.device.listening() == ["127.0.0.1:8250"]
    assert "Start Papayoo again" in Browser(desktop.device).get("http://127.0.0.1:8250").text
    desk = browser.press(page, "Start afresh", name="Lyon")

    assert desktop.start().wait(60) == 0
    assert "Seat the players" in desktop.opened()[1].text
    assert "on no network" in browser.press(desk, "Let phones in").text
    assert "A copy of the club is in" in browser.press(desk, "Quit").text
    assert first.wait(20) == 0
    assert desktop.device.listening() == []


def test_another_programs_port_is_left_to_it_and_impatience_starts_one_server(desktop, club_file):
    with desktop.device:
        other = http.server.HTTPServer(("127.0.0.1", 8250), http.server.BaseHTTPRequestHandler)
    threading.Thread(target=other.serve_forever, daemon=True).start()
    clicks = [desktop.start(), desktop.start()]
    links = [desktop.next_link(), desktop.next_link()]
    assert {link.partition("/welcome")[0] for link in links} == {"http://127.0.0.1:8251"}
    until(lambda: {click.poll() for click in clicks} == {None, 0})

    # With the usual port free again, the running one is still the one to open.
    other.shutdown()
    other.server_close()
    assert desktop.start().wait(60) == 0
    assert desktop.next_link().startswith("http://127.0.0.1:8251/")

    desktop.close()  # As a power cut would. Tonight's QR codes hold the port.
    desktop.start()
    assert desktop.next_link().startswith("http://127.0.0.1:8251/")
    assert desktop.device.listening() == ["127.0.0.1:8251"]

    desktop.close()
    [note] = desktop.home.rglob("*.url")
    os.utime(note, (0, note.stat().st_mtime - 7 * 24 * 3600))
    desktop.start()
    assert desktop.next_link().startswith("http://127.0.0.1:8250/")


@pytest.mark.parametrize("hosts", [("0.0.0.0", "127.0.0.1"), ("127.0.0.1", "0.0.0.0")])
def test_a_port_is_not_shared_where_the_system_would_allow_it(device, monkeypatch, hosts):
    with device(), socket.create_server((hosts[0], 8250)), monkeypatch.context() as windows:
        windows.setattr("sys.platform", "win32")
        windows.setattr(socket, "create_server", lambda *_address, **_options: "shared")
        assert server.listen(hosts[1], 8251) == "shared"
        with refused("cannot_listen") as caught:
            server.listen(hosts[1], 8250)
    assert server.is_taken(caught.value)


def test_a_failure_to_start_is_shown(desktop, tmp_path):
    scores = tmp_path / "<scores>.csv"
    scores.write_text("date,round\n" * 100)
    assert desktop.start(LAUNCHER, "--db", scores, "--lang", "fr").wait(60) == 1
    page = Path(desktop.next_link().removeprefix("file://"))
    shown = page.read_text("utf-8")
    shutil.rmtree(page.parent)
    assert "Papayoo n’a pas pu démarrer." in shown
    assert "&lt;scores&gt;.csv n’est pas une base" in shown


def test_the_desktops_shortcut_starts_it(desktop, cli):
    club = shutil.copy(cli.db, desktop.home / "l'été.db")
    subprocess.run([PROGRAM, "shortcut", "--db", club], env=desktop.env, check=True)
    entry = (desktop.home / "Desktop/Papayoo (l'été).desktop").read_text("utf-8")
    desktop.start(*shlex.split(entry.partition("Exec=")[2].splitlines()[0]))
    browser, _desk = desktop.opened()
    assert str(club) in browser.get("/organiser/settings").text


def test_a_club_damaged_while_it_is_served_is_restored_by_starting_again(desktop, club_file, cli):
    desktop.start()
    browser, _desk = desktop.opened()
    cli("backup", club_file.with_name("club.db.backups") / "club-before-night-2099-01-01.db")
    club_file.write_bytes(b"spoilt" * 1000)
    lost = browser.get("/organiser").text
    assert f"damaged or missing: {club_file}. Start Papayoo again" in lost
    assert "The club cannot be opened" in lost

    assert desktop.start().wait(60) == 0
    browser, page = desktop.opened()
    desk = browser.press(page, "Restore the latest")
    assert "The backup is restored: 3 players" in desk.text
    assert "Let phones in" in desk.text


def test_phones_get_in_only_while_they_are_let_in(desktop, club_file, phone, cli):
    desktop.start()
    browser, desk = desktop.opened()
    with pytest.raises(requests.ConnectionError):
        phone.get(WIFI)

    browser.press(desk, "Let phones in")
    desk = browser.press(desk, "Let phones in")
    assert desktop.device.listening() == ["0.0.0.0:8250"]
    assert qr_image(WIFI) in desk.links
    assert "No phone has connected yet" in desk.text
    table = WIFI + cli.json("link")["path"]
    assert qr_image(table) in browser.get("/organiser/sheets").links
    phone.score(phone.get(table), "62 0 188")
    assert cli.json("session show 1")["rounds_played"] == 1
    assert "A phone has connected" in browser.get("/organiser").text

    asked = browser.press(desk, "Keep phones out")
    assert "1 table is still playing" in asked.text
    desk = browser.press(asked, "Keep phones out")
    assert desktop.device.listening() == ["127.0.0.1:8250"]
    with pytest.raises(requests.ConnectionError):  # Even on the connection that it had.
        phone.get(table)
    browser.press(desk, "Let phones in")
    assert phone.get(table).status == 200


def test_a_port_that_cannot_be_opened_to_phones_leaves_the_desk_working(desktop, club_file, phone):
    desktop.start()
    browser, desk = desktop.opened()
    with desktop.device, socket.create_server(("172.20.10.2", 8250)):
        assert "Address already in use" in browser.press(desk, "Let phones in").text
    browser.client.close()
    assert WIFI in browser.press(browser.get("/organiser"), "Let phones in").text


def test_lan_serves_a_phone_and_follows_the_laptop_to_a_new_address(desktop, club_file, phone, cli):
    options = ("--lan", "--open", "--port", "8250")
    with desktop.device, serving(club_file, *options, env=desktop.env) as running:
        browser, _desk = desktop.opened()
        assert f"same network: {WIFI}\n" in running.log()
        path = cli.json("link")["path"]
        assert "Chloé" in phone.get(WIFI + path).text

        assert desktop.start().wait(60) == 0  # The launcher opens it, and starts no other.
        assert "Keep phones out" in desktop.opened()[1].text

        desktop.device.ip("address flush dev wlan0", "address add 172.20.10.7/24 dev wlan0")
        until(lambda: "from 172.20.10.2 to 172.20.10.7" in browser.get("/organiser").text)
        moved = f"http://172.20.10.7:8250{path}"
        assert qr_image(moved) in browser.get("/organiser/sheets").links
        phone.score(phone.get(moved), "10 40 200")
    assert cli.json("session show 1")["rounds_played"] == 1
