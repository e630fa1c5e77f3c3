"""The laptop's controls on the desk, with its networks and its server stood in for."""

from pathlib import Path

import ifaddr
import pytest
from werkzeug.datastructures import MultiDict

from papayoo_league.app import create_app
from papayoo_league.presentation.printing import addresses
from papayoo_league.storage.database import Database
from papayoo_league.web import first_run, laptop
from tests.support.pages import Website

POSTS = ("phones", "address", "shortcut", "quit", "folder")


class Controls:
    def __init__(self):
        self.asked = []
        self.let_phones_in = self.asked.append

    def stop(self):
        self.asked.append("stop")


@pytest.fixture
def plug(monkeypatch):
    def have(**adapters):
        found = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in adapters.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    monkeypatch.setattr(laptop, "SECONDS_BETWEEN_LOOKS", -1)
    have(lo="127.0.0.1", wlan0="192.168.1.20")
    return have


@pytest.fixture
def here(cli, plug, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_DESKTOP_DIR"):
        monkeypatch.delenv(name, raising=False)
    database = Database(cli.db)
    site = Website(database, create_app(database, language="en"))
    site.laptop = laptop.Laptop(site.app, 8250, phones_in=False, has_desk=True)
    site.laptop.controls = Controls()
    site.admin = site.visitor("admin")
    site.press = lambda button: site.admin.press(site.admin.get("/organiser"), button)
    yield site
    database.close()


@pytest.mark.parametrize(
    ("likelier", "other"),
    [
        (("en0", "172.20.10.2"), ("bridge100", "192.168.64.1")),
        (("eth0", "172.20.10.2"), ("unheard of", "192.168.56.1")),
        (("Intel(R) Wi-Fi 6 AX201", "10.0.0.8"), ("TAP-Windows Adapter V9", "192.168.9.6")),
        (("Intel(R) Wi-Fi 6 AX201", "10.0.0.8"), ("Realtek PCIe GbE", "192.168.1.5")),
        (("Realtek PCIe GbE", "10.0.0.8"), ("Hyper-V Virtual Ethernet Adapter", "192.168.137.1")),
        (("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"), ("WLAN", "192.168.1.5")),
        (("wlp2s0", "10.42.0.1"), ("enp3s0", "192.168.1.5")),
        (("bridge100", "192.168.2.1"), ("en5", "192.168.1.5")),
        (("en0", "145.3.2.9"), ("utun3", "10.8.0.2")),
    ],
)
def test_the_network_that_phones_are_likelier_to_be_on_comes_first(plug, likelier, other):
    plug(**dict([other, ("lo", "127.0.0.1"), ("unplugged", "169.254.3.4"), likelier]))
    assert addresses.on_local_network() == [likelier[1], other[1]]


def test_the_organiser_chooses_the_address_and_the_projector_follows(here, plug):
    plug(wlan0="192.168.1.20", tap0="10.8.0.2")
    assert "Follow on your phone" not in here.admin.get("/projector").text
    here.press("Let phones in")
    before = here.admin.get("/projector").html
    assert "Follow on your phone" in before

    desk = here.press("Use 10.8.0.2")
    assert "http://10.8.0.2:8250" in desk.text
    assert "has changed" not in desk.text
    assert here.admin.get("/projector").html != before

    plug(tap0="10.8.0.2")
    assert "no longer has that address" in here.admin.press(desk, "Use 192.168.1.20").text


def test_the_address_stays_while_it_can_and_a_change_is_told(here, plug):
    def desk(**adapters):
        plug(**adapters)
        return here.admin.get("/organiser").text

    plug(eth0="10.0.0.5")
    here.press("Let phones in")
    assert "http://10.0.0.5:8250" in desk(eth0="10.0.0.5", wlan0="192.168.1.20")
    assert "on no network" in desk()
    assert "from 10.0.0.5 to 192.168.1.20" in desk(wlan0="192.168.1.20")
    assert "has changed" not in desk(eth0="10.0.0.5", wlan0="192.168.1.20")
    assert "from 10.0.0.5 to 10.0.0.6" in desk(eth0="10.0.0.6", wlan0="192.168.1.20")
    assert "has changed" not in here.press("Keep the new address").text


def test_a_wifi_that_comes_late_takes_over_from_a_virtual_machine(here, plug):
    plug(virbr0="192.168.122.1")
    here.press("Let phones in")
    plug(virbr0="192.168.122.1", wlan0="172.20.10.2")
    assert "http://172.20.10.2:8250" in here.admin.get("/organiser").text


def test_quitting_asks_while_a_table_plays_and_leaves_a_copy(here, cli):
    cli("seat Ana Ben Chloé")
    assert "Let phones in" in here.admin.get("/organiser/sessions/1").text
    asked = here.press("Quit")
    assert here.laptop.controls.asked == []
    assert "Papayoo has stopped" in here.admin.press(asked, "Quit all the same").text
    assert here.laptop.controls.asked == ["stop"]
    [copy] = Path(f"{cli.db}.backups").glob("*-quit-*")
    assert len(cli.json("player list --db", copy)["items"]) == 3
    assert "On quitting" in here.admin.get("/organiser/data").text


def test_an_earlier_starts_quit_sent_again_stops_nothing(here, cli):
    cli("seat Ana Ben Chloé")
    asked = here.press("Quit")
    app = create_app(here.database, language="en")
    restarted = laptop.Laptop(app, 8250, phones_in=False, has_desk=True)
    restarted.controls = Controls()
    here.admin.client.application = app

    desk = here.admin.press(asked, "Quit all the same")
    assert "started again, and is still running" in desk.text
    assert restarted.controls.asked == []
    here.admin.press(here.admin.press(desk, "Quit"), "Quit all the same")
    assert restarted.controls.asked == ["stop"]


def test_the_address_that_quit_leaves_in_the_browser_leads_to_the_desk(here):
    assert "Let phones in" in here.admin.get("/organiser/laptop/quit").text
    assert here.laptop.controls.asked == []


def test_the_shortcut_is_offered_while_phones_are_in(here):
    here.press("Let phones in")
    assert "Put Papayoo on the desktop" in here.admin.get("/organiser/settings").text


def refused_everything(site, visitor, status):
    csrf = visitor.get("/organiser/seat").forms[0].fields["csrf"]
    sent = MultiDict({"csrf": csrf, "let_in": "yes", "address": "192.168.1.20", "folder": "/"})
    revision = site.revision()
    answers = {visitor.post(f"/organiser/laptop/{path}", sent).status for path in POSTS}
    answers.add(visitor.post("/organiser/laptop/folder", {"csrf": csrf, "open": "/"}).status)
    assert answers == {status}
    assert site.revision() == revision
    for page in ("/organiser", "/organiser/data"):
        assert "organiser/laptop" not in visitor.get(page).html


def test_a_hosted_server_has_no_controls(web):
    refused_everything(web, web.visitor("admin"), 404)


@pytest.mark.parametrize(
    "elsewhere", [{"REMOTE_ADDR": "192.168.1.31"}, {"HTTP_X_FORWARDED_FOR": "192.0.2.1"}]
)
def test_an_admin_who_is_not_at_the_laptop_has_none(here, elsewhere):
    here.admin.client.environ_base |= elsewhere
    refused_everything(here, here.admin, 404)


def test_nor_has_a_scorer_or_a_forged_form(here):
    refused_everything(here, here.visitor("scorer"), 403)
    assert {here.admin.post(f"/organiser/laptop/{path}", {}).status for path in POSTS} == {403}
    assert here.laptop.controls.asked == []


def test_the_folder_for_copies_is_chosen_by_looking_around(here, cli, tmp_path):
    (folder := tmp_path / "OneDrive" / "Clé <du> club").mkdir(parents=True)
    (tmp_path / "OneDrive" / ".hidden").mkdir()
    assert "/organiser/laptop/folder" in here.admin.get("/organiser/data").links
    page = here.admin.press(here.admin.get("/organiser/laptop/folder"), "OneDrive")
    assert ".hidden" not in page.text
    page = here.admin.press(page, folder.name)
    assert str(folder) in here.admin.press(page, "Use this folder").text
    assert f"A copy of the club is in {folder}." in here.press("Quit").text

    for wrong in ("nowhere", str(tmp_path / "nowhere"), cli.db, "/a\0b", "/" + "x" * 5000, ""):
        assert "There is no folder" in here.admin.press(page, "Use this folder", folder=wrong).text
    assert "Cannot write /proc" in here.admin.press(page, "Use this folder", folder="/proc").text
    assert cli.json("club show")["backup_folder"] == str(folder)

    here.admin.press(page, "Use this folder", folder=f'"{tmp_path}"')
    assert cli.json("club show")["backup_folder"] == str(tmp_path)
    page = here.admin.get("/organiser/laptop/folder")
    here.admin.press(page, "Keep copies beside the club's file")
    assert cli.json("club show")["backup_folder"] is None


def test_settings_puts_papayoo_on_the_desktop(here, tmp_path):
    settings = here.admin.get("/organiser/settings")
    assert "double-click" in here.admin.press(settings, "Put Papayoo on the desktop").text
    [entry] = (tmp_path / "Desktop").iterdir()
    assert f'"--db" "{tmp_path / "club.db"}"' in entry.read_text()


@pytest.mark.parametrize("restarted", [False, True])
def test_the_page_of_a_lost_club_can_quit(here, cli, restarted):
    Path(cli.db).write_bytes(b"")
    if restarted:
        first_run.FirstRun(here.app, here.database, print)
    phone = here.visitor().get("/", environ_base={"REMOTE_ADDR": "192.168.1.31"})
    assert (phone.status, phone.forms) == (503, [])
    page = here.admin.get("/organiser")
    here.admin.press(page, "Quit", start="an earlier one")
    assert here.laptop.controls.asked == []
    assert "Papayoo has stopped" in here.admin.press(page, "Quit").text
    assert here.laptop.controls.asked == ["stop"]


def test_that_page_does_not_stop_a_club_that_is_back(here, cli):
    sound = Path(cli.db).read_bytes()
    Path(cli.db).write_bytes(b"")
    page = here.admin.get("/organiser")
    Path(cli.db).write_bytes(sound)
    assert "Seat the players" in here.admin.press(page, "Quit").text
    assert here.laptop.controls.asked == []
