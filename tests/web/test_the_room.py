"""The projector, the clock, the curtain, the champion and the prizes."""

import datetime as dt
import io
import re

import pytest
from playwright.sync_api import expect

from papayoo_league.club.competitions import curtain, entrants, knockouts, leagues, nights
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.people import roster
from papayoo_league.club.play import timer
from papayoo_league.club.play.sessions import Plan
from papayoo_league.http.site import Site
from papayoo_league.storage.database import Database
from tests.support.events import Event, names
from tests.support.halls import A_POLL, served

FIRST = ["Marie-Christine", "Li", "Jean-Baptiste", "Zoë", "Anne-Sophie", "Hugo", "Inès", "Karim"]
LAST = ["Vandenberghe", "Roux", "de La Rochefoucauld", "Nguyen", "Le Goff"]
CUT_OR_HIDDEN = """(all) => all.filter((one) => {
    const box = one.getBoundingClientRect(), item = one.closest("[data-fits] > *");
    return !box.height || box.bottom > innerHeight || box.right > innerWidth
        || box.right > item.getBoundingClientRect().right + 1;
}).length"""


def seat(web, count, plan=None, **split):
    everyone = [f"{FIRST[n % 8]} {LAST[n % 5]} {n // 40 or ''}".strip() for n in range(count)]
    ids = web.write(lambda tx: [player.id for player in roster.admit(tx, everyone)])
    return web.write(nights.seat, ids, plan, nights.Split(**split), yes=True).rotations[0].tables


@pytest.fixture
def url(web):
    with served(web.app) as address:
        yield address


@pytest.mark.parametrize(("players", "width", "height"), [(60, 1280, 720), (120, 1920, 1080)])
def test_every_whole_name_is_on_one_screen_before_play_and_during_it(
    web, url, phone, players, width, height
):
    tables = seat(web, players)
    page = phone(f"{url}/projector?lang=fr", viewport={"width": width, "height": height})
    for view in (".seating", ".ladder"):
        expect(page.locator(f"{view} bdi")).to_have_count(players)
        assert page.locator(f"{view} bdi").evaluate_all(CUT_OR_HIDDEN) == 0
        if view == ".seating":
            for table in tables:
                web.record("62 0 148 40", session_id=table.session_id)
            page.clock.fast_forward(A_POLL)


def test_a_large_field_turns_whole_numbered_pages_even_after_a_click(web, url, phone):
    seat(web, 200)
    page = phone(f"{url}/projector", viewport={"width": 1280, "height": 720})
    page.mouse.click(600, 400)
    count, seen = int(page.locator("#page").inner_text().split()[-1]), []
    for _turn in range(count):
        assert page.locator(".seating bdi:visible").evaluate_all(CUT_OR_HIDDEN) == 0
        seen += page.locator(".seating bdi:visible").all_inner_texts()
        page.clock.fast_forward(10_000)
    assert len(set(seen)) == 200


def test_the_clock_goes_by_the_server_and_survives_its_restart(web, url, phone, cli):
    link, scorer, clock = web.table(), web.visitor("scorer"), web.database.clock
    desk = scorer.press(scorer.get("/organiser"), "Start the clock", minutes=10)
    clock.wait(minutes=4)
    desk = scorer.press(desk, "Pause the clock")
    assert "paused, with 6:00 left" in desk.text
    clock.wait(minutes=30)
    scorer.press(scorer.press(desk, "Resume the clock"), "Add 5 minutes")
    restarted = Database(cli.db, clock=clock)
    Site(restarted).attach(web.app)
    # The browser's own date is months away from the server's.
    for path in ("/projector", link):
        page = phone(url + path)
        expect(page.locator(".clock")).to_have_text(re.compile(r"^(11:00|10:[345]\d)$"))
    clock.wait(minutes=12)
    page.clock.fast_forward(12 * 60_000)
    expect(page.locator(".clock")).to_have_text("Time is up: finish this hand.")
    web.record("62 0 148 40", session_id=1)
    web.write(nights.seat, ["Eve", "Fay", "Gus"])
    assert not web.read(timer.show).is_set
    restarted.close()


def after_the_final(web):
    """The fourth to qualify wins it. Returns the event, and the finalists in their final order."""
    event = Event(web, 5, rotations=1, table_size=5)
    [qualified] = names(event.draw())
    web.record("0 10 40 60 140", session_id=1)
    event.do(knockouts.final, 4)
    order = qualified[3::-1]
    totals = zip(order, (17, 43, 71, 119), strict=True)
    web.record(" ".join(f"{name.replace(' ', '_')}={n}" for name, n in totals), session_id=2)
    return event, order


def test_after_a_final_every_page_has_the_same_champion(web, cli):
    _event, order = after_the_final(web)
    for path in ("/", "/tonight", "/embed", "/tournaments/1"):
        text = web.visitor().get(path).text
        assert f"1 {order[0]} ▲3 placed by the final, with 17" in text, path
    assert cli("export standings --tournament Open").stdout.splitlines()[1].endswith(",17,final")


def test_the_curtain_hides_the_final_and_the_podium_is_revealed_place_by_place(web, url, phone):
    _event, order = after_the_final(web)
    web.write(curtain.edit, hidden=True)
    for path in ("/", "/tonight", "/projector", "/sessions", "/sessions/2", "/tonight.csv"):
        assert "119" not in web.visitor().get(path).text, path
    admin = web.visitor("admin")
    desk = admin.get("/organiser")
    assert f"1 {order[0]} 2 {order[1]}" in desk.text
    screens = [phone(f"{url}/projector"), phone(f"{url}/tournaments/1")]
    for place, button in (
        (3, "Reveal the podium, from third place"),
        (2, "Reveal the next place"),
        (1, "Reveal the next place"),
    ):
        admin.press(desk, button)
        desk = admin.press(desk, button)
        for page in screens:
            page.clock.fast_forward(A_POLL)
            expect(page.locator(".podium bdi")).to_have_text(order[place - 1 : 3])
    assert "119" in web.visitor().get("/sessions/2").text


def test_a_closed_league_keeps_the_home_page_until_the_next_has_a_result(web):
    web.play("Ana=62 Ben=0 Chloé=188", date=dt.date(2026, 2, 1))
    web.write(leagues.create, "Winter", LeagueSettings(last_day=dt.date(2026, 2, 28)))
    web.write(leagues.close, "Winter")
    web.write(leagues.create, "Spring", LeagueSettings(first_day=dt.date(2026, 3, 1)))
    assert "Champion: Ben" in web.visitor().get("/").text
    web.play("Ana=0 Ben=62 Chloé=188")
    assert web.visitor().get("/").text.startswith("Spring")


def test_scores_that_would_look_level_get_one_more_decimal(web):
    web.play("Ana=71 Ben=0 Chloé=179 Dev=0 Eve=0 Fay=0 Gus=0")
    assert "+35.3 " in web.visitor().get("/standings").text
    web.play("Hal=77 Ida=0 Jo=173 Kim=0 Lou=0 Max=0")
    assert "+35.29 " in web.visitor().get("/standings").text


def test_groups_come_from_a_lists_column_have_a_table_and_can_be_kept_apart(web, cli):
    event, admin = Event(web, 6, table_size=3), web.visitor("admin")
    file = (io.BytesIO(b"Nom;Club\nAna;Lyon\nBen;lyon\nDev;LYON\n"), "list.csv")
    page = admin.get("/organiser/tournaments/1")
    admin.press(admin.press(page, "Enter them", file=file, group_column="club"), "Enter them")
    cli("tournament group Open lyon --apart")
    for _rotation in range(3):
        assert all(len({"Ana", "Ben", "Dev"} & set(table)) == 1 for table in names(event.play()))
    order = [name for name in event.standings() if name in ("Ana", "Ben", "Dev")]
    table = cli.json("standings --tournament Open --group lyon")["items"]
    assert [(line["rank"], line["name"]) for line in table] == list(enumerate(order, 1))
    assert cli.problem("standings --tournament Open --group Paris")["code"] == "not_found"


def pages_of(page):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format="A4")))


def test_each_paper_takes_the_pages_that_it_should(web, url, phone):
    event, order = after_the_final(web)
    event.do(entrants.edit_group, "Juniors", order[1:3])
    event.do(entrants.disqualify, order[3])
    seat(web, 16, Plan(rounds=12), table_size=8)
    page = phone(f"{url}/sign-in")
    cookie = web.visitor("admin").client.get_cookie("papayoo_sign_in")
    name = f"{cookie.key}_{url.rpartition(':')[2]}"
    page.context.add_cookies([{"name": name, "value": cookie.value, "url": url}])
    papers = {"tournaments/1/podium": 1, "tournaments/1/press": 1, "tournaments/1/diplomas": 4}
    for path, count in (papers | {"sheets?by=surname": 3}).items():
        page.goto(f"{url}/organiser/{path}")
        assert pages_of(page) == count, path
    expect(page.locator(".directory bdi").first).to_contain_text("de La Rochefoucauld, ")


def test_the_nights_page_and_the_feed_keep_the_final_behind_the_curtain_too(web):
    after_the_final(web)
    assert "119" in web.visitor().get("/nights/2026-03-14").text
    web.write(curtain.edit, hidden=True)
    for path in ("/nights/2026-03-14", "/nights/2026-03-14.csv", "/feed.atom"):
        assert not re.search(r"\b119\b", web.visitor().get(path).html), path


def test_the_podium_is_revealed_from_the_projector_with_no_glimpse_of_the_desk(web):
    _event, order = after_the_final(web)
    admin = web.visitor("admin")
    desk = admin.press(admin.get("/organiser"), "Hide the standings")
    assert "/organiser/projector" in desk.links
    assert "Reveal" not in admin.get("/projector").text
    page = admin.press(admin.get("/organiser/projector"), "Reveal the podium, from third place")
    assert [name in page.text for name in order[:3]] == [False, False, True]
    page = admin.press(admin.press(page, "Reveal the next place"), "Reveal the next place")
    assert f"1 {order[0]} 2 {order[1]}" in page.text
    assert "Reveal" not in page.text


def test_a_tournaments_day_shows_its_other_games_under_their_own_name(web, cli):
    _event, order = after_the_final(web)
    assert "Final drawn: Open" in cli("history").stdout
    heading = "Club night"
    assert heading not in web.visitor().get("/nights/2026-03-14").text
    web.play("Eve=0 Fay=100 Gus=150")
    tournament, whole_day = web.visitor().get("/nights/2026-03-14").text.split(heading)
    assert (f"First place: {order[0]}." in tournament, "Eve" in tournament) == (True, False)
    assert "1 Eve 1 1 1 0 -83.3" in whole_day
    web.write(curtain.edit, hidden=True)
    assert "-83.3" not in web.visitor().get("/nights/2026-03-14").text


def test_a_game_played_while_waiting_for_the_prizes_changes_no_champion(web):
    _event, order = after_the_final(web)
    web.write(curtain.edit, hidden=True)
    web.write(nights.seat, order[:3], yes=True)
    web.record("200 30 20", table=1)
    for path in ("/tonight", *(f"/players/{id}" for id in range(1, 6))):
        assert not re.search(r"\b119\b", web.visitor().get(path).text), path
    for _place in range(3):
        web.write(curtain.reveal)
    assert f"1 {order[0]} 2 {order[1]}" in web.visitor().get("/projector").text
    assert f"First place: {order[0]}." in web.visitor().get("/nights/2026-03-14").text
    web.write(nights.seat, order[:3], yes=True)
    assert web.read(curtain.show).revealed == 0


def test_a_tournaments_leader_is_not_announced_as_its_winner(web):
    Event(web, 4).play()
    web.database.clock.wait(days=1)
    for path in ("/nights/2026-03-14", "/feed.atom"):
        assert "First place" not in web.visitor().get(path).html, path
