"""The Windows zip under Wine, on a machine that has no Python. `make windows` runs this.

Wine, its screen and the phone are in network namespaces of their own.
"""

import json
import os
import shutil
import subprocess
import zipfile
from contextlib import closing

import pexpect
import pytest

from papayoo_league import __version__
from tests.releases.test_releases import expected
from tests.support.commands import PROJECT
from tests.support.laptops import Browser, Desktop, until
from tests.support.namespaces import devices

NAME = f"papayoo-league-{__version__}"
RELEASE = PROJECT / "tests/releases/1.0.0"
WIFI = "http://192.168.1.20:8250"


class Windows(Desktop):
    def __init__(self, device, home):
        super().__init__(device, home)
        del self.env["BROWSER"]  # Wine hands links to xdg-open.
        self.env |= {"WINEPREFIX": str(home / "wine"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}
        self.env |= {"WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=", "USER": "Zoé"}
        self.drive = home / "wine/drive_c"
        self.profile = self.drive / "users/Zoé"
        self.folder = self.drive / "Soirées à Łódź" / NAME
        self.club = self.profile / "Papayoo club/club.db"
        self.command = self.folder / "papayoo-league.exe"

    def run(self, *command, **options):
        options = {"input": b"", "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        with self.device:
            return subprocess.run(command, env=self.env, cwd=self.home, timeout=300, **options)

    def papayoo(self, *words):
        done = self.run("wine", self.command, *words)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    def double_click(self, *options):
        return self.start("wine", self.folder / "Papayoo.exe", *options)

    def shell(self, line):
        """Run a line in cmd.exe, where `papayoo-league` is on the path."""
        path = ("env", f"WINEPATH={self.folder}")
        return self.run(*path, "wine", "cmd", "/c", line)


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    with devices() as device:
        made = Windows(device(), tmp_path_factory.mktemp("windows"))
        made.phone = Browser(device())
        made.device.connect("wlan0", "192.168.1.20", made.phone.device, "192.168.1.31")
        with made.device:
            screen = subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE)
        try:
            made.env["DISPLAY"] = f":{int(screen.stdout.readline())}"
            made.drive.parent.mkdir()
            # Kept running, it is quick, and its services hold no pipe of a later command.
            made.start("wineserver", "--persistent").wait()
            assert made.start("wine", "wineboot", "--init").wait() == 0
            assert made.start("wine", "winecfg", "-v", "win10").wait() == 0
            with zipfile.ZipFile(PROJECT / "dist" / f"{NAME}-windows.zip") as archive:
                archive.extractall(made.folder.parent)
            yield made
        finally:
            made.run("wineserver", "--kill")
            screen.terminate()
            screen.communicate()


@pytest.fixture
def windows(machine):
    """With no club, and nothing running."""
    yield machine
    machine.close()
    for folder in (machine.club.parent, machine.profile / "AppData/Local/Packages"):
        shutil.rmtree(folder, ignore_errors=True)
    for log in machine.profile.rglob("papayoo.log"):
        assert "Traceback" not in log.read_text("utf-8")


def test_from_nothing_through_set_up_a_round_a_backup_and_quit(windows):
    first = windows.double_click()
    browser, page = windows.opened()
    assert r"C:\users\Zoé\Papayoo club\club.db" in page.text
    desk = browser.press(page, "Start afresh", name="Papayoo d’été", timezone="Europe/Paris")
    assert "0.0.0.0:8250" not in windows.device.listening()

    assert windows.double_click().wait(120) == 0
    assert "Papayoo d’été" in windows.opened()[1].text

    desk = browser.press(desk, "Let phones in")
    assert WIFI in desk.text
    names = ["Ana", "Łukasz", "Chloé"]
    browser.press(browser.get("/organiser/start"), "Start the session", name=names)
    table = WIFI + json.loads(windows.papayoo("link", "--json"))["path"]
    windows.phone.score(windows.phone.get(table), "62 0 188")

    data = browser.get("/organiser/data")
    backup = browser.press(data, "Download a backup").response.content
    (windows.drive / "clé.backup").write_bytes(backup)
    windows.papayoo("restore", r"C:\clé.backup", "--db", r"C:\restored.db")
    assert "Łukasz leads with 0" in windows.papayoo("session", "show", "--db", r"C:\restored.db")

    folders = browser.get("/organiser/laptop/folder")
    browser.press(folders, "Use this folder", folder=r"C:\Soirées à Łódź")
    farewell = browser.press(browser.press(desk, "Quit"), "Quit all the same")
    assert r"A copy of the club is in C:\Soirées à Łódź" in farewell.text
    assert first.wait(60) == 0
    assert windows.device.listening() == []


def test_it_opens_a_club_of_1_0_0_that_the_stores_python_kept(windows):
    store = "Packages/PythonSoftwareFoundation.Python.3.11_qbz5n2kfra8p0/LocalCache/Local"
    (folder := windows.profile / "AppData/Local" / store / "papayoo-league").mkdir(parents=True)
    shutil.copy(RELEASE / "club.db", folder)
    windows.double_click()
    browser, desk = windows.opened()
    assert "deletes if Python is uninstalled" in desk.text
    assert "follows from the rounds" in (
        browser.press(browser.get("/organiser/data"), "Verify the records").text
    )
    known = expected(RELEASE)["answers"]["session list"]
    found = json.loads(windows.papayoo("session", "list", "--json"))
    totals = [
        [seat["total"] for one in sessions["items"] for seat in one["seats"]]
        for sessions in (known, found)
    ]
    assert totals[0] == totals[1] != []
    for path in ("/", "/?lang=fr", "/organiser/settings", "/api/v1/docs", "/api/v1/openapi.yaml"):
        assert browser.get(path).status == 200


def test_spreadsheets_go_in_and_out(windows):
    windows.papayoo("import", f"Z:{RELEASE / 'rounds.csv'}", "--yes")
    windows.papayoo("export", "rounds", "-o", r"C:\été.xlsx")
    windows.papayoo("import", r"C:\été.xlsx", "--yes", "--db", r"C:\again.db")
    counts = [
        json.loads(windows.papayoo("club", "show", "--json", *db))
        for db in ((), ("--db", r"C:\again.db"))
    ]
    assert counts[0]["rounds"] == counts[1]["rounds"] > 0

    for sample in ("wide.xls", "wide.ods"):
        file = f"Z:{PROJECT / 'tests/spreadsheets/samples' / sample}"
        read = windows.papayoo("import", file, "--yes", "--json", "--db", rf"C:\{sample}.db")
        assert json.loads(read)["rounds"] == 16

    # cmd.exe holds the workbook open, as Excel would.
    refused = windows.shell(r"papayoo-league export rounds -o C:\été.xlsx < C:\été.xlsx")
    assert "is open in another program. Close it" in refused.stderr.decode()


def test_a_server_on_every_interface_keeps_its_port(windows):
    windows.papayoo("player", "add", "Ana", "--db", r"C:\other.db")
    other = (windows.command, "serve", "--lan", "--db", r"C:\other.db")
    windows.start("wine", *other)
    until(lambda: "0.0.0.0:8250" in windows.device.listening(), 120)
    windows.double_click()
    assert windows.next_link().startswith("http://127.0.0.1:8251/set-up")


def test_a_damaged_club_is_restored_while_it_is_served(windows):
    windows.papayoo("record", "Ana=62", "Ben=0", "Dev=188")
    windows.papayoo("backup", r"C:\club.backup")
    windows.double_click()
    browser, _desk = windows.opened()
    with windows.club.open("r+b") as file:
        file.write(b"spoilt" * 1000)
    assert browser.get("/organiser").status == 503
    windows.papayoo("restore", r"C:\club.backup", "--yes")
    assert "Ana" in browser.get("/api/v1/players").response.text
    [kept] = windows.club.parent.glob("club.db.damaged-*")
    assert kept.read_bytes().startswith(b"spoilt")


def test_a_failure_to_start_is_shown_in_a_box(windows):
    launcher = windows.double_click("--db", f"Z:{RELEASE / 'rounds.csv'}")
    search = ("xdotool", "search", "--onlyvisible", "--name", "^Papayoo$")
    box = until(lambda: windows.run(*search).stdout.strip(), 120)
    assert launcher.poll() is None
    windows.run("xdotool", "windowfocus", "--sync", box, "key", "Return")
    assert launcher.wait(60) == 1


def test_the_shortcut_on_the_desktop_starts_it(windows):
    # Wine reads a shortcut's path in its code page, which has no Ł.
    folder = shutil.copytree(windows.folder, windows.drive / "Soirées d’été", copy_function=os.link)
    windows.run("wine", folder / windows.command.name, "shortcut", "--lang", "fr", check=True)
    windows.start("wine", "start", r"C:\users\Zoé\Desktop\Papayoo.lnk")
    browser, page = windows.opened()
    assert "Papayoo est arrêté" in browser.press(page, "Quitter").text
    until(lambda: windows.device.listening() == [])


def test_pipes_and_nul(windows):
    reader, writer = os.pipe()
    os.close(reader)
    record = ("record", "Ana=62", "Łukasz=0", "Chloé=188")
    done = windows.run("wine", windows.command, *record, stdout=writer)
    os.close(writer)
    assert (done.returncode, b"Error" in done.stderr) == (0, False)

    windows.shell(r"papayoo-league session show > C:\sheet.txt")
    assert "Łukasz leads with 0" in (windows.drive / "sheet.txt").read_text("utf-8")
    # With nobody to answer, a question is a refusal that names the way past it.
    assert b"add --yes" in windows.shell("papayoo-league player add Chloee < NUL").stderr


def test_a_console_is_asked_the_question(windows):
    windows.papayoo("player", "add", "Chloé")
    with windows.device:
        words = [str(windows.command), "player", "add", "Chloee"]
        console = pexpect.spawn("wine", words, env=windows.env, timeout=120)
    with closing(console):
        console.expect_exact("[y/N]")


def test_a_night_is_played_at_the_prompt(windows):
    windows.papayoo("session", "start", "Ana", "Ben", "Dev", "--rounds", "1")
    with windows.device:
        console = pexpect.spawn(
            "wine", [str(windows.command), "night"], env=windows.env, timeout=120
        )
    with closing(console):
        console.expect_exact("papayoo>")
        console.send("1 62 0 188\r")
        console.expect("wins")
    lines = json.loads(windows.papayoo("standings", "--json"))["items"]
    assert [(line["name"], line["points"]) for line in lines] == [
        ("Ben", 0),
        ("Ana", 62),
        ("Dev", 188),
    ]
