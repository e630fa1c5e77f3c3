import datetime as dt
import json
import re
from functools import partial

import pytest

from papayoo_league.confirmations import Answers
from papayoo_league.storage.database import Database
from papayoo_league.web.public import publishing
from tests.support import busy_clubs
from tests.support.clubs import TONIGHT, Club
from tests.support.commands import Cli
from tests.support.pages import Page
from tests.support.walks import Walk


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_a_published_site_is_dated_and_all_its_links_are_relative_and_whole(location, site):
    database, cli = Database(location), Cli(location)
    key = busy_clubs.fill(Club(database)).partition(".")[2]
    database.close()
    assert cli.json("publish", site)["files"] == len(files_in(site)) - 1
    for file in site.rglob("*.html"):
        page = Page(file.read_text("utf-8"))
        assert re.search(r"Published on \d{4}-\d\d-\d\d at \d\d:\d\d", page.text), file
        assert not {"blink", "script", "form"} & page.tags
        assert key not in page.html
        for link in set(page.links) - {"#main"}:
            assert not link.startswith("/")
            assert (file.parent / link.partition("?")[0]).is_file(), (file, link)
    assert json.loads((site / "standings.json").read_bytes()) == cli.json("standings")
    assert {"index.html", "embed.html", "players/8.csv", "tournaments/1.html"} <= files_in(site)


def test_publishing_again_removes_its_own_obsolete_pages_and_nothing_else(cli, site):
    cli("record Ana=62 Ben=0 Chloé=188")
    cli("record Zoë=62 Ben=0 Chloé=188 --yes")
    cli("publish", site)
    (site / "players" / "99.html").write_text("The club's own")
    cli("player merge Zoë Ana --yes")
    assert cli.json("publish", site)["removed"] == 3
    assert {name for name in files_in(site / "players") if name.endswith("html")} == {
        *("1.html", "2.html", "3.html", "99.html")
    }


def test_old_score_sheets_are_left_out_unless_asked_for(cli, site):
    for date in ("2019-03-31", "2019-04-01", "2020-03-14"):
        cli("record Ana=62 Ben=0 Chloé=188 --rounds 1 --yes --date", date)
    cli("publish", site)
    assert {path.stem for path in (site / "sessions").iterdir()} == {"2", "3"}
    player = Page((site / "players/1.html").read_text("utf-8"))
    assert "2019-03-31" in player.text
    assert "../sessions/1.html" not in player.links
    cli("publish --from 2019-01-01", site)
    assert (site / "sessions/1.html").exists()


def test_a_private_club_asks_first(cli, site):
    cli("club edit --private")
    assert cli.problem("publish", site)["question"] == "private"
    assert not site.exists()
    cli("publish --yes", site)
    assert (site / "index.html").exists()


def test_someone_elses_page_is_not_replaced_unasked(cli, site):
    site.mkdir()
    (site / "index.html").write_text("The club's own")
    assert cli.problem("publish", site)["files"] == ["index.html"]
    assert files_in(site) == {"index.html"}


def test_a_damaged_list_of_files_removes_nothing_outside_the_site(cli, site):
    cli("publish", site)
    outside = site.parent / "notes.html"
    outside.write_text("Kept")
    (site / ".papayoo-files.json").write_text(json.dumps(["../notes.html", str(outside)]))
    cli("publish --yes", site)
    assert outside.exists()


def test_hidden_standings_are_not_published(cli, site):
    cli("record Ana=62 Ben=0 Chloé=188")
    cli("publish", site)
    cli("curtain --hide")
    assert "Publish again" in cli("publish", site).stderr
    assert "standings.csv" not in files_in(site)


def test_a_folder_that_cannot_be_written_is_explained(cli, site):
    site.write_text("A file")
    assert cli.problem("publish", site)["code"] == "unwritable_file"
    assert cli.problem("publish", site.parent / "no" / "such")["code"] == "unwritable_file"


def test_a_published_site_tells_no_pin_and_no_pair_kept_apart(cli, site):
    cli("tournament create Open")
    cli("tournament add Open Ana Ben Chloé Dev Eve Farid")
    cli("tournament pin Open Ana --table 2")
    cli("tournament apart Open Ana Ben")
    cli("tournament draw Open")
    assert cli.json("tournament show Open")["players"][0]["pinned_table"] == 2
    cli("publish", site)
    for file in site.rglob("*.*"):
        text = file.read_text("utf-8")
        assert not re.search(r'"pinned_table": ?\d|"apart_from": ?\[\s*\d', text), file
        assert "apart" not in Page(text).text or file.suffix != ".html", file


@pytest.mark.parametrize("seed", [2, 4])
def test_publishing_again_keeps_only_pages_that_a_fresh_site_would_have(seed, tmp_path):
    def contents(folder):
        dated = re.compile(rb"Published on [-0-9]+ at [0-9:]+")
        return {name: dated.sub(b"", (folder / name).read_bytes()) for name in files_in(folder)}

    walk, kept = Walk(seed), 0
    since = TONIGHT - dt.timedelta(weeks=4)
    for weeks in range(1, 9):
        date = TONIGHT - dt.timedelta(weeks=weeks)
        walk.club.play(f"Ana={weeks} Ben=100 Dev=rest", date=date)
    for turn in range(8):
        for _step in range(12 if turn else 40):
            walk.step(checked=False)
        walk.club.database.clock.wait(days=9 * (turn % 2))
        publish = partial(publishing.publish, walk.club.database, answers=Answers(), since=since)
        kept += publish(tmp_path / "site").kept
        publish(tmp_path / str(turn))
        assert contents(tmp_path / "site") == contents(tmp_path / str(turn))
    assert kept


def test_a_kept_page_that_was_deleted_or_renamed_in_is_written_again(cli, site):
    cli("record Ana=62 Ben=0 Chloé=188 --rounds 1")
    cli("publish", site)
    assert cli.json("publish", site)["unchanged"] == 3
    (site / "sessions" / "1.csv").unlink()
    assert (cli.json("publish", site)["unchanged"], "sessions/1.csv" in files_in(site)) == (0, True)
    cli("player rename Ana Anaïs")
    cli("publish", site)
    assert "Anaïs" in (site / "sessions" / "1.html").read_text("utf-8")
