"""The first run, from a server with no club to a signed-in organiser."""

import io
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from papayoo_league.app import create_app
from papayoo_league.club import settings
from papayoo_league.storage.database import Database
from papayoo_league.web.first_run import FirstRun
from tests.support.clubs import Club
from tests.support.pages import Visitor, Website

on_sqlite = pytest.mark.parametrize("engine", ["sqlite"])


@pytest.fixture
def new(nowhere, clock):
    database, offered = Database(nowhere, clock=clock), []
    app = create_app(database, language="en")
    FirstRun(app, database, offered.append).offer()
    owner = Visitor(app)
    yield SimpleNamespace(
        app=app,
        database=database,
        link=offered[0],
        owner=owner,
        form=owner.get(offered[0]),
        card=lambda: Club(database).read(settings.show),
    )
    database.close()


def test_starting_afresh_creates_the_club_signs_in_and_uses_the_key_up(new):
    assert str(new.database.location) in new.form.text
    assert not new.database.exists()
    late = Visitor(new.app)
    late_form = late.get(new.link)
    desk = new.owner.press(new.form, "Start afresh", name="Lyon", timezone="America/Montreal")
    assert "Lyon is ready." in desk.text
    assert desk.response.request.path == "/organiser"
    assert late.press(late_form, "Start afresh", name="Mine").response.request.path == "/sign-in"
    assert late.get(new.link).response.request.path == "/sign-in"
    assert (new.card().name, new.card().timezone) == ("Lyon", "America/Montreal")


@on_sqlite
def test_without_the_key_nothing_is_shown_or_created(new):
    stranger = Visitor(new.app)
    for path, status in [("/", 503), ("/sign-in", 503), ("/set-up", 403), ("/set-up?key=é", 403)]:
        page = stranger.get(path)
        assert (page.status, "not set up yet" in page.text) == (status, True)
        assert "club.db" not in page.html
    assert stranger.press(new.form, "Start afresh", name="Mine").status == 403
    assert stranger.press(new.form, "Restore this backup").status == 403
    assert new.owner.press(new.form, "Start afresh", name="Mine", csrf="").status == 403
    assert not new.database.exists()


@on_sqlite
def test_a_refusal_keeps_what_was_typed_and_leaves_no_file(new):
    page = new.owner.press(new.form, "Start afresh", name=" ", timezone="Asia/Tokyo")
    assert "Give the club a name." in page.text
    assert page.form("Start afresh").fields["timezone"] == "Asia/Tokyo"
    page = new.owner.press(page, "Start afresh", name="Lyon", timezone="Mars")
    assert page.form("Start afresh").fields["name"] == "Lyon"
    page = new.owner.press(page, "Restore this backup", file=(io.BytesIO(b"a,b"), "scores.csv"))
    assert " scores.csv is not a papayoo-league backup." in page.text
    assert not new.database.location.path.exists()


@on_sqlite
def test_bringing_a_spreadsheet_leads_to_the_import(new):
    page = new.owner.press(new.form, "Bring a spreadsheet", name="Lyon")
    assert [step.location for step in page.response.history] == ["/organiser/import"]
    assert new.owner.client.get("/organiser/settings").status_code == 200


def test_a_backup_becomes_the_club(new):
    backup = Path(__file__).parents[1] / "releases/1.0.0/club.backup"
    file = (io.BytesIO(backup.read_bytes()), "club.backup")
    desk = new.owner.press(new.form, "Restore this backup", file=file)
    assert f"The backup is restored: {new.card().players} players" in desk.text
    assert new.card().rounds > 0


@on_sqlite
def test_the_sample_stays_out_of_the_clubs_file_and_leads_back(new):
    desk = new.owner.press(new.form, "Look at the sample club", name="Lyon")
    assert "Nothing that you enter here is kept" in desk.text
    assert "Marie-Hélène" in new.owner.get("/").text
    assert not new.database.location.path.exists()
    assert "/set-up" in desk.links
    assert Visitor(new.app).get("/set-up").status == 403
    stale = new.owner.get("/organiser/settings")
    new.owner.press(new.owner.get("/set-up"), "Start afresh")
    assert new.owner.press(stale, "Save the settings").status == 403
    assert (new.card().name, new.card().players) == ("Lyon", 0)
    assert "sample" not in new.owner.get("/").text.lower()


@on_sqlite
def test_a_club_made_by_a_command_meanwhile_closes_the_set_up(new):
    Database(new.database.location).create()
    page = new.owner.press(new.form, "Start afresh", name="Mine")
    assert page.response.request.path == "/sign-in"
    assert new.card().name is None


@on_sqlite
def test_a_hosted_set_up_asks_who_may_read(new):
    FirstRun(new.app, new.database, (offered := []).append, is_hosted=True).offer()
    form = new.owner.get(offered[0])
    unanswered = new.owner.press(form, "Start afresh", name="Lyon")
    assert ("Choose who may read" in unanswered.text, new.database.exists()) == (True, False)
    new.owner.press(unanswered, "Start afresh", name="Lyon", private="yes")
    assert new.card().private


def test_the_desk_asks_for_a_time_zone_until_one_is_chosen(cli):
    with closing(Database(cli.db)) as database:
        with database.writing() as tx:
            tx.club.timezone = "UTC"
        admin = Website(database, create_app(database)).visitor("admin")
        assert "Choose the time zone" in admin.get("/organiser").text
        cli("club edit --timezone UTC")
        assert "Choose the time zone" not in admin.get("/organiser").text
