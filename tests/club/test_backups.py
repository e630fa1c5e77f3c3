import random
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from papayoo_league.club import settings
from papayoo_league.club.access import sign_ins, tokens
from papayoo_league.club.competitions import curtain, join_and_leave, leagues
from papayoo_league.club.people import merges, players
from papayoo_league.club.play import penalties, table_links
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.settings import ClubChanges
from papayoo_league.spreadsheets.reading.reader import read_sheet
from papayoo_league.storage import migrating
from papayoo_league.storage.database import Database
from papayoo_league.storage.models import Base
from papayoo_league.transfers import backups, importing, past_imports, verifying
from tests.support.clubs import Club, asked, refused
from tests.support.play import play_round

sqlite_only = pytest.mark.parametrize("engine", ["sqlite"])


def fill(club):
    deal = play_round(random.Random(1), 3)
    club.write(settings.edit, ClubChanges(name="Papayoo de Lyon"))
    club.record(Entry(["Ana", "Ben", "Chloé"], tricks=deal.tricks, papayoo=deal.die))
    club.write(penalties.give, 1, "Ben", 10, "late")
    club.write(join_and_leave.join, 1, ["Dev"])
    club.write(players.add, "Yann")
    club.write(merges.merge, "Yann", "Dev")
    club.write(leagues.create, "Spring")
    club.write(tokens.create, "Tablet", "scorer")
    for row in ("2025-03-07,400,300,300", "2025-03-14,300,400,300"):
        sheet = read_sheet(f"date,Ana,Ben,Zoë\n{row}".encode())
        last = club.write(importing.store, sheet, "old.csv")
    club.write(past_imports.undo, last.id)


def everything(club):
    """Every row but for what backing up and restoring themselves leave."""
    with club.database.reading() as tx:
        return {
            table.name: [
                {k: v for k, v in row.items() if k not in ("revision", "last_backup_at")}
                for row in tx.execute(select(table).order_by(*table.primary_key)).mappings()
                if row.get("action") != "club_restored"
            ]
            for table in Base.metadata.sorted_tables
        }


def restore(club, file, **options):
    with backups.checking(club.database, file) as checked:
        return club.write(backups.restore, checked, **options)


@pytest.fixture
def other(tmp_path):
    with closing(Database(tmp_path / "other.db")) as database:
        database.create()
        yield Club(database)


@pytest.fixture
def file(other, tmp_path):
    """A backup of `other`."""
    fill(other)
    backups.write(other.database, tmp_path / "club.backup")
    return tmp_path / "club.backup"


def test_a_club_moves_to_either_engine_and_back_whole(club, other, file, tmp_path):
    before = everything(other)
    assert restore(club, file).discarded is None
    assert everything(club) == before
    backups.write(club.database, file)
    restore(other, file, yes=True)
    assert everything(other) == before
    assert club.read(verifying.verify) == other.read(verifying.verify)
    assert club.read(settings.show).last_backup == club.database.clock()


def test_no_id_is_given_twice_after_a_restore(club, file):
    restore(club, file)
    assert club.play("Ana=62 Ben=0 Inès=188").id == 4  # The undone import had 3.
    restore(club, file, yes=True)
    assert club.play("Ana=62 Ben=0 Inès=188").id == 5


def test_a_club_is_not_replaced_unasked(club, file):
    club.play("Ana=62 Ben=0 Chloé=188")
    before = everything(club)
    with asked("restore") as caught:
        restore(club, file)
    assert (caught.value.facts["rounds"], caught.value.facts["changes"]) == (1, 5)
    assert everything(club) == before


def test_a_backup_says_which_sessions_have_no_rounds_to_count(other, tmp_path):
    other.record("Ana=62 Ben=0 Zoë=188")
    other.write(importing.store, read_sheet(b"date,Ana,Ben,Dev\n2025-03-07,400,300,300"), "old.csv")
    contents = backups.write(other.database, tmp_path / "club.backup").contents
    assert str(contents).startswith("4 players, 2 sessions (1 with final totals only) and 1 round,")


def test_another_process_sees_the_old_club_until_the_restore_is_whole(club, location, file):
    club.play("Ana=62 Ben=0 Chloé=188")
    with closing(Database(location)) as server, backups.checking(club.database, file) as checked:

        def restore_and_look(tx):
            backups.restore(tx, checked)
            return Club(server).read(settings.show).sessions

        assert club.write(restore_and_look, yes=True) == 1
        assert Club(server).read(settings.show).sessions == 2


@sqlite_only
def test_what_a_restore_discards_can_be_restored_in_turn(club, file):
    club.play("Ana=62 Ben=0 Chloé=188")
    before = everything(club)
    copy = restore(club, file, yes=True).copy
    restore(club, type(file)(copy), yes=True)
    assert everything(club) == before


def test_a_backup_holds_nothing_of_a_write_in_progress(club, location, tmp_path, monkeypatch):
    monkeypatch.setenv("PAPAYOO_BUSY_TIMEOUT", "0.05")
    with closing(Database(location)) as second, club.database.writing() as tx:
        players.add(tx, "Ana")
        assert backups.write(second, tmp_path / "club.backup").contents.players == 0


def edited(statement):
    def edit(file):
        with closing(sqlite3.connect(file)) as connection, connection:
            connection.execute(statement)

    return edit


def cut(end):
    return lambda file: file.write_bytes(file.read_bytes()[:end])


def a_score_flipped(file):
    data = file.read_bytes()
    file.write_bytes(data.replace(b"[400,300,300]", b"[300,400,300]"))


@sqlite_only
@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (cut(0), "not_a_backup"),
        (cut(50), "damaged_backup"),
        (cut(-4096), "damaged_backup"),
        (cut(-1), "damaged_backup"),
        (
            lambda file: (edited("UPDATE club SET name = 'X'")(file), cut(-1)(file)),
            "damaged_backup",
        ),
        (a_score_flipped, "damaged_backup"),
        (lambda file: file.write_text("date,Ana,Ben\n"), "not_a_backup"),
        (lambda file: file.unlink(), "unreadable_file"),
        (edited("DROP TABLE alembic_version"), "not_a_backup"),
        (edited("UPDATE alembic_version SET version_num = '9999'"), "newer_backup"),
        (edited("DELETE FROM players WHERE id = 1"), "damaged_backup"),
        (edited("UPDATE rounds SET points = '[1,'"), "damaged_backup"),
        (edited("DROP TABLE penalties"), "damaged_backup"),
    ],
)
def test_an_unfit_file_is_refused_before_the_club_is_touched(club, tmp_path, spoil, code):
    club.record("Ana=400 Ben=300 Dev=300", totals=True)
    club.record("Ana=62 Ben=0 Chloé=188", yes=True)
    backups.write(club.database, file := tmp_path / "club.backup")
    spoil(file)
    revision = club.revision()
    with refused(code):
        restore(club, file, yes=True)
    assert club.revision() == revision


def test_an_older_backup_is_migrated_on_the_way_and_left_as_it_is(club, tmp_path):
    (file := tmp_path / "old.backup").touch()
    with closing(Database(file)) as old:
        migrating.upgrade(old.engine, old.location, migrating.VERSIONS[0])
    edited("UPDATE club SET name = 'Old club'")(file)
    before = file.read_bytes()
    assert restore(club, file).contents.name == "Old club"
    assert file.read_bytes() == before
    assert not list(tmp_path.glob("old.backup.*"))


@sqlite_only
def test_a_backup_replaces_only_this_clubs_backup_unasked(club, location, file, tmp_path):
    for _again in range(2):
        backups.write(club.database, tmp_path / "ours.backup")
    for other in (file, shutil.copy(location, tmp_path / "in-use.db")):
        with asked("overwrite"):
            backups.write(club.database, other)
    for unwritable in (type(file)(location), tmp_path, tmp_path / "nowhere" / "club.backup"):
        with refused("unwritable_file"):
            backups.write(club.database, unwritable)


def test_a_token_that_was_revoked_since_stays_revoked(club, tmp_path):
    secret = club.write(tokens.create, "Website", "admin").token
    backups.write(club.database, tmp_path / "club.backup")
    club.write(tokens.revoke, "Website")
    with backups.checking(club.database, tmp_path / "club.backup") as checked:
        club.write(backups.restore, checked, yes=True)
    assert club.read(tokens.bearer, secret) is None


def backed_up(club, path):
    club.database.clock.wait(minutes=1)
    backups.write(club.database, path)
    return path


def test_a_restore_never_makes_a_club_public(club, tmp_path):
    public = backed_up(club, tmp_path / "public.backup")
    club.write(settings.edit, ClubChanges(private=True))
    club.write(curtain.edit, hidden=True)
    restore(club, public, yes=True)
    assert "The club stays private, though it was public in the backup." in club.notes
    assert (club.read(settings.show).private, club.read(curtain.show).hidden) == (True, True)
    private = backed_up(club, tmp_path / "private.backup")
    club.write(settings.edit, ClubChanges(private=False))
    restore(club, private, yes=True)
    assert club.read(settings.show).private


def test_a_browser_that_signed_out_since_stays_out(club, tmp_path):
    token = club.write(tokens.create, "Laptop", "admin").token
    left, stayed = (club.write(sign_ins.start, token) for _browser in range(2))
    file = backed_up(club, tmp_path / "club.backup")
    club.write(sign_ins.end, left)
    restore(club, file, yes=True)
    assert club.read(sign_ins.visitor, left) is None
    assert club.read(sign_ins.visitor, stayed).name == "Laptop"


def opens(club, link):
    try:
        return club.read(table_links.session_of, link.key).id
    except table_links.Lapsed:
        return None


def test_each_table_keeps_its_latest_link(club, tmp_path):
    club.record("Ana=62 Ben=0 Chloé=188")
    club.record("Dev=62 Gus=0 Zoë=188")
    leaked = club.write(table_links.issue, 1)
    file = backed_up(club, tmp_path / "club.backup")
    renewed, printed = (
        club.write(table_links.issue, 1, renew=True),
        club.write(table_links.issue, 2),
    )
    for _twice in range(2):
        restore(club, file, yes=True)
        assert [opens(club, link) for link in (leaked, renewed, printed)] == [None, 1, 2]


def test_a_link_renewed_after_a_change_of_players_stays_dead(club, tmp_path):
    club.record("Ana=62 Ben=0 Chloé=188")
    leaked = club.write(table_links.issue, 1)
    file = backed_up(club, tmp_path / "club.backup")
    club.write(table_links.issue, club.write(join_and_leave.join, 1, ["Dev"]).id, renew=True)
    for _twice in range(2):
        restore(club, file, yes=True)
        assert opens(club, leaked) is None
    assert opens(club, club.write(table_links.issue, 1)) == 1


def test_an_older_copy_takes_the_links_of_a_later_backup(club, other, tmp_path):
    club.record("Ana=62 Ben=0 Chloé=188")
    leaked = club.write(table_links.issue, 1)
    other.database.clock = club.database.clock
    restore(other, backed_up(club, tmp_path / "club.backup"))
    renewed = club.write(table_links.issue, 1, renew=True)
    restore(other, backed_up(club, tmp_path / "club.backup"), yes=True)
    assert (opens(other, leaked), opens(other, renewed)) == (None, 1)


def test_a_link_opens_no_table_of_another_clubs_backup(club, file):
    club.record("Inès=62 Omar=0 Zoë=188")
    link = club.write(table_links.issue, 1)
    restore(club, file, yes=True)
    assert opens(club, link) is None
