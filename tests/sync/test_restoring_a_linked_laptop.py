"""A restore on a laptop that keeps a website current, and what its desk says of that website."""

import datetime as dt
import io
import re
import shutil
from contextlib import closing
from types import SimpleNamespace

import pytest
from werkzeug import Response

from papayoo_league.app import create_app
from papayoo_league.storage.database import Database
from papayoo_league.sync.websites import link_to
from papayoo_league.web.club_website import ClubWebsite
from papayoo_league.web.laptop import Laptop
from tests.support import pages
from tests.support.commands import Cli
from tests.support.halls import served
from tests.sync.test_files import FIRST, seen


@pytest.fixture
def linked(cli, tmp_path):
    """`backup` is from before the slips that both copies now have."""
    cli(FIRST)
    cli("backup", backup := tmp_path / "good.backup")
    good, site = seen(cli), Cli(shutil.copy(cli.db, tmp_path / "site.db"))
    token = site.json("token create laptop --role admin")["token"]
    cli("correct --session 1 --round 1 Ana=52 Ben=10")
    cli("record Wanda=50 Xan=100 Yves=100 --rounds 1")
    site("player rename Dev Devi")
    proxy = SimpleNamespace(answer=None)

    def through_the_proxy(environ, start_response):
        is_refused = proxy.answer and environ["REQUEST_METHOD"] == "POST"
        return (proxy.answer if is_refused else hosted)(environ, start_response)

    with closing(Database(site.db)) as there, closing(Database(cli.db)) as here:
        hosted, app = create_app(there), create_app(here)
        Laptop(app, 8250, phones_in=False, has_desk=True)
        with served(through_the_proxy) as url:
            laptop = ClubWebsite(app, here)
            laptop.remember(link_to(url, token))
            admin = pages.Website(here, app).visitor("admin")
            laptop.catch_up()
            assert seen(site) == seen(cli) != good
            yield SimpleNamespace(**locals())


def restore_in_the_browser(linked, button):
    file = (io.BytesIO(linked.backup.read_bytes()), "good.backup")
    admin = linked.admin
    return admin.press(
        admin.press(admin.get("/organiser/data"), "Restore this backup", file=file), button
    )


def test_one_button_restores_here_and_on_the_website(cli, linked):
    desk = restore_in_the_browser(linked, f"Restore here and on {linked.laptop.website.name}")
    linked.laptop.catch_up()
    assert seen(cli) == seen(linked.site) == linked.good
    assert "It is up to date." in desk.text
    linked.site("verify")


def test_so_does_one_command(cli, linked):
    cli("restore --answer everywhere", linked.backup)
    linked.laptop.catch_up()
    assert seen(cli) == seen(linked.site) == linked.good


@pytest.mark.parametrize(
    ("button", "is_undone"),
    [
        ("Take back what the website has", True),
        ("Restore the website too: it loses what is not here", False),
    ],
)
def test_otherwise_nothing_is_synced_until_the_admin_chooses(cli, linked, button, is_undone):
    slipped = seen(cli)
    desk = restore_in_the_browser(linked, "Restore here, and sync nothing until I have looked")
    linked.laptop.catch_up()
    assert (seen(cli), seen(linked.site)) == (linked.good, slipped)
    assert "It is up to date." not in desk.text
    linked.admin.press(desk, button)
    assert seen(cli) == seen(linked.site) == (slipped if is_undone else linked.good)


def test_it_settles_open_conflicts_and_keeps_what_only_the_website_had(cli, linked, tmp_path):
    for copy, points in ((cli, "Ana=42 Ben=20"), (linked.site, "Ana=32 Ben=30")):
        copy(f"correct --session 1 --round 1 {points}")
        copy("record Ana=9 Ben=41 Xan=200 --rounds 1 --date 2026-01-10 --yes")
    assert linked.laptop.sync("tester")[0].conflicts == 2
    linked.site("record Ana=77 Ben=73 Unseen=100 --rounds 1 --yes")
    told = cli("restore --answer everywhere", linked.backup).stderr
    assert seen(cli) == seen(linked.site) == linked.good
    assert cli.json("conflict list")["items"] == linked.site.json("conflict list")["items"] == []
    back = Cli(tmp_path / "back.db")
    back("restore", re.search("The website as it was is kept in (.*)\\.\n", told)[1])
    assert "Unseen" in back("standings").stdout


def test_the_sync_command_asks_the_same(cli, linked):
    cli("restore --yes", linked.backup)
    line = f"sync {linked.url} --token {linked.token}"
    assert cli.problem(line)["question"] == "restored"
    cli(f"{line} --answer restore")
    assert (seen(linked.site), linked.laptop.website.paused) == (linked.good, False)


def test_a_revoked_token_is_not_called_up_to_date_and_can_be_replaced(cli, linked):
    linked.site("token revoke laptop")
    linked.laptop.catch_up()
    page = linked.admin.get("/organiser/sync")
    assert "It is up to date." not in page.text
    token = linked.site.json("token create laptop --role admin")["token"]
    preview = linked.admin.press(page, "Change the address or the token", token=token)
    [button] = [one for form in preview.forms if "token" in form.fields for one in form.buttons]
    assert "It is up to date." in linked.admin.press(preview, button).text


def test_nor_is_a_conflict_and_hands_that_wait_there_are_mentioned(cli, linked):
    cli("correct --session 1 --round 1 Ana=42 Ben=20")
    linked.site("correct --session 1 --round 1 Ana=32 Ben=30")
    website = pages.Website(linked.there, linked.hosted)
    link, phones = website.table(), [website.visitor(), website.visitor()]
    forms = [phone.get(link) for phone in phones]
    phones[0].score(forms[0], "62 0 148 40")
    phones[1].score(forms[1], "10 20 30 190")
    linked.laptop.catch_up()
    desk = linked.admin.get("/organiser").text
    assert "1 hand from a phone waits on the website" in desk
    assert "It is up to date." not in desk


def test_a_proxys_limit_is_named_and_syncing_goes_on_once_it_is_raised(cli, linked):
    linked.proxy.answer = Response("<h1>413 Request Entity Too Large</h1>", 413)
    cli("player add Zed")
    linked.laptop.catch_up()
    assert linked.laptop.standing.failure.code == "upload_refused"
    linked.proxy.answer = None
    later = linked.here.clock() + dt.timedelta(minutes=6)
    linked.here.clock = lambda: later
    linked.laptop.catch_up()
    assert seen(linked.site) == seen(cli)
