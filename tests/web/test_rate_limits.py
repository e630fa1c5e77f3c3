"""What happens at each rate limit, to whom, and after the wait. Pages and the API share them."""

import itertools
import json
import re
import time
import urllib.error
import urllib.request
from contextlib import closing

import pytest
from playwright.sync_api import expect
from sqlalchemy import event, select

from papayoo_league.app import create_app
from papayoo_league.club.access import sign_ins
from papayoo_league.club.play import rounds, table_links
from papayoo_league.http import rate_limits
from papayoo_league.storage.database import Database
from papayoo_league.storage.models import Receipt
from papayoo_league.sync import websites
from papayoo_league.web import visitors
from papayoo_league.web.first_run import FirstRun
from tests.support.api import Api
from tests.support.clubs import entry
from tests.support.commands import PROJECT
from tests.support.halls import A_POLL, Phone, served
from tests.support.rates import limits_of, use_up, wait_asked
from tests.support.servers import serving
from tests.web.test_kept_hands import FIRST, OTHER, post

HERE, ELSEWHERE = "127.0.0.1", {"REMOTE_ADDR": "192.0.2.7"}
WRONG = {"Authorization": "Bearer papayoo_wrong"}


@pytest.fixture
def api(web, stopwatch):
    return Api(web.database, web.app)


@pytest.fixture
def limits(api):
    return limits_of(api.app)


def secret_of(link):
    return link.partition("=")[2]


def test_the_manual_states_each_limit():
    manual = (PROJECT / "docs/hosting.md").read_text(encoding="utf-8")
    stated = re.findall(r"\| (?:Address|Link|Token) \| ([\d,]+) \| ([\d,]+) \|", manual)
    held = [one.limit for one in vars(rate_limits.RateLimits()).values()]
    assert stated == [(f"{one.at_once:,}", f"{one.a_minute:,}") for one in held]


def with_cookie(phone, name):
    phone.client.set_cookie(name, "made-up")
    return {"csrf": visitors.form_token("made-up")}


GUESSES = {
    "header": lambda phone: phone.client.get("/api/v1/players", headers=WRONG),
    "header of a write": lambda phone: phone.client.post("/api/v1/players", headers=WRONG),
    "form": lambda phone: phone.client.post(
        "/sign-in", data=with_cookie(phone, "papayoo_form") | {"token": "wrong"}
    ),
    "cookie": lambda phone: phone.client.post(
        "/organiser/seat", data=with_cookie(phone, visitors.COOKIE)
    ),
    "invitation": lambda phone: phone.client.get("/invitation?key=wrong"),
    "invitation's button": lambda phone: phone.client.post(
        "/invitation?key=wrong", data=with_cookie(phone, "papayoo_form")
    ),
    "welcome": lambda phone: phone.client.get("/welcome?key=wrong"),
    "challenge": lambda phone: phone.client.get("/welcome/wrong"),
    "table": lambda phone: phone.client.get("/table?key=1.wrong"),
    "table's round": lambda phone: phone.client.post("/table?key=1.wrong", data={"number": 1}),
    "table's script": lambda phone: phone.client.post("/table?key=1.wrong", data={"hand": "a"}),
}


@pytest.mark.parametrize("kind", GUESSES)
def test_each_kind_of_wrong_secret_counts_once_and_takes_no_lock(web, limits, stopwatch, kind):
    web.table()
    use_up(limits.wrong_links if "table" in kind else limits.wrong_secrets, HERE, leaving=2)
    statements, phone = [], web.visitor()
    event.listen(web.database.engine, "before_cursor_execute", lambda *x: statements.append(x[2]))
    usual = GUESSES[kind](phone).status_code
    assert GUESSES[kind](phone).status_code == usual != 429
    stopwatch.seconds += wait_asked(GUESSES[kind](phone))
    assert GUESSES[kind](phone).status_code == usual
    assert "BEGIN IMMEDIATE" not in statements
    web.table()
    assert "BEGIN IMMEDIATE" in statements


def test_a_wrong_set_up_key_counts_and_the_right_one_still_opens(tmp_path, stopwatch):
    with closing(Database(tmp_path / "new.db")) as database:
        app = create_app(database)
        run, client = FirstRun(app, database, print), app.test_client()
        use_up(limits_of(app).wrong_secrets, HERE, leaving=1)
        assert client.get("/set-up?key=wrong").status_code == 403
        wait_asked(client.get("/set-up?key=wrong"))
        wait_asked(client.post("/set-up"))
        assert client.get(f"/set-up?key={run.key}").status_code == 200


def test_signing_out_with_a_made_up_cookie_writes_nothing(web):
    phone, revision = web.visitor(), web.revision()
    assert phone.post("/sign-out", with_cookie(phone, visitors.COOKIE)).status == 200
    assert web.revision() == revision


def test_a_stranger_on_the_same_address_locks_no_right_secret_out(web, api, limits):
    link = web.table()
    for allowance in vars(limits).values():
        use_up(allowance, HERE)
    wait_asked(web.visitor().get("/ratings").response)

    for path in ("/ratings", "/rounds.csv"):
        assert api.send("GET", path, role="reader").status_code == 200
    scorer = web.visitor("scorer")
    for path in ("/organiser", "/ratings", "/ratings.csv", "/feed.atom"):
        assert scorer.get(path).status == 200
    invited = web.visitor()
    invitation = invited.get(web.write(sign_ins.invite_volunteer, "Zoë", "scorer").path)
    assert invited.post(invitation.forms[-1].action, invitation.forms[-1].fields).status == 200
    assert invited.get("/organiser/seat").response.request.path == "/organiser/seat"
    owner = web.visitor().get(f"/welcome?key={web.write(sign_ins.invite)}")
    assert owner.response.request.path == "/organiser"
    assert invited.get("/invitation?key=used").response.request.path == "/organiser"
    phone = web.visitor()
    assert phone.score(phone.get(link), "62 0 148 40").status == 200
    assert web.points() == [FIRST]


def test_the_page_is_translated_and_still_says_what_was_wrong(web, limits):
    use_up(limits.wrong_links, HERE)
    page = web.visitor().get("/table?key=1.wrong&lang=fr")
    assert "Réessayez dans 1 seconde." in page.text
    assert "QR" in page.text


@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        ("192.0.2.1", "192.0.2.2", False),
        ("198.51.100.1, 192.0.2.1", "198.51.100.2, 192.0.2.1", True),
        ("192.0.2.1:5001", "192.0.2.1:5002", True),
        ("192.0.2.1:5001", "192.0.2.2:5001", False),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
        ("2001:db8::1", "[2001:db8::ffff:2]:443", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("junk", "x" * 5000, True),
    ],
    ids=lambda value: str(value)[:25],
)
def test_behind_a_proxy_an_address_is_the_one_that_it_saw(
    proxied, stopwatch, monkeypatch, first, second, is_same
):
    once = rate_limits.Allowance(rate_limits.WRONG_SECRETS._replace(at_once=1))
    monkeypatch.setattr(limits_of(proxied.application), "wrong_secrets", once)
    statuses = [
        proxied.get("/api/v1/players", headers=WRONG | {"X-Forwarded-For": one}).status_code
        for one in (first, second)
    ]
    assert statuses == [401, 429 if is_same else 401]


@pytest.fixture(scope="module")
def proxied():
    with closing(Database.in_memory()) as database:
        yield create_app(database, behind_proxy=True).test_client()


def test_the_real_server_believes_no_forwarded_address_and_the_wait_is_enough(cli):
    def status(number):
        headers = WRONG | {"X-Forwarded-For": f"192.0.2.{number % 250}"}
        with pytest.raises(urllib.error.HTTPError) as refused:
            urllib.request.urlopen(urllib.request.Request(f"{server.api}/players", None, headers))
        with refused.value as error:
            return error.code, error.headers["Retry-After"]

    with serving(cli.db) as server:
        first = next(number for number in range(500) if status(number) == (429, "1"))
        assert first >= 100
        time.sleep(1)
        assert status(0) == (401, None)


def test_an_allowance_remembers_so_many_callers_and_no_more(stopwatch):
    allowance = rate_limits.Allowance(rate_limits.WRONG_SECRETS)
    use_up(allowance, "first")
    for caller in range(rate_limits.MOST_CALLERS):
        allowance.take(str(caller))
    allowance.take("first")


def test_a_link_cannot_record_and_undo_without_end(web, limits, stopwatch):
    link, other, phone = web.table(), web.table(["Eve", "Farid", "Gus"]), web.visitor()
    use_up(limits.link_writes, secret_of(link), leaving=2)
    page = phone.press(phone.score(phone.get(link), "62 0 148 40"), "Remove round 1")
    refused = phone.score(page, "0 62 148 40")
    assert refused.form("Save round 1").fields["points-2"] == "62"
    wait_asked(web.visitor().client.post(link, environ_base=ELSEWHERE))
    # Another spelling of its key would have an allowance of its own.
    assert web.visitor().client.post(link.replace("=", "=00")).status_code == 404
    assert post(phone, other, "a", 1, [50, 50, 150], seats="2-5-6-7") == "stored"
    assert web.points() == []

    stopwatch.seconds += wait_asked(refused.response)
    stored = phone.press(refused, "Save round 1")
    wait_asked(phone.press(stored, "Remove round 1").response)
    assert web.points() == [OTHER]
    renewed = web.write(table_links.issue, 1, renew=True).path
    assert post(phone, renewed, "b", 2, FIRST) == "stored"


def test_a_scorers_refused_write_keeps_its_key_and_an_admin_has_no_limit(api, limits, stopwatch):
    api.token("scorer")
    api.token("admin")
    use_up(limits.token_writes, 1, leaving=1)
    use_up(limits.token_writes, 2)
    use_up(limits.receipt_bytes, 2)
    keyed = {"role": "scorer", "headers": {"Idempotency-Key": "k"}}
    api.post("/players", {"name": "Ana"}, role="scorer")
    refused = api.send("POST", "/players", {"name": "Ben"}, **keyed)
    assert len(api.get("/players", role="scorer")["items"]) == 1
    api.post("/players", {"name": "Chloé"}, headers=keyed["headers"])
    stopwatch.seconds += wait_asked(refused)
    api.post("/players", {"name": "Dev"}, status=201, **keyed)


def test_every_form_of_a_scorer_is_counted(web, limits):
    web.table()
    scorer = web.visitor("scorer")
    csrf = visitors.form_token(scorer.client.get_cookie(visitors.COOKIE).value)
    use_up(limits.token_writes, 1)
    paths = {
        re.sub(r"<any\('?([\w-]+).*?>|<.*?>", lambda part: part[1] or "1", rule.rule)
        for rule in web.app.url_map.iter_rules()
        if "POST" in rule.methods and rule.rule.startswith("/organiser")
    }
    statuses = {path: scorer.post(path, {"csrf": csrf}).status for path in paths}
    assert {path: one for path, one in statuses.items() if one not in (403, 404, 429)} == {}
    refused = scorer.score(scorer.get("/organiser/sessions/1/score"), "62 0 148 40")
    wait_asked(refused.response)
    assert refused.form("Save round 1").fields["points-3"] == "148"
    assert "Too many changes were sent" in refused.text
    assert scorer.post("/sign-out", {"csrf": csrf}).status == 200


def test_a_reader_cannot_fill_the_club_with_sign_ins(web, api, limits):
    token, phone = api.token("reader"), web.visitor()
    use_up(limits.token_writes, 1)
    wait_asked(phone.press(phone.get("/sign-in"), "Sign in", token=token).response)


def test_resending_under_new_keys_stores_only_so_many_bytes(web, api, limits, stopwatch):
    api.token("scorer")
    path, body = f"{api.seat()}/rounds", {"number": 1, "scores": FIRST}
    use_up(limits.receipt_bytes, 1, leaving=10_000)

    def send(key):
        return api.send("POST", path, body, role="scorer", headers={"Idempotency-Key": str(key)})

    first = send(0)
    key = next(key for key in range(1, 50) if send(key).status_code == 429)
    sizes = [
        len(json.dumps(a)) for a in web.read(lambda tx: list(tx.scalars(select(Receipt.answer))))
    ]
    assert sum(sizes[:-1]) < 10_000 <= sum(sizes)
    api.post(path, {"number": 2, "scores": OTHER}, role="scorer")
    stopwatch.seconds += wait_asked(send(key))
    assert send(0).json == first.json
    assert send(key).status_code == 200


def test_strangers_download_the_whole_history_only_so_often(api, limits, stopwatch):
    use_up(limits.long_reads, HERE, leaving=2)
    days = (f"from=2026-01-{day:02}" for day in itertools.count(1))

    def download(name, **options):
        return api.send("GET", f"/{name}.csv?{next(days)}", role=None, **options)

    assert download("rounds").status_code == download("sessions").status_code == 200
    refused = download("rounds")
    assert "Retry-After" in refused.headers["Access-Control-Expose-Headers"]
    assert download("rounds", environ_base=ELSEWHERE).status_code == 200
    api.get("/standings")
    stopwatch.seconds += wait_asked(refused)
    assert download("rounds").status_code == 200


@pytest.mark.parametrize(
    "path", ["/api/v1/standings", "/standings", "/ratings.csv", "/feed.atom", "/embed"]
)
def test_a_strangers_reads_are_counted_unless_cached(web, limits, stopwatch, path):
    use_up(limits.long_reads if path == "/feed.atom" else limits.reads, HERE, leaving=1)
    stopwatch.seconds += 0.01
    client = web.visitor().client
    assert [client.get(path).status_code for _ in range(3)] == [200] * 3
    web.table()
    refused = client.get(path)
    wait = wait_asked(refused)
    assert client.get(path, environ_base=ELSEWHERE).status_code == 200
    assert client.get(path).status_code == 200
    web.table()
    stopwatch.seconds += wait
    assert client.get(path).status_code == 200


def test_a_sync_takes_it_as_later_and_the_right_token_gets_through(web, api, limits, cli):
    use_up(limits.wrong_secrets, HERE)
    with served(web.app) as url:
        problem = cli.problem("sync --token wrong", url)
        assert (problem["code"], "in 1 second" in problem["detail"]) == (websites.UNREACHABLE, True)
        assert cli.json(f"sync --token {api.token('admin')}", url)["conflicts"] == 0


def test_a_phone_keeps_its_rounds_and_sends_them_after_the_wait(web, limits, stopwatch, phone):
    link = web.table()
    use_up(limits.link_writes, secret_of(link))
    with served(web.app) as url:
        one = Phone(phone(url + link))
        with one.page.expect_response(lambda answer: answer.status == 429):
            one.save(FIRST)
        one.says("Save round 2")
        one.save(OTHER)
        one.says("Round 2 waits on this phone.")
        assert (web.points(), len(one.holds())) == ([], 2)
        stopwatch.seconds += 12
        one.catch_up()
        assert (web.points(), one.holds()) == ([FIRST, OTHER], [])


def test_a_phone_with_a_replaced_link_stays_put_and_then_seldom_asks(web, limits, stopwatch, phone):
    with served(web.app) as url:
        one, polls = Phone(phone(url + web.table())), []
        one.type([62])
        web.write(table_links.issue, 1, renew=True)
        use_up(limits.wrong_links, HERE)
        one.page.clock.fast_forward(A_POLL)
        expect(one.page.locator("#offline")).to_be_visible()
        assert one.typed()[0] == "62"
        stopwatch.seconds += 1
        one.page.clock.fast_forward(A_POLL)
        one.says("This link was replaced")
        one.page.on("request", lambda request: polls.append(request.url))
        for _poll in range(5):
            one.page.clock.fast_forward(A_POLL)
        with one.page.expect_response(lambda answer: answer.status == 404):
            one.page.clock.fast_forward(60_000)
        assert len(polls) == 1


def test_a_live_page_stays_up_and_then_catches_up(web, limits, stopwatch, phone):
    web.table()
    with served(web.app) as url:
        page = phone(f"{url}/sessions/1")
        use_up(limits.reads, HERE)
        web.write(rounds.add, 1, entry("62 0 148 40"))
        page.clock.fast_forward(A_POLL)
        expect(page.locator("#offline")).to_be_visible()
        stopwatch.seconds += 60
        page.clock.fast_forward(A_POLL)
        expect(page.locator("#live")).to_contain_text("148")
