"""What a release stored opens whole in every later one. The kept files are never changed."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import mean, pstdev

import pytest
from sqlalchemy import func, select

from papayoo_league.storage import migrating
from papayoo_league.storage.database import Database
from papayoo_league.storage.models import all_tables
from tests.releases.keep import digest
from tests.support.commands import PROJECT, Cli

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
# Sentences may be reworded. Everything else in a document is a promise.
WORDING = {"title", "summary", "differences"}


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def expected(release):
    kept = json.loads((release / "expected.json").read_text("utf-8"))
    if release.name == "1.0.0":
        _count_its_split_game_once(kept["answers"])
    return kept


def _count_its_split_game_once(answers):
    """1.0.0 counted the game that Zoë left twice, and gave each of its rounds a standard score."""
    halves = [{"Ana": 100, "Ben": 100, "Dev": 50, "Zoë": 0}, {"Ana": 10, "Ben": 40, "Dev": 200}]
    league = answers["standings --league 2026"]["items"]
    for line in answers["standings"]["items"] + league:
        line["sessions"] -= line["name"] in halves[1]
    for line in league:
        theirs = [(half[line["name"]], half.values()) for half in halves if line["name"] in half]
        excess = sum((own - mean(table)) / pstdev(table) for own, table in theirs) / 2
        line["score"] = pytest.approx(line["score"] - excess, abs=1e-4)
    ana = answers["player show Ana"]
    games = [one for one in ana["rating_history"] if one["session_id"] != 8]
    [split] = [one for one in games if one["session_id"] == 7]
    split |= {"rounds": 2, "points": 110, "against_par": -17.92, "place": None}
    split["rating"] |= {"after": 1532.3, "change": 9.6, "expected": 75.5, "taken": 55}
    ana |= {"sessions": 9, "rating_history": games, "form": games[-5:]}


def as_known_then(now, then):
    """`now` without the keys that later releases added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_known_then(now[key], then[key]) for key in then.keys() - WORDING}
    if isinstance(now, list) and isinstance(then, list):
        return [as_known_then(*pair) for pair in zip(now, then, strict=True)]
    return now


def rows_kept(release):
    uri = f"{(release / 'club.db').as_uri()}?immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as kept:
        tables = {
            name for (name,) in kept.execute("SELECT name FROM sqlite_master WHERE type='table'")
        }
        tables -= {"alembic_version", "sqlite_sequence"}
        return {name: kept.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in tables}


def check_whole(release, where, *, restored):
    cli, kept = Cli(where), rows_kept(release)
    kept["history"] += restored
    with closing(Database(where)) as database, database.reading() as tx:
        tables = {table.name: table for table in all_tables()}
        assert {n: tx.scalar(select(func.count()).select_from(tables[n])) for n in kept} == kept
    for question, then in expected(release)["answers"].items():
        now = cli.json(question)
        if restored and question == "history":
            assert now["items"].pop()["action"] == "club_restored"
        assert as_known_then(now, then) == as_known_then(then, then), question
    cli("verify")
    assert cli.json("record Ana=62 Ben=0 Dev=188 --new --yes")["rounds_played"] == 1


def test_its_database_opens_whole(release, tmp_path):
    check_whole(release, shutil.copy(release / "club.db", tmp_path), restored=False)


def test_its_backup_restores_whole(release, nowhere):
    Cli(nowhere)("restore", release / "club.backup")
    check_whole(release, nowhere, restored=True)


def test_its_migrations_were_not_edited(release):
    released = expected(release)["migrations"]
    assert {name: digest(PROJECT / "migrations/versions" / name) for name in released} == released


def test_every_table_has_something_in_it_to_lose(release):
    assert min(rows_kept(release).values()) > 0


def test_the_current_schema_is_kept():
    kept = {name[:4] for release in RELEASES for name in expected(release)["migrations"]}
    assert kept == set(migrating.VERSIONS), "python -m tests.releases.keep"
