"""The Data page: backups, automatic copies, exports, the zip, verifying, and the history."""

import io
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest

from papayoo_league.club import history, settings
from papayoo_league.club.access import sign_ins, tokens
from papayoo_league.club.people import merges, players
from papayoo_league.club.settings import ClubChanges
from tests.support.pages import Page

ROUND = "Ana=62 Ben=0 Chloé=148 Dev=40"
DATA = "/organiser/data"
REPLACE = "Replace the club with this backup"


def send(visitor, path, page=None, **typed):
    """The answer to the Data page's form that posts to `path`, which may be a file."""
    form = next(f for f in (page or visitor.get(DATA)).forms if f.action == f"{DATA}/{path}")
    return visitor.client.post(form.action, data=form.fields.to_dict() | typed)


def upload(visitor, content, name="club.backup"):
    return visitor.press(visitor.get(DATA), "Restore this backup", file=(io.BytesIO(content), name))


def test_a_downloaded_backup_is_restored_after_saying_what_would_be_lost(web_on_both):
    web, admin = web_on_both, web_on_both.visitor("admin")
    web.record(ROUND)
    assert "No backup has been made yet" in admin.get(DATA).text
    backup = send(admin, "backup")
    assert 'filename="club-2026-03-14-20h00.backup"' in backup.headers["Content-Disposition"]
    assert "Last backup: " in admin.get(DATA).text
    web.record("Ana=0 Ben=62 Chloé=148 Dev=40")
    question = upload(admin, backup.data, "march.backup")
    assert "1 change in the club's history is not in the backup" in question.text
    assert len(web.points()) == 2
    done = admin.press(question, REPLACE)
    assert "The backup is restored: 4 players, 1 session and 1 round" in done.text
    assert len(web.points()) == 1
    last = web.read(history.search)[-1]
    assert (last.actor, last.after["file"]) == ("admin", "march.backup")
    assert "no longer on the server" in admin.press(question, REPLACE).text


@pytest.mark.parametrize("name", ["admin", "serve --open"])
def test_the_admin_stays_signed_in_though_the_backup_has_a_namesake(web_on_both, cli, name):
    web, other = web_on_both, Path(cli.db).with_name("other.db")
    cli("token create Odile --role reader --db", other)
    cli("token create --role admin --db", other, name)
    admin = web.visitor()
    token = web.write(tokens.create, name, "admin").token
    admin.press(admin.get("/sign-in"), "Sign in", token=token)
    done = admin.press(upload(admin, other.read_bytes()), REPLACE)
    assert "The backup is restored" in done.text
    visitor = web.read(sign_ins.visitor, admin.client.get_cookie("papayoo_sign_in").value)
    assert (visitor.name, visitor.role) == ("admin (2)" if name == "admin" else name, "admin")


def test_a_file_that_is_no_backup_is_refused_by_its_own_name(web):
    admin = web.visitor("admin")
    whole, before = send(admin, "backup").data, web.revision()
    assert " a.csv is not a papayoo-league backup" in upload(admin, b"x" * 10**5, "a.csv").text
    assert " club.backup is damaged" in upload(admin, whole[:-5000]).text
    assert "Choose a file first" in admin.press(admin.get(DATA), "Restore this backup").text
    assert web.revision() == before


def test_an_automatic_copy_is_downloaded_and_restored_by_name_only(web, cli, clock):
    admin = web.visitor("admin")
    clock.wait(days=1)
    web.record(ROUND)
    page = admin.get(DATA)
    [link] = [link for link in page.links if link.endswith("night-2026-03-15.db")]
    assert admin.client.get(link).data.startswith(b"SQLite format 3")
    for name in ("../club.db", str(cli.db)):
        assert admin.client.get(f"{DATA}/copies", query_string={"name": name}).status_code == 404
        assert "no longer there" in send(admin, "copies/restore", copy=name).text
    question = Page(send(admin, "copies/restore", copy=link.partition("=")[2]).text)
    done = admin.press(question, REPLACE)
    assert web.read(settings.show).rounds == 0
    [before] = [link for link in done.links if "before-restore" in link]
    admin.press(Page(send(admin, "copies/restore", copy=before.partition("=")[2]).text), REPLACE)
    assert web.read(settings.show).rounds == 1


def test_only_an_admin_gets_the_pages_that_hold_the_clubs_data(web):
    admin, scorer, stranger = web.visitor("admin"), web.visitor("scorer"), web.visitor()
    copy = next(link for link in admin.get(DATA).links if "/copies?" in link)
    for path in (DATA, copy, "/organiser/history", "/organiser/settings"):
        assert admin.client.get(path).status_code == 200
        refused = scorer.client.get(path)
        assert (refused.status_code, "Set-Cookie" in refused.headers) == (403, False)
        assert stranger.client.get(path).location.startswith("/sign-in")
    proof = scorer.get("/sign-in").form("Sign out").fields["csrf"]
    for form in admin.get(DATA).forms + admin.get("/organiser/settings").forms:
        sent = form.fields.to_dict() | {"csrf": proof}
        assert scorer.client.post(form.action, data=sent).status_code == 403, form.action


def test_each_export_is_the_commands_file(web, cli, tmp_path):
    cli("record --date 2026-02-01 --rounds 1", *ROUND.split())
    cli("record --date 2026-03-01 --rounds 1 Ana=0 Ben=100 Chloé=150")
    cli("league create Spring --from 2026-03-01")
    admin, plain = web.visitor("admin"), {"readable": []}
    for kind, typed, options in [
        ("standings", {"format": "comma"}, "--league current --readable"),
        ("standings", {"format": "comma", "scope": "", **plain}, ""),
        (
            "standings",
            {"format": "semicolon", "scope": "league=1", "by_night": "on", **plain},
            "--league Spring --by-night --delimiter ;",
        ),
        (
            "standings",
            {"format": "comma", "scope": "", "to": "2026-02-15", **plain},
            "--to 2026-02-15",
        ),
        ("players", {"format": "comma"}, ""),
        ("ratings", {"format": "tab"}, "--delimiter tab --readable"),
        ("sessions", {"format": "comma", "from": "2026-02-15", **plain}, "--from 2026-02-15"),
        ("rounds", {"format": "comma", "to": "2026-02-15"}, "--to 2026-02-15"),
    ]:
        cli(f"export {kind} {options} --yes -o", tmp_path / "made.csv")
        assert send(admin, f"export/{kind}", **typed).data == (tmp_path / "made.csv").read_bytes()
    assert b"Ana" not in send(admin, "export/standings", scope="tonight=true", format="tab").data
    assert openpyxl.load_workbook(io.BytesIO(send(admin, "export/rounds").data)).active.max_row == 8
    refused = send(admin, "export/standings", scope="league=1", **{"from": "2026-02-15"})
    assert "Choose one of a league" in refused.text
    [kept] = [f.fields for f in Page(refused.text).forms if "scope" in f.fields]
    assert (kept["scope"], kept["from"]) == ("league=1", "2026-02-15")


def test_an_export_of_a_scope_that_is_not_offered_is_refused(web):
    admin = web.visitor("admin")
    for scope in ("season=1", "schema=1"):
        assert send(admin, "export/standings", scope=scope).status_code == 422


def test_the_zip_is_the_published_site_and_a_private_club_is_asked(web):
    admin = web.visitor("admin")
    web.play(ROUND)
    web.write(settings.edit, ClubChanges(private=True))
    question = Page(send(admin, "publish").text)
    answer = question.form("Make the site all the same").buttons["Make the site all the same"]
    with zipfile.ZipFile(io.BytesIO(send(admin, "publish", question, **answer).data)) as site:
        assert "Chloé" in site.read("index.html").decode()
        assert "static/site.css" in site.namelist()


def test_verifying_offers_to_rebuild_only_when_that_helps(web, cli):
    admin = web.visitor("admin")
    web.play(ROUND)
    sound = admin.press(admin.get(DATA), "Verify the records")
    assert "Every round follows the rules" in sound.text
    assert "out again" not in sound.text
    with closing(sqlite3.connect(cli.db)) as line, line:
        line.execute("UPDATE results SET points = 7 WHERE player_id = 1")
    found = admin.press(sound, "Verify the records")
    assert "1 stored result differs" in found.text
    assert "1 result was put right" in admin.press(found, "Work the results out again").text
    cli("verify")


def test_the_history_is_paged_and_filtered(web_on_both):
    web, admin = web_on_both, web_on_both.visitor("admin")
    web.write(players.add_all, [f"Guest {n * 1111}" for n in range(1, 53)], yes=True)
    web.play("Guest_1111=100 Guest_2222=150 Guest_3333=0")
    web.play("Guest_4444=100 Guest_12221=150 Guest_23331=0")
    first = admin.get("/organiser/history")
    assert "Token created" not in first.text
    second = admin.get(next(link for link in first.links if "page=2" in link))
    assert "Token created: admin" in second.text
    assert "Older changes" not in second.text

    def sessions_shown(query):
        text = admin.get(f"/organiser/history?{query}").text
        return [n for n in (1, 2) if f"Session {n}: round recorded" in text]

    # Players 11 and 21 are in the second session.
    assert sessions_shown("player=1") == sessions_shown("player=3") == [1]
    assert sessions_shown("session=2") == sessions_shown("player=11&session=") == [2]
    for nothing in ("player=5", "player=x", f"player={10**30}", f"page={10**30}", "session=9"):
        assert sessions_shown(nothing) == []
    web.write(merges.merge, 5, 11, yes=True)
    assert sessions_shown("player=5") == sessions_shown("player=11") == [2]
