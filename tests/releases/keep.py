"""Keep a small club as this release stores it: `python -m tests.releases.keep`.

Run it once for each release that changes the schema. It never replaces a kept one.
"""

import hashlib
import json
import os
import random
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from papayoo_league import __version__
from papayoo_league.club.access import sign_ins
from papayoo_league.storage.database import Database
from tests.support.api import Api
from tests.support.commands import PROJECT, Cli
from tests.support.pages import Visitor
from tests.support.play import play_round

CHANGES = """
club edit --name "Club témoin" --timezone Europe/Paris
record Ana=62 Ben=0 Chloé=148 Dev=40 --date 2026-03-07
record 30 100 rest 45
record Ana=P20,3S,7H,9C Ben=0 Chloé=rest Dev=0 --papayoo hearts
record --annul
correct --session 5 --round 1 Ana=42 Ben=20 --reason "wrong pile"
session penalty 5 Dev 15 --reason late
record Ana=123 李明=163 Chole=rest Sam=247 --totals --rounds 4 --date 2026-03-08
player merge Chole Chloé
player edit Sam --guest --alias Samuel
record Ana=100 Ben=100 Dev=50 Zoë=0 --until 500 --date 2026-03-09
session leave Zoë
record 10 40 200
record Ana=250 Ben=0 Dev=0 --friendly --rounds 1 --date 2026-03-10
record Ana=0 Ben=250 Dev=0 --rounds 1 --date 2026-03-11
session void 9
player anonymise Jean-Luc
league create Cup --from 2026-03-01 --weekday sat --division A --division B --promotions 1
league group Cup A Ana Ben
league create 2025 --to 2025-12-31 --scoring places --best 3 --min-sessions 2 --tie-break wins
league close 2025
league create 2026 --from 2026-01-01 --scoring standard --tournaments
tournament create Open Ana Ben Chloé Dev Sam Zoë --rounds 1 --seed 1 --date 2026-04-04
tournament check-in Open Ana Ben Chloé Dev Sam Zoë
tournament pin Open Ana
tournament apart Open Ben Dev
tournament draw Open
record --table 1 100 60 90
record --table 2 20 180 50
tournament withdraw Open Zoë
tournament final Open --top 3
record --table 1 100 150 0
seat Ana Ben Chloé Dev --date 2026-04-11
session penalty --table 1 Dev 10 --reason late
session leave --table 1 Dev
link --table 1 --url https://scores.example.org
curtain --hide
tournament group Open Juniors Ana Zoë
timer start 45
"""
QUESTIONS = (
    *("session list", "player list", "league list", "tournament list", "token list", "ratings"),
    *("standings", "standings --league 2025", "standings --league 2026"),
    *(
        "standings --league Cup",
        "standings --tournament Open",
        "player show Ana --league Cup",
        "history",
        "conflict list",
    ),
)


def fill(cli):
    cli("import", PROJECT / "tests/spreadsheets/samples/long.csv")
    for line in CHANGES.strip().splitlines():
        cli(f"--yes {line}")
    deal = play_round(random.Random(1), 3)
    log = "\n".join(map(" ".join, deal.tricks))
    cli(f"--yes record --table 1 --papayoo {deal.die} --tricks -", stdin=log)
    with closing(Database(cli.db)) as database:
        api = Api(database)
        api.post("/players", {"name": "Yasmine"}, headers={"Idempotency-Key": "1"})
        link = cli.json("link --table 1 --url https://scores.example.org")["path"]
        phone = Visitor(api.app)
        form = phone.get(link)
        phone.score(form, "62 0 188")
        phone.score(form, "0 62 188")
        with database.writing(role="admin") as tx:
            sign_ins.start(tx, api.token("admin"))
    cli("token revoke admin")
    other = Cli(shutil.copy(cli.db, Path(cli.db).with_name("other.db")))
    other("correct --session 5 --round 2 Ana=40 Ben=90")
    other("--yes record Ana=5 Ben=205 Quentin=40 --date 2026-03-12 --rounds 1")
    cli("correct --session 5 --round 2 Ana=20 Ben=110")
    cli("sync", other.db)


def digest(path):
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def main():
    os.environ |= {"LOGNAME": "secretary", "PAPAYOO_LANG": "en"}
    folder = Path(__file__).with_name(__version__)
    with tempfile.TemporaryDirectory() as scratch:
        cli = Cli(Path(scratch) / "club.db")
        fill(cli)
        folder.mkdir()
        cli("backup", folder / "club.backup")
        answers = {question: cli.json(question) for question in QUESTIONS}
        shutil.copy(cli.db, folder)
    migrations = {
        path.name: digest(path) for path in (PROJECT / "migrations/versions").glob("*.py")
    }
    kept = {"migrations": dict(sorted(migrations.items())), "answers": answers}
    (folder / "expected.json").write_text(json.dumps(kept, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()
