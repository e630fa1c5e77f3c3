"""After anonymising, no file that the product keeps holds the name, and nothing brings it back."""

import io
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import event

from papayoo_league.app import create_app
from papayoo_league.club.people import anonymising
from papayoo_league.storage.database import Database
from papayoo_league.storage.models import HistoryEntry
from tests.support.clubs import Club
from tests.support.commands import PROJECT, Cli
from tests.support.pages import Visitor, Website

KENZA = '"Kenza Schneider"'
TRACES = (b"kenza", b"schneider", b"drunk")
LIFE = f"""
record {KENZA}=62 Ben=0 Dev=188 --rounds 1
session penalty 1 {KENZA} 20 --reason "Drunk at the table"
session penalty 1 {KENZA} 5 --reason "Drunk again"
session penalty 1 Ben 10 --reason "Swore at Kenza Schneider"
session penalty 1 --cancel 2 --reason "Only half drunk"
tournament create "Trophée Kenza Schneider" {KENZA} Ben Dev --rounds 1
tournament group "Trophée Kenza Schneider" "Équipe Kenza Schneider" Ben Dev --apart --public
tournament edit "Trophée Kenza Schneider" --name Cup
token invite Kenza --role scorer
"""


@pytest.fixture
def cli(cli, tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    for line in LIFE.strip().splitlines():
        cli(f"{line} --yes")
    return cli


def holding(db, traces=TRACES):
    """The files that go with a club, and the temporary ones, in which a trace is left."""
    db = Path(db)
    kept = [*db.parent.glob(f"{db.name}*"), *db.parent.glob(f"{db.name}.*/*")]
    files = [one for one in (*kept, *db.parent.glob("temporary/**/*")) if one.is_file()]
    return {one.name for one in files if any(t in one.read_bytes().lower() for t in traces)}


def names(cli):
    return sorted(one["name"] for one in cli.json("player list")["items"])


def test_the_name_leaves_the_club_its_copies_and_its_uploads(cli, tmp_path):
    cli("backup", tmp_path / "old.backup")
    cli("restore --yes", tmp_path / "old.backup")
    with closing(Database(cli.db)) as database:
        admin = Website(database, create_app(database)).visitor("admin")
        upload = (io.BytesIO((tmp_path / "old.backup").read_bytes()), "old.backup")
        admin.press(admin.get("/organiser/data"), "Restore this backup", file=upload)
    before = holding(cli.db)
    assert {name.split("-")[1] for name in before - {"club.db"}} == {"before", "night", "upload"}
    copies = {one: one.stat().st_mtime for one in tmp_path.glob("club.db.backups/*before*")}

    cli(f"player anonymise {KENZA} --yes")

    assert holding(cli.db) == set()
    assert {one: one.stat().st_mtime for one in copies} == copies
    for copy in tmp_path.glob("club.db.backups/*"):
        cli("restore --yes --db", tmp_path / f"from-{copy.name}", copy)
        cli("verify --db", tmp_path / f"from-{copy.name}")
    assert [p["reason"] for p in cli.json("session show 1")["penalties"]] == [
        "…",
        "Swore at Anonymous 1",
    ]
    cup = cli.json("tournament show Cup")
    assert cup["groups"] == cup["groups_apart"] == cup["groups_public"] == ["Équipe Anonymous 1"]


def test_their_invitation_no_longer_signs_in(cli):
    path = cli.json("token invite Kenza --role scorer")["path"]
    cli("token create Bernard --role scorer")
    cli(f"player anonymise {KENZA} --yes")
    with closing(Database(cli.db)) as database:
        assert "already used, or is too old" in Visitor(create_app(database)).get(path).text
    listed = {one["name"]: bool(one["revoked_at"]) for one in cli.json("token list")["items"]}
    assert listed == {"Anonymous 1": True, "Bernard": False}


class TestMentionsThatMayBeSomeoneElses:
    @pytest.fixture(autouse=True)
    def _mentions(self, cli):
        cli('league create "Prix Schneider"')
        cli('league create "Prix Kenza"')

    def leagues(self, cli):
        return sorted(one["name"] for one in cli.json("league list")["items"])

    def test_they_are_listed_and_left_until_someone_says(self, cli):
        told = cli(f"player anonymise {KENZA} --yes").stderr
        assert "“Prix Kenza” and “Prix Schneider”" in told
        assert self.leagues(cli) == ["Prix Kenza", "Prix Schneider"]
        cli(f"player anonymise {KENZA} --yes --answer clear")
        assert self.leagues(cli) == ["Prix Anonymous 1", "Prix Anonymous 1*"]
        assert holding(cli.db) == set()

    def test_clearing_them_travels(self, cli, tmp_path):
        other = Cli(shutil.copy(cli.db, tmp_path / "other.db"))
        cli(f"player anonymise {KENZA} --yes --answer clear")
        other("sync", cli.db)
        assert holding(other.db) == set()

    def test_another_players_first_name_keeps_its_invitation(self, cli):
        cli('player add "Kenza Martin" --yes')
        assert "“Kenza”" in cli(f"player anonymise {KENZA} --yes").stderr
        assert cli.json("token list")["items"][0]["revoked_at"] is None
        assert "Kenza Martin" in names(cli)


def test_a_name_of_one_word_is_not_taken_for_part_of_another(cli):
    cli('token create "Dev Durand" --role admin')
    cli('session penalty 1 Ben 5 --reason "Rude to Dev, Dev-Anand and Jean-Dev"')
    cli("player anonymise Dev --yes")
    token = cli.json("token list")["items"][-1]
    assert (token["name"], token["revoked_at"]) == ("Dev Durand", None)
    reason = cli.json("session show 1")["penalties"][-1]["reason"]
    assert reason == "Rude to Anonymous 3, Dev-Anand and Jean-Dev"


class TestARestore:
    def test_does_not_bring_it_back(self, cli, tmp_path):
        cli("backup", tmp_path / "old.backup")
        cli(f"player anonymise {KENZA} --yes")
        assert (
            "anonymised since this backup" in cli("restore --yes", tmp_path / "old.backup").stderr
        )
        assert (names(cli), holding(cli.db)) == (["Anonymous 1", "Ben", "Dev"], set())
        cli("verify")

    def test_nor_after_one_from_before_they_came(self, cli, tmp_path):
        cli("backup", tmp_path / "before.backup")
        cli("record Wanda=50 Ben=100 Dev=100 --rounds 1")
        cli("backup", tmp_path / "with.backup")
        cli("player anonymise Wanda --yes")
        for backup in ("before", "with"):
            cli("restore --yes", tmp_path / f"{backup}.backup")
        assert ("Anonymous 4" in names(cli), holding(cli.db, [b"wanda"])) == (True, set())

    def test_nor_once_the_clubs_file_is_lost(self, cli, tmp_path):
        cli("backup", tmp_path / "old.backup")
        cli(f"player anonymise {KENZA} --yes")
        Path(cli.db).unlink()
        cli("restore", tmp_path / "old.backup")
        assert holding(cli.db) == set()

    def test_on_postgresql_too(self, cli, cluster, tmp_path):
        cli("backup", tmp_path / "old.backup")
        with cluster.database() as url:
            hosted = Cli(url)
            for line in (f"restore {tmp_path}/old.backup", f"player anonymise {KENZA}") * 2:
                hosted(f"{line} --yes")
            copy = hosted.json("restore --yes", tmp_path / "old.backup")["copy"]
            hosted("backup", tmp_path / "new.backup")
        assert (
            holding(tmp_path / "new.backup") == holding(Path(copy).parent.with_suffix("")) == set()
        )

    def test_leaves_another_clubs_namesake_alone(self, cli, tmp_path):
        other = Cli(tmp_path / "other.db")
        other(f"player add {KENZA}")
        cli(f"player anonymise {KENZA} --yes")
        cli("restore --yes", other.db)
        assert names(cli) == ["Kenza Schneider"]


class TestASync:
    @pytest.mark.parametrize("first", ["here", "there"])
    def test_forgets_a_newcomer_who_was_typed_on_both_copies(self, cli, tmp_path, first):
        other = Cli(shutil.copy(cli.db, tmp_path / "other.db"))
        cli("record Wanda=50 Ben=100 Dev=100 --rounds 1")
        other("record wanda=70 Ben=80 Dev=100 --rounds 1")
        cli("player anonymise Wanda --yes")
        one, two = (cli, other) if first == "here" else (other, cli)
        one("sync", two.db), two("sync", one.db), one("sync", two.db)
        for copy in (cli, other):
            table = {row["name"]: row["points"] for row in copy.json("standings")["items"]}
            assert (table["Anonymous 4"], len(table)) == (120, 4)
            assert holding(copy.db, [b"wanda"]) == set()

    def test_takes_a_later_namesake_as_someone_else(self, cli, tmp_path):
        other = Cli(shutil.copy(cli.db, tmp_path / "other.db"))
        cli("player anonymise Dev --yes")
        cli("player add Dev")
        other("sync", cli.db), cli("sync", other.db)
        assert names(cli) == names(other) == ["Anonymous 3", "Ben", "Dev", "Kenza Schneider"]

    def test_clears_what_the_other_copy_had_written_since(self, cli, tmp_path):
        other = Cli(shutil.copy(cli.db, tmp_path / "other.db"))
        other(f"session penalty 1 {KENZA} 30 --reason 'Drunk on Friday'")
        cli(f"player anonymise {KENZA} --yes")
        cli("sync", other.db), other("sync", cli.db)
        assert holding(cli.db) | holding(other.db) == set()


class TestAnOldFile:
    OLD = "Date,Wanda,Ben,Dev\n2025-03-07,50,100,100\n"
    MORE = "2025-03-14,70,80,100\n"

    def points(self, cli):
        return {row["name"]: row["points"] for row in cli.json("standings")["items"]}

    @pytest.fixture
    def file(self, cli, tmp_path):
        (file := tmp_path / "scores.csv").write_text(self.OLD)
        cli("import", file)
        cli("player anonymise Wanda --yes")
        return file

    def test_the_clubs_own_spreadsheet_gives_their_results_to_their_label(self, cli, file):
        file.write_text(self.OLD + self.MORE)
        cli("import", file)
        assert (self.points(cli)["Anonymous 4"], holding(cli.db, [b"wanda"])) == (120, set())

    @pytest.mark.parametrize(
        ("answer", "points"), [("--yes", (120, None)), ("--answer other", (50, 70))]
    )
    def test_another_is_asked_about(self, cli, file, answer, points):
        file.write_text("Date,Wanda,Ben,Dev\n" + self.MORE)
        assert cli.problem("import", file)["question"].startswith("anonymised:")
        cli(f"import {answer}", file)
        assert tuple(map(self.points(cli).get, ("Anonymous 4", "Wanda"))) == points

    def test_and_in_the_browser(self, cli, file):
        upload = (io.BytesIO(f"Date,Wanda,Ben,Dev\n{self.MORE}".encode()), "scores.csv")
        with closing(Database(cli.db)) as database:
            admin = Website(database, create_app(database)).visitor("admin")
            page = admin.press(admin.get("/organiser/import"), "Read the file", file=upload)
            page = admin.press(page, "It is the same person: keep their results under that label")
            admin.press(page, "Import")
        assert (self.points(cli)["Anonymous 4"], holding(cli.db, [b"wanda"])) == (120, set())

    @pytest.mark.parametrize("line", ["player add", "tournament add Cup", "seat"])
    def test_a_list_of_members_leaves_them_out(self, cli, file, line):
        file.write_text("Name\nWanda\nBen\nDev\nYves\n")
        cli(f"{line} --yes --file", file)
        assert ("Yves" in names(cli), holding(cli.db, [b"wanda"])) == (True, set())


def test_a_deleted_players_name_leaves_the_history_of_each_copy(cli, tmp_path):
    cli("player add Wanda")
    cli("player rename Wanda Wendy")
    other = Cli(shutil.copy(cli.db, tmp_path / "other.db"))
    cli("player delete Wendy")
    other("sync", cli.db)
    for copy in (cli, other):
        assert "Player deleted: #4" in copy("history").stdout
        assert Path(copy.db).name not in holding(copy.db, [b"wanda", b"wendy"])


def test_a_copy_that_cannot_be_cleared_is_named(cli, tmp_path):
    [copy] = tmp_path.glob("club.db.backups/*before-night*")
    copy.write_bytes(copy.read_bytes()[:5000])
    assert f"{copy} could not be cleared" in cli(f"player anonymise {KENZA} --yes").stderr


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_a_copy_from_before_an_upgrade_is_cleared_too(tmp_path, release):
    old = Cli(shutil.copy(PROJECT / "tests/releases" / release / "club.db", tmp_path / "old.db"))
    name = max(names(old), key=lambda one: (not one.startswith("Anonym"), one.isascii(), len(one)))
    assert any("migration" in one for one in holding(old.db, [name.lower().encode()]))
    old("player anonymise --yes --answer clear", name)
    assert holding(old.db, [name.lower().encode()]) == set()


def test_the_rounds_in_the_history_are_not_read(cli):
    for _game in range(5):
        cli(f"record {KENZA}=62 Ben=0 Dev=188 --rounds 1 --yes")
    read = []

    def note(entry, _context):
        read.append(entry.session_id)

    event.listen(HistoryEntry, "load", note)
    with closing(Database(cli.db)) as database:
        Club(database).write(anonymising.anonymise, "Kenza Schneider", yes=True)
    event.remove(HistoryEntry, "load", note)
    assert set(read) == {None, 1}
