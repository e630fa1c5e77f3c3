"""Syncs, uploads and phones' waiting rounds, when a process is killed and when they race.

Each is all or nothing, and doing it again, or twice at once, doubles nothing.
"""

import tempfile
from contextlib import closing
from functools import partial

import pytest
from werkzeug.serving import make_server

from papayoo_league.app import create_app
from papayoo_league.club import settings
from papayoo_league.club.play import conflicts
from papayoo_league.http.site import Site
from papayoo_league.storage.database import Database
from papayoo_league.sync import syncing, websites
from papayoo_league.transfers import backups, verifying
from tests.support.api import Api
from tests.support.clubs import Club
from tests.support.commands import Cli
from tests.support.copies import as_people_see_it, everything
from tests.support.halls import served
from tests.support.kills import at_once, kill_at_each_point
from tests.support.pages import Website
from tests.web.test_data import REPLACE, upload
from tests.web.test_kept_hands import FIRST, OTHER, post

SHEET = "date,round,Ana,Ben,Zoë\n2025-03-07,1,62,40,148\n2025-03-07,2,100,50,100\n".encode()
LIST = b"name\nEve\nFarid\nGus\nHugo\n"
HANDS = [[10 * number, 0, 250 - 10 * number, 0] for number in range(1, 7)]


@pytest.fixture(scope="module")
def application():
    return create_app(Database.in_memory(), language="en")


@pytest.fixture
def web(database, application, monkeypatch, tmp_path):
    """A club whose table 1 is playing by `link`."""
    # A process that is killed leaves its scratch files behind.
    monkeypatch.setattr(tempfile, "gettempdir", lambda: str(tmp_path))
    Site(database).attach(application)
    made = Website(database, application)
    made.link = made.table(rounds=20)
    return made


@pytest.fixture
def api(web):
    made = Api(web.database, web.app)
    made.token("admin")
    return made


@pytest.fixture
def laptop(web, tmp_path):
    """Makes a copy of the club on which a guest of that name has played a session."""
    opened = []

    def copy(guest):
        backups.write(web.database, tmp_path / "first.backup")
        Cli(tmp_path / f"{guest}.db")("restore", tmp_path / "first.backup")
        opened.append(Database(tmp_path / f"{guest}.db", clock=web.database.clock))
        club = Club(opened[-1])
        club.play(f"Ana=62 Ben=0 {guest}=188", f"Ana=100 Ben=50 {guest}=100")
        club.cli, club.backup = Cli(tmp_path / f"{guest}.db"), tmp_path / f"{guest}.backup"
        backups.write(club.database, club.backup)
        return club

    yield copy
    for database in opened:
        database.close()


def held(club):
    """Its players, sessions and rounds, once it has verified."""
    club.read(verifying.verify)
    card = club.read(settings.show)
    return card.players, card.sessions, card.rounds


def send(api, path, content, **options):
    return api.send("POST", path, data=content, content_type="application/octet-stream", **options)


def exchange(club, url, token):
    take = partial(club.write, syncing.sync)
    return websites.exchange(club.database, websites.link_to(url, token), take, dry_run=False)


def score_all(web):
    phone = web.visitor()
    return [post(phone, web.link, f"h{n}", n, hand) for n, hand in enumerate(HANDS, 1)]


class TestKilled:
    def test_syncing_a_file(self, web, laptop, location):
        work = partial(Cli(location), "sync", laptop("Zoë").backup)
        kill_at_each_point(web, work)
        assert held(web) == (5, 2, 2)
        assert "nothing that is new" in work().output

    def test_the_laptop_that_syncs_with_a_website(self, web, laptop, location):
        site = laptop("Zoë")
        token = site.cli.json("token create laptop --role admin")["token"]
        web.play("Ana=10 Ben=40 Yusuf=200")
        with served(create_app(site.database)) as url:
            work = partial(Cli(location).json, f"sync {url} --token {token}")
            kill_at_each_point(web, work)
            assert work()["rounds"] == 0
        assert held(web) == held(site) == (6, 3, 3)
        assert as_people_see_it(web) == as_people_see_it(site)

    def test_the_website_that_a_laptop_syncs_with(self, web, api, laptop):
        hall = laptop("Zoë")
        web.play("Ana=10 Ben=40 Yusuf=200")
        before, server = everything(hall), make_server("127.0.0.1", 0, web.app)
        line = f"sync --token {api.token('admin')}"

        def fail():
            problem = hall.cli.problem(line, f"http://127.0.0.1:{server.port}")
            assert (problem["code"], everything(hall)) == (websites.UNREACHABLE, before)

        with closing(server.socket):
            kill_at_each_point(web, server.serve_forever, fail)
        with served(web.app) as url:
            assert hall.cli.json(line, url)["sent"]["rounds"] == 0
        assert held(web) == held(hall) == (6, 3, 3)
        assert as_people_see_it(web) == as_people_see_it(hall)

    @pytest.mark.parametrize(
        ("path", "content", "then"),
        [
            ("/imports", SHEET, (5, 2, 2)),
            ("/players/from-list", LIST, (8, 1, 0)),
            ("/tournaments/from-list?name=Open", LIST, (8, 1, 0)),
            ("/seatings/from-list?confirm=true", LIST, (8, 2, 0)),
        ],
        ids=["import", "members", "field", "night"],
    )
    def test_an_upload_whose_key_then_gets_the_lost_answer(self, web, api, path, content, then):
        work = partial(send, api, path, content, headers={"Idempotency-Key": "k"})
        kill_at_each_point(web, work)
        assert work().headers["Idempotent-Replayed"] == "true"
        assert held(web) == then

    def test_restoring_from_the_browser(self, web, laptop):
        admin, content = web.visitor("admin"), laptop("Zoë").backup.read_bytes()
        web.play("Ana=10 Ben=40 Yusuf=200")
        question = partial(upload, admin, content)
        question()  # The folder for uploads is made by the process that lives on.
        kill_at_each_point(web, lambda: admin.press(question(), REPLACE))
        assert held(web) == (5, 2, 2)
        assert admin.get("/organiser/data").response.request.path == "/organiser/data"

    def test_keeping_a_hand_and_then_settling_it(self, web, api):
        post(web.visitor(), web.link, "a", 1, FIRST)
        keep = partial(post, web.visitor(), web.link, "b", 1, OTHER)
        kill_at_each_point(web, keep)
        assert keep() == "kept"
        [kept] = web.read(conflicts.search)
        settle = partial(api.send, "POST", f"/conflicts/{kept.id}/resolve", {"keep": "both"})
        kill_at_each_point(web, settle)
        assert (settle().json["code"], keep()) == ("already_settled", "already")
        assert (web.points(), web.read(conflicts.search)) == ([FIRST, OTHER], [])

    def test_the_hand_that_others_waited_for(self, web):
        phone = web.visitor()
        assert [post(phone, web.link, f"h{n}", n, HANDS[n - 1]) for n in (3, 2)] == ["kept"] * 2
        kill_at_each_point(web, partial(post, phone, web.link, "h1", 1, HANDS[0]))
        assert (web.points(), web.read(conflicts.search)) == (HANDS[:3], [])
        assert {post(phone, web.link, f"h{n}", n, HANDS[n - 1]) for n in (1, 2, 3)} == {"already"}


class TestAtOnce:
    def test_scratch_copies_are_migrated_on_several_threads(self):
        """As for each backup of PostgreSQL, and each upload of an older release's."""
        for database in at_once(*[Database.in_memory] * 3):
            with closing(database):
                assert held(Club(database)) == (0, 0, 0)

    def test_one_file_is_synced_by_command_and_by_upload_during_play(self, web, api, laptop):
        other = laptop("Zoë")

        def by_file():
            with syncing.opening(web.database, other.backup, "stick") as copy:
                return web.write(syncing.sync, copy).rounds

        def by_upload():
            return send(api, "/sync", other.backup.read_bytes()).json["rounds"]

        *added, outcomes = at_once(by_file, by_file, by_upload, partial(score_all, web))
        assert (sorted(added), set(outcomes)) == ([0, 0, 2], {"stored"})
        assert (held(web), web.points()) == ((5, 2, 8), HANDS)

    def test_two_laptops_sync_with_a_website_while_all_three_score(self, web, api, laptop):
        halls = [laptop("Zoë"), laptop("Yusuf")]
        with served(web.app) as url:
            syncs = [partial(exchange, hall, url, api.token("admin")) for hall in halls]
            plays = [
                partial(hall.play, f"Chloé={number} Dev=50 Ben={200 - number}")
                for number, hall in enumerate(halls)
            ]
            at_once(*syncs, *plays, partial(score_all, web))
            assert [sync().synced.conflicts for sync in (*syncs, syncs[0])] == [0, 0, 0]
        assert [held(club) for club in (web, *halls)] == [(6, 5, 12)] * 3
        assert as_people_see_it(web) == as_people_see_it(halls[0]) == as_people_see_it(halls[1])

    def test_two_websites_sync_with_each_other(self, web, api, laptop):
        other = laptop("Zoë")
        web.play("Ana=10 Ben=40 Yusuf=200")
        with served(web.app) as here, served(create_app(other.database)) as there:
            at_once(
                partial(exchange, web, there, api.token("admin")),
                partial(exchange, other, here, api.token("admin")),
            )
        assert held(web) == (6, 3, 3)
        assert as_people_see_it(web) == as_people_see_it(other)

    def test_a_sheet_and_a_list_are_each_uploaded_twice_during_play(self, web, api):
        uploads = [partial(send, api, "/imports", SHEET)] * 2
        uploads += [partial(send, api, "/players/from-list", LIST)] * 2
        *answers, outcomes = at_once(*uploads, partial(score_all, web))
        assert sorted(answer.status_code for answer in answers[:2]) == [200, 201]
        assert max(answer.status_code for answer in answers) < 500
        assert (set(outcomes), held(web)) == ({"stored"}, (9, 2, 8))

    def test_a_backup_is_restored_under_a_phone_which_then_sends_all_again(self, web, laptop):
        admin = web.visitor("admin")
        content = laptop("Zoë").backup.read_bytes()
        phone = web.visitor()
        assert post(phone, web.link, "h1", 1, HANDS[0]) == "stored"
        question = upload(admin, content)

        def score():
            return {post(phone, web.link, f"h{n}", n, hand) for n, hand in enumerate(HANDS, 1)}

        restored, outcomes = at_once(partial(admin.press, question, REPLACE), score)
        assert "The backup is restored" in restored.text
        assert outcomes <= {"stored", "already", "kept"}
        score()
        assert (held(web), web.points(), web.read(conflicts.search)) == ((5, 2, 8), HANDS, [])

    def test_an_outbox_arrives_in_any_order_and_twice(self, web):
        def hand(number):
            tab = web.visitor()
            tab.client.set_cookie("papayoo_phone", "0" * 16)
            return partial(post, tab, web.link, f"h{number}", number, HANDS[number - 1])

        at_once(*map(hand, [6, 5, 4, 3, 2, 1] * 2))
        assert (held(web), web.points(), web.read(conflicts.search)) == ((4, 1, 6), HANDS, [])

    def test_a_kept_hand_is_settled_three_ways_while_it_is_sent_again(self, web, api):
        post(web.visitor(), web.link, "a", 1, FIRST)
        keep = partial(post, web.visitor(), web.link, "b", 1, OTHER)
        assert keep() == "kept"
        sheets = {"ours": [FIRST], "theirs": [OTHER], "both": [FIRST, OTHER]}

        settles = [partial(api.send, "POST", "/conflicts/1/resolve", {"keep": x}) for x in sheets]
        *answers, _outcome = at_once(*settles, keep)
        assert sorted(answer.status_code for answer in answers) == [200, 409, 409]
        [won] = [answer.json["kept"] for answer in answers if answer.status_code == 200]
        assert (web.points(), web.read(conflicts.search)) == (sheets[won], [])
