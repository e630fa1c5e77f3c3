"""A club's first night on an installed program, over real connections."""

import csv
import json
import subprocess
from collections import defaultdict
from contextlib import nullcontext
from urllib.parse import urljoin

import pytest

from papayoo_league.rules.rating import NEWCOMER, rate
from tests.support.laptops import Browser
from tests.support.servers import NO_BROWSER, serving


def run_a_night(scripts, folder):
    """From the set-up to the standings, with the program in `scripts`, on a club in `folder`."""
    program, club = scripts / "papayoo-league", folder / "first night.db"

    def command(*words):
        line = [program, "--db", club, "--json", *words]
        return json.loads(subprocess.check_output(line, cwd=folder))

    owner, phone = Browser(nullcontext()), Browser(nullcontext())
    with serving(club, "--open", program=program, env=NO_BROWSER, cwd=folder) as server:
        [link] = server.set_up_links()
        desk = owner.press(owner.get(link), "Start afresh", name="Lyon", timezone="Europe/Paris")
        seating = owner.get("/organiser/seat")
        owner.press(seating, "Seat them", others="Ana\nBen\nChloé", rounds=1)
        table = phone.get(server.url + command("link", "--url", server.url)["path"])
        phone.score(table, "62 0 188")

        winner = command("session", "show", "1")["seats"][1]["name"]
        standings = phone.get("/tonight?lang=fr")
        assert "Classement" in standings.text
        assert f"1 {winner}" in standings.text
        lines = phone.get("/api/v1/standings").response.json()["items"]
        assert [line["points"] for line in lines] == [0, 62, 188]

        # Whatever these pages load or lead to was installed too.
        pages = (
            desk,
            seating,
            table,
            standings,
            *map(owner.get, ("/guide?lang=fr", "/api/v1/docs")),
        )
        links = {urljoin(page.response.url, link) for page in pages for link in page.links}
        for link in sorted(one for one in links if one.startswith(server.url)):
            assert owner.get(link).status == 200, link
        assert "Traceback" not in server.log()
    command("verify")


# Dev leaves, and comes back for the last round; Zoë joins. A paper table loses Hal, and Ivy joins.
# In a game to 500, D leaves after the first round.
CHANGING_NIGHT = """
record Ana=62 Ben=0 Chloé=148 Dev=40
session leave Dev
record 100 100 50
session join Zoë --after Ana
record 10 200 20 20
session join Dev
record 0 50 50 50 100
session start Eve Fred Gus Hal
session leave Hal --totals 100,150,200,50
session join Ivy --yes
record Eve=300 Fred=250 Gus=300 Hal=50 Ivy=100 --totals
record A=240 B=0 C=5 D=5 --until 500
session leave D
record 0 130 120
record 0 135 115
record 5 235 10
"""
# Each player's rounds, points, par, place and wins.
ITS_RESULTS = {
    "Ana": (4, 172, 62.5 + 250 / 3 + 62.5 + 50, "2", 0),
    "Ben": (4, 170, 62.5 + 250 / 3 + 62.5 + 50, "1", 1),
    "Chloé": (4, 268, 62.5 + 250 / 3 + 62.5 + 50, "3", 0),
    "Dev": (2, 140, 62.5 + 50, "", 0),
    "Zoë": (2, 250, 62.5 + 50, "", 0),
    "Eve": (4, 300, 250, "2", 0),
    "Fred": (4, 250, 250, "1", 1),
    "Gus": (4, 300, 250, "2", 0),
    "Hal": (2, 50, 125, "", 0),
    "Ivy": (2, 100, 125, "", 0),
    "A": (4, 245, 312.5, "1", 1),
    "B": (4, 500, 312.5, "3", 0),
    "C": (4, 250, 312.5, "2", 0),
    "D": (1, 5, 62.5, "", 0),
}
ITS_RUNS = [
    {"Ana": 62, "Ben": 0, "Chloé": 148, "Dev": 40},
    {"Ana": 100, "Ben": 100, "Chloé": 50},
    {"Ana": 10, "Zoë": 200, "Ben": 20, "Chloé": 20},
    {"Ana": 0, "Zoë": 50, "Ben": 50, "Chloé": 50, "Dev": 100},
    {"Eve": 100, "Fred": 150, "Gus": 200, "Hal": 50},
    {"Eve": 200, "Fred": 100, "Gus": 100, "Ivy": 100},
    {"A": 240, "B": 0, "C": 5, "D": 5},
    {"A": 5, "B": 500, "C": 245},
]


def run_a_changing_night(scripts, folder):
    """By command, to the standings, the ratings and the CSV."""

    def command(line):
        words = [scripts / "papayoo-league", "--db", folder / "changes.db", *line.split()]
        return subprocess.check_output(words, cwd=folder, stdin=subprocess.DEVNULL, text=True)

    for line in CHANGING_NIGHT.strip().splitlines():
        command(line)
    places = {
        x["player"]: x["place"] for x in csv.DictReader(command("export sessions").splitlines())
    }
    assert {
        x["name"]: (
            x["rounds"],
            x["points"],
            x["points"] - x["score"],
            places[x["name"]],
            x["wins"],
        )
        for x in json.loads(command("standings --json"))["items"]
    } == {name: pytest.approx(results, abs=1e-3) for name, results in ITS_RESULTS.items()}
    due = defaultdict(lambda: NEWCOMER)
    for run in ITS_RUNS:
        updates = rate([due[name] for name in run], list(run.values()), sum(run.values()) // 250)
        due |= {name: update.after for name, update in zip(run, updates, strict=True)}
    rows = csv.DictReader(command("export ratings").splitlines())
    assert {x["name"]: float(x["rating"]) for x in rows} == {
        n: round(r.value, 1) for n, r in due.items()
    }
