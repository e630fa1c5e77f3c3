"""A program that was written against an earlier release keeps working."""

import inspect
import re
import shlex
import shutil
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest
import yaml

import papayoo_league
from papayoo_cli import reference
from papayoo_league.app import create_app
from papayoo_league.errors import Refusal
from papayoo_league.rules.cards import parse_die
from papayoo_league.rules.rounds import score_round
from papayoo_league.rules.tricks import score_tricks
from papayoo_league.storage.database import Database
from tests.releases.manuals import KEPT
from tests.support.commands import PROJECT, Cli

FIRST = Path(__file__).with_name("1.0.0")
SCRIPTS = {
    paragraph.splitlines()[0].removeprefix("# "): paragraph.splitlines()[1:]
    for paragraph in (FIRST / "every_option.txt").read_text("utf-8").split("\n\n")[1:]
}
# What CHANGELOG.md tells a script to change, now that a game is one session.
CHANGED_LINES = {
    "session leave --session 2 Zoë": "session leave --session 1 Zoë",
    'session void --session 3 --reason "never played"': "session void --session 1 --reason left",
    "correct --session 6 --totals Ana=133 Ben=153": "correct --session 4 --totals Ana=133 Ben=153",
    "session edit 6 --date 2026-03-06": "session edit 4 --date 2026-03-06",
}
CHANGED_IN_THE_SPEC = {
    ("components", "schemas", "Session", "required"),
    ("components", "schemas", "Session", "properties", "continues_id"),
    ("components", "schemas", "Round", "properties", "points", "items", "type"),
    ("components", "schemas", "Unapplied", "properties", "subject", "enum"),
    ("components", "schemas", "Notice", "properties", "code", "enum"),
}
NO_LONGER_REFUSED = {
    "/sync": {"parted_copies"},
    "/sessions/{session_id}/leave": {"game_went_on"},
    "/sessions/{session_id}/join": {"game_went_on"},
    "/sessions/{session_id}/take-back": {"already_seated"},
    "/sessions/{session_id}/reopen": {"totals_only"},
    "/conflicts/{conflict_id}/resolve": {"totals_only"},
}
each_release = pytest.mark.parametrize("release", KEPT, ids=lambda folder: folder.name)


def commands(page):
    """For each command of a reference, its options and the choices that they take."""
    found = {}
    for name, usage in re.findall(r"^##+ (.*)\n\n```text\n([^`]*)", page, re.M):
        options = " ".join(re.findall(r"^  (-\S+(?: \S+)*)", usage, re.M))
        choices = "|".join(re.findall(r"[\w-]+(?:\|[\w-]+)+", options))
        found[name] = {*re.findall(r"(?<!\S)--?[a-z][\w-]*", options), *choices.split("|")} - {""}
    return found


def released_commands(release):
    return commands((release / "docs/commands.md").read_text("utf-8"))


@each_release
def test_its_commands_have_their_options_and_choices(release):
    now, then = commands(reference.page()), released_commands(release)
    assert {name: options & now[name] for name, options in then.items()} == then


@cache
def spec(root):
    return yaml.load((root / "openapi.yaml").read_text("utf-8"), yaml.CSafeLoader)


def released_tricks():
    body = spec(FIRST)["paths"]["/sessions/{session_id}/rounds"]["post"]["requestBody"]
    return body["content"]["application/json"]["examples"]["a_log_of_tricks"]["value"]["tricks"]


@pytest.mark.parametrize("script", SCRIPTS)
def test_what_1_0_0_ran_unasked_still_runs_unasked(script, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("docs").symlink_to(FIRST / "docs")
    Path("tricks.txt").write_text("\n".join(map(" ".join, released_tricks())))
    Path("names.txt").write_text("Ana\nBen\nChloé\nDev\nÉloïse\nFarid\nGus\nZoë\n", "utf-8")
    cli = Cli("club.db")
    for line in SCRIPTS[script]:
        command, _gap, code = line.partition("  # ")
        if code:
            assert cli.problem(command)["code"] == code, command
        else:
            cli.json(CHANGED_LINES.get(command, command))


def test_those_scripts_use_every_option_of_1_0_0():
    lines = [line for script in SCRIPTS.values() for line in script]
    then = released_commands(FIRST)
    groups = {name.split()[0] for name in then if " " in name}
    # A server does not return: `serve` has its own tests.
    for name in then.keys() - groups - {"papayoo-league", "serve"}:
        used = [shlex.split(line) for line in lines if f"{line} ".startswith(f"{name} ")]
        assert used, name
        assert {one for one in then[name] if one.startswith("--")} <= set().union(*used), name


PROSE = {"description", "summary", "example", "examples"}
# Added to a request, any of these could refuse what an earlier release took.
LIMITS = {"minimum", "maximum", "minItems", "maxItems", "minLength", "maxLength", "pattern", "enum"}
DATES = [f"{year}-03-14" for year in range(1890, 3010)]


def breaks(then, now, where=()):
    """Each place where the spec `now` takes back what `then` had, or asks for more."""
    key = where[-1] if where else ""
    is_sent = any(part in ("parameters", "requestBody") or "Body" in part for part in where)
    if is_sent and isinstance(now, dict) and "anyOf" in now and "anyOf" not in then:
        # It takes what it took, and something else too.
        yield from min((list(breaks(then, one, where)) for one in now["anyOf"]), key=len)
    elif isinstance(then, dict) and isinstance(now, dict):
        is_named = key == "properties"
        for name in then.keys() - (set() if is_named else PROSE):
            yield from breaks(then[name], now.get(name), (*where, name))
        if is_sent and not is_named:
            added = (now.keys() - then.keys()) & {"required", *LIMITS}
            yield from ((*where, name) for name in added)
    elif key == "parameters" and isinstance(then, list):
        old, new = ({one.get("name") or one["$ref"]: one for one in it or []} for it in (then, now))
        for name in old | new:
            if name in old:
                yield from breaks(old[name], new.get(name), (*where, name))
            elif new[name].get("required"):
                yield (*where, name)
    elif key == "enum" or (key == "required" and not is_sent):
        if not set(then) <= set(now or ()):
            yield where
    elif key == "pattern" and then != now:
        dates = list(filter(re.compile(then).search, DATES))
        if not dates or not all(re.search(now or "", date) for date in dates):
            yield where
    elif then != now:
        yield where


@each_release
def test_its_operations_parameters_fields_and_schemas_names_are_all_there(release):
    then = {part: spec(release)[part] for part in ("servers", "paths", "components")}
    assert set(breaks(then, spec(PROJECT))) <= CHANGED_IN_THE_SPEC


@each_release
def test_each_operation_still_lists_its_problems(release):
    def codes(operation):
        own = operation.get("description", "").partition("Its own problems:")[2]
        return set(re.findall("`(.*?)`", own))

    for path, operations in spec(release)["paths"].items():
        for method, then in operations.items():
            now = codes(spec(PROJECT)["paths"][path][method])
            assert codes(then) - NO_LONGER_REFUSED.get(path, set()) <= now, (method, path)


def test_the_addresses_and_columns_of_1_0_0_are_served(tmp_path):
    pages = """/ /standings /leagues/1 /tonight /ratings /records /players/1 /sessions /sessions/1
    /tournaments /tournaments/1 /projector /projector?league=1 /sign-in
    /embed /embed/tonight /embed/standings /embed/leagues/1 /embed/tournaments/1"""
    columns = {
        "standings": "rank,player_id,name,sessions,wins,rounds,points,score",
        "ratings": "rank,player_id,name,rating,uncertainty,rounds,provisional",
        "sessions": "date,session,player,points,penalty,place,rounds,status,friendly",
        "rounds": "date,session,round,player,points,status,friendly,annulled,rounds,weight,penalty",
    }
    with closing(Database(shutil.copy(FIRST / "club.db", tmp_path))) as database:
        client = create_app(database, language="fr", behind_proxy=True).test_client()
        for address in pages.split():
            assert client.get(address).status_code == 200, address
        for name, headings in columns.items():
            assert client.get(f"/api/v1/{name}.csv").text.startswith(headings)


def test_the_python_names_of_1_0_0_take_and_give_what_they_did():
    names, die = ["Ana", "Ben", "Chloé", "Dev"], parse_die(text="hearts")
    assert score_round(names=names, typed=[62, "7H", "rest", 0], die=die).points == (62, 40, 148, 0)
    played = score_tricks(names=names, typed=released_tricks(), die=die, dealer=1)
    assert played.points == (0, 250, 0, 0)
    with pytest.raises(Refusal) as refused:
        score_round(names, [62, 0, 108, 40])
    assert (refused.value.code, refused.value.facts["total"]) == ("wrong_total", 210)
    assert "210" in refused.value.detail
    assert "Papayoo" in refused.value.hints[0]
    assert next(iter(inspect.signature(create_app).parameters)) == "database"
    assert re.fullmatch(r"\d+\.\d+\.\d+", papayoo_league.__version__)
