"""What a release stored opens whole in every later one. The kept files are never changed."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import mean, pstdev

import pytest
from sqlalchemy import func, select

from papayoo_league.club.competitions import curtain
from papayoo_league.storage import migrating
from papayoo_league.storage.database import Database
from papayoo_league.storage.models import Base
from tests.releases.keep import digest
from tests.support.commands import PROJECT, Cli

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
# Sentences may be reworded, and a restore is a change. Everything else in a document is a promise.
MAY_DIFFER = {"title", "summary", "differences", "changed_at"}


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def expected(release):
    kept = json.loads((release / "expected.json").read_text("utf-8"))
    if not release.name.startswith("1."):
        return kept
    # 1.0.0 gave each part a whole standard score, and 1.1.0 its share of one.
    _join_its_split_game(kept["answers"], share=1 if release.name == "1.0.0" else 1 / 2)
    if release.name == "1.0.0":
        _count_its_split_game_once(kept["answers"])
    else:
        _give_dev_his_waiting_penalty(kept["answers"])
    return kept


def _join_its_split_game(answers, share):
    """Zoë left a game to 500 after one round. Sessions 7 and 8 are now one, which is still open."""
    sheets = answers["session list"]["items"]
    [first], [second] = ([sheet for sheet in sheets if sheet["id"] == own] for own in (7, 8))
    sheets.remove(second)
    for sheet in sheets:
        del sheet["continues_id"]
    first |= {"status": "open", "rounds_played": 2, "weight": 0.5, "next_dealer": "Dev"}
    first["rounds"] += [second["rounds"][0] | {"number": 2, "points": [10, 40, 200, None]}]
    for seat, later, place in zip(first["seats"], second["seats"], (1, 2, 3), strict=False):
        seat |= {"total": seat["total"] + later["total"], "place": place}
        seat["rating"] = {"before": seat["rating"]["before"], "after": later["rating"]["after"]}
    first["seats"][3]["place"] = None
    for entry in answers["history"]["items"]:
        entry["session_id"] = 7 if entry["session_id"] == 8 else entry["session_id"]
    # Her fifth of a win is gone. She is compared with the three, who are compared over both rounds.
    rounds = [{"Ana": 100, "Ben": 100, "Dev": 50, "Zoë": 0}, {"Ana": 10, "Ben": 40, "Dev": 200}]
    whole = {name: rounds[0][name] + rounds[1][name] for name in rounds[1]}
    league = answers["standings --league 2026"]["items"]
    for line in league:
        name = line["name"]
        was = sum(_standard(name, table) * share for table in rounds)
        due = _standard(name, whole) if name in whole else _standard(name, rounds[0]) / 2
        line["score"] += due - was
    league.sort(key=lambda line: (line["rank"] is None, line["score"]))
    for rank, line in enumerate(league, 1):
        line |= {"rank": line["rank"] and rank, "score": pytest.approx(line["score"], abs=1e-4)}
        del line["movement"]
    for line in answers["standings"]["items"] + league:
        line["wins"] = int(line["wins"])
    # Head to head, a game counts once it is finished, and its first part no longer is.
    rivals = answers["player show Ana"]["head_to_head"]
    for rival in rivals:
        if ending := {"Ben": "level", "Dev": "behind", "Zoë": "behind"}.get(rival["name"]):
            rival |= {ending: rival[ending] - 1, "sessions": rival["sessions"] - 1}
    rivals.sort(key=lambda rival: (-rival["sessions"], rival["name"]))


def _standard(name, table):
    return (table[name] - mean(table.values())) / pstdev(table.values()) if name in table else 0


def _count_its_split_game_once(answers):
    """1.0.0 counted it twice."""
    for line in answers["standings"]["items"] + answers["standings --league 2026"]["items"]:
        line["sessions"] -= line["name"] in ("Ana", "Ben", "Dev")
    ana = answers["player show Ana"]
    games = [one for one in ana["rating_history"] if one["session_id"] != 8]
    [split] = [one for one in games if one["session_id"] == 7]
    split |= {"rounds": 2, "points": 110, "against_par": -17.92, "place": None}
    split["rating"] |= {"after": 1532.3, "change": 9.6, "expected": 75.5, "taken": 55}
    ana |= {"sessions": 9, "rating_history": games, "form": games[-5:]}


def _give_dev_his_waiting_penalty(answers):
    """He left session 14 before it began, with a penalty of 10."""
    [sheet] = [sheet for sheet in answers["session list"]["items"] if sheet["id"] == 14]
    sheet["seats"].append({"name": "Dev", "total": 10, "penalty": 10, "place": None})
    sheet["penalties"] = [{"name": "Dev", "points": 10, "reason": "late"}]
    for key in ("points", "cards"):
        sheet["rounds"][0][key].append(None)
    for question in ("standings", "standings --league 2026"):
        [dev] = [line for line in answers[question]["items"] if line["name"] == "Dev"]
        dev["points"] += 10
    [dev] = [line for line in answers["standings"]["items"] if line["name"] == "Dev"]
    dev["score"] = pytest.approx(dev["score"] + 10)


def as_known_then(now, then):
    """`now` without the keys that later releases added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_known_then(now[key], then[key]) for key in then.keys() - MAY_DIFFER}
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


def _join_its_rows(kept):
    """The second part of the split game is joined to the first, and the final totals are a line."""
    waiting = kept.pop("waiting_penalties", 0)
    assert kept.pop("curtains") == 1
    for table, more in {"sessions": -1, "rounds": 1, "penalties": waiting}.items():
        kept[table] += more
    for table in ("seats", "results"):
        kept[table] += waiting - 3


def check_whole(release, where, *, restored):
    cli, kept = Cli(where), rows_kept(release)
    kept["history"] += restored
    if release.name.startswith("1."):
        _join_its_rows(kept)
    with closing(Database(where)) as database, database.reading() as tx:
        tables = {table.name: table for table in Base.metadata.sorted_tables}
        assert {n: tx.scalar(select(func.count()).select_from(tables[n])) for n in kept} == kept
        assert curtain.read(tx.club.curtain).hidden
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


def test_the_current_schema_follows_every_released_one(release):
    released = sorted(name[:4] for name in expected(release)["migrations"])
    assert released == list(migrating.VERSIONS[: len(released)])
