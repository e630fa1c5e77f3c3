"""The pages in Chromium, at a phone's size, served by the real command."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from papayoo_league.club.access import tokens
from papayoo_league.club.competitions import curtain, nights
from papayoo_league.club.competitions.nights import Split
from papayoo_league.club.play import sessions
from papayoo_league.storage.database import Database
from tests.support import busy_clubs
from tests.support.busy_clubs import MARKUP, ORGANISERS, PUBLIC
from tests.support.commands import Cli
from tests.support.pages import Website
from tests.support.servers import serving

AUDIT = Path(__file__).with_name("audit.js").read_text("utf-8")
A_POLL = 4500

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def hall(browser, tmp_path_factory, empty_club_file):
    path = shutil.copy(empty_club_file, tmp_path_factory.mktemp("hall") / "club.db")
    database = Database(path)
    club = Website(database, None)
    link = busy_clubs.fill(club)
    with serving(path, "--prefix", "club", env={"PAPAYOO_LANG": "en"}) as server:
        yield SimpleNamespace(club=club, url=server.url, link=link, path=path)
        assert "key=" not in server.log()
        assert "Traceback" not in server.log()
    database.close()


def new_table(hall):
    link = hall.club.table()
    return hall.url + link, hall.club.read(sessions.search)[-1].id


def fill(page, **points):
    for name, figure in points.items():
        page.get_by_label(name, exact=True).fill(str(figure))


def save(page, number):
    page.get_by_role("button", name=f"Save round {number}").tap()


def test_a_whole_session_is_scored_from_two_phones(hall, phone):
    url, session = new_table(hall)
    page, other = phone(url), phone(url)
    countdown = page.locator(".countdown")

    # A miscount is explained, and what was typed stays.
    fill(page, Ana=62, Ben=0, Chloé=148, Dev=0)
    expect(countdown).to_have_text("Points to place 40", use_inner_text=True)
    save(page, 1)
    expect(page.get_by_role("alert")).to_contain_text("Papayoo (40 points) may have been forgotten")
    expect(page.get_by_label("Chloé", exact=True)).to_have_value("148")
    page.get_by_label("Dev takes the rest").tap()
    expect(page.get_by_label("Dev", exact=True)).to_have_attribute("placeholder", "40")
    page.get_by_role("radio", name="hearts").tap()
    page.get_by_role("button", name="Save round 1").dblclick()
    expect(page.get_by_text("Round 1 is stored.")).to_be_visible()

    # The other phone follows. Then both enter round 2, this one by its cards.
    other.clock.fast_forward(A_POLL)
    expect(other.get_by_text("Round 2: Ben deals.")).to_be_visible()
    expect(other.get_by_text("Someone else has just entered round 1.")).to_be_visible()
    fill(other, Ana=250)
    page.get_by_label("Tap cards").tap()
    for name, cards in {"Ana": ["Payoo 20", "Payoo 5"], "Ben": ["the Papayoo"]}.items():
        page.get_by_role("radio", name=name).tap()
        for card in cards:
            page.get_by_role("button", name=card, exact=True).tap()
    page.get_by_role("button", name="Payoo 5, Ana").tap()
    expect(countdown).to_contain_text("185")
    save(page, 2)
    expect(page.get_by_role("alert")).to_contain_text("Nobody has Payoo 1")
    expect(page.get_by_role("button", name="Payoo 5, Ben")).to_be_visible()
    page.get_by_role("radio", name="Dev").tap()
    page.get_by_role("button", name="This player takes the rest").tap()
    save(page, 2)
    expect(page.get_by_text("Round 2 is stored.")).to_be_visible()
    other.clock.fast_forward(A_POLL)
    save(other, 3)
    expect(other.locator("details.problem")).to_contain_text("Ana 20 250", use_inner_text=True)

    # The round reaches the server, but the wifi drops before the answer comes.
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    expect(page.get_by_label("Tap cards")).to_be_checked()
    page.get_by_label("Type points").tap()
    fill(page, Ana=100, Ben=100, Chloé=50, Dev=0)
    page.route(lambda address: address.startswith(url), lose_the_answer)
    save(page, 3)
    expect(page.get_by_text("No connection.")).to_be_visible()
    page.unroute_all(behavior="wait")
    page.clock.fast_forward(A_POLL)
    expect(page.get_by_text("Round 3 was already recorded.")).to_be_visible()

    # The last round is mistyped, undone, and entered again from a keyboard.
    fill(page, Ana=0, Ben=0, Chloé=0, Dev=250)
    save(page, 4)
    expect(page.get_by_text("This session is over")).to_be_visible()
    page.get_by_text("Undo the last round").tap()
    page.get_by_role("button", name="Remove round 4").tap()
    expect(page.get_by_label("Dev", exact=True)).to_have_value("250")
    page.get_by_label("Ana", exact=True).select_text()
    page.get_by_label("Ana", exact=True).focus()
    page.keyboard.type("0\n0\n250\n0\n")
    expect(page.get_by_text("Ben wins with 145.")).to_be_visible()
    assert hall.club.points(session) == [
        [62, 0, 148, 40],
        [20, 45, 0, 185],
        [100, 100, 50, 0],
        [0, 0, 250, 0],
    ]


def test_a_round_is_scored_without_javascript(hall, phone):
    url, session = new_table(hall)
    page = phone(url, java_script_enabled=False)
    expect(page.get_by_text("Tap cards")).to_be_hidden()
    fill(page, Ana=62, Ben=0, Chloé=148)
    page.get_by_label("Dev takes the rest").check()
    page.get_by_label("Ana", exact=True).press("Enter")
    expect(page.get_by_text("Round 1 is stored.")).to_be_visible()
    assert hall.club.points(session) == [[62, 0, 148, 40]]


def test_the_projector_polls_conditionally_and_hides_the_standings(hall, phone):
    url = f"{hall.url}/projector"
    page = phone(url, viewport={"width": 1280, "height": 720})
    with page.expect_response(lambda response: response.status == 304):
        page.clock.resume()
        for _poll in range(6):
            page.clock.fast_forward(A_POLL)
            page.wait_for_timeout(100)
    hall.club.write(curtain.edit, hidden=True)
    page.clock.fast_forward(A_POLL)
    expect(page.get_by_text("hidden until the prizes")).to_be_visible()
    hall.club.write(curtain.edit, hidden=False)
    page.context.set_offline(True)
    page.clock.fast_forward(A_POLL)
    expect(page.get_by_text("No connection.")).to_be_visible()


def signed_in(hall, phone, name):
    page = phone(f"{hall.url}/sign-in")
    page.get_by_label("Token").fill(hall.club.write(tokens.create, name, "admin").token)
    page.get_by_role("button", name="Sign in").tap()
    expect(page.get_by_role("heading", name="Desk")).to_be_visible()
    return page


def test_save_is_in_view_with_six_players(hall, phone):
    link = hall.club.table(["Ana", "Ben", "Chloé", "Dev", "Gus", "Hana"])
    page = phone(hall.url + link, viewport={"width": 360, "height": 640})
    expect(page.get_by_role("button", name="Save round 1")).to_be_in_viewport(ratio=1)


def test_everyone_can_be_unticked_and_a_form_is_sent_once(hall, phone):
    page = signed_in(hall, phone, "Ben")
    page.goto(f"{hall.url}/organiser/seat")
    expect(page.locator("[name=player]:checked").first).to_be_attached()
    page.get_by_role("button", name="Untick all").tap()
    expect(page.locator("[name=player]:checked")).to_have_count(0)
    # The page is held where it is, as by a slow server, and counts what it would have sent.
    page.evaluate("""() => {
        window.sent = 0;
        addEventListener("submit", (e) => { sent += !e.defaultPrevented; e.preventDefault(); });
    }""")
    page.get_by_role("button", name="Seat them").dblclick()
    page.get_by_role("button", name="Seat them").press("Enter")
    assert page.evaluate("sent") == 1


def test_every_page_fits_a_phone_is_labelled_and_has_enough_contrast(hall, phone):
    page = signed_in(hall, phone, "Ana")

    def audit(name):
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate(AUDIT) == [], (name, scheme)

    for path in (*PUBLIC, *ORGANISERS, hall.link):
        page.goto(hall.url + path)
        assert MARKUP in page.locator("html").text_content(), path
        assert page.locator("blink").count() == 0, path
        audit(path)
    page.get_by_label("Tap cards").tap()
    for seat in range(8):
        page.locator("[name=taker]").nth(seat).check()
        page.locator(".card").nth(seat).click()
    save(page, 2)
    expect(page.get_by_role("alert")).to_be_visible()
    audit("the cards, refused")


def test_ten_tables_fit_the_projector(phone, cli):
    database = Database(cli.db)
    names = [f"Anne-Sophie Vandenberghe {number}" for number in range(40)]
    Website(database, None).write(nights.seat, names, split=Split(table_size=4))
    database.close()
    with serving(cli.db) as server:
        page = phone(f"{server.url}/projector", viewport={"width": 1280, "height": 720})
        expect(page.locator(".table-card").nth(9)).to_be_in_viewport(ratio=1)


def test_a_published_site_keeps_its_look_when_opened_from_a_folder(hall, phone, tmp_path):
    Cli(hall.path)("publish", tmp_path / "site")
    page = phone((tmp_path / "site/index.html").as_uri())
    page.get_by_role("link", name="Li", exact=True).first.tap()
    expect(page.get_by_text("Rating over time")).to_be_visible()
    expect(page.locator(".masthead")).to_have_css("background-color", "rgb(20, 70, 60)")
