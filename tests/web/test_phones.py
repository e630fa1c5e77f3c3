"""Phones in Chromium, with bad wifi. `PAPAYOO_HANDS=1000` makes the seeded test a long one."""

import os
import random
from collections import Counter

import pytest
from playwright.sync_api import expect

from papayoo_league.club import history
from papayoo_league.club.competitions import join_and_leave
from papayoo_league.club.play import conflicts, penalties, sessions, table_links
from papayoo_league.transfers import verifying
from tests.support.browsing import serious_violations
from tests.support.halls import Phone, served
from tests.support.play import play_round

HANDS = [[62, 0, 148, 40], [105, 30, 15, 100], [0, 200, 20, 30], [10, 40, 60, 140]]


@pytest.fixture
def table(web, phone):
    """Opens a link on a new phone: that of one table of four, unless another is given."""
    with served(web.app) as url:
        link = web.table()

        def open_link(other=None):
            return Phone(phone(url + (other or link)))

        open_link.url = url
        yield open_link


def wait(web, *phones, minutes=6):
    web.database.clock.wait(minutes=minutes)
    for one in phones:
        one.page.clock.fast_forward(minutes * 60_000)


def test_a_whole_session_is_played_with_no_wifi(web, table):
    one = table()
    one.wifi = "down"
    one.save([62, 0, 148, 30])
    one.says("The points add up to 240, not 250.")
    one.save(HANDS[0])
    one.wifi = "login"
    one.save(HANDS[1])
    one.says("Totals, with the waiting rounds Ana 167")
    one.says("Round 3: Chloé deals.")
    assert serious_violations(one.page) == []
    one.press("Change round 2")
    one.save()
    one.wifi = "deaf"
    one.save(HANDS[2])
    one.save(HANDS[3])
    one.says("That was the last round.")
    one.catch_up()
    one.says("Ana wins with 177.")
    expect(one.page.locator("#offline")).to_be_hidden()
    assert (web.points(), web.read(conflicts.search)) == (HANDS, [])


def test_what_is_typed_or_waiting_survives_a_reload_back_a_language_and_a_new_link(web, table):
    one = table()
    one.wifi = "down"
    one.save(HANDS[0])
    one.type([105, 30])
    one.page.reload()
    one.page.get_by_role("link", name="Tonight's tables").click()
    one.page.go_back()
    one.page.get_by_role("link", name="Français").click()
    one.says("Valider la manche 2")
    assert one.typed() == ["105", "30", "", ""]
    renewed = web.write(table_links.issue, 1, renew=True).path
    one.catch_up()
    one.says("Ana 62")
    assert web.points() == []
    one.page.goto(table.url + renewed)
    one.says("Round 1 is stored.")
    assert one.typed() == ["105", "30", "", ""]


def test_the_second_phone_keeps_following_and_never_removes_a_good_round(web, table):
    a, b = table(), table()
    a.save(HANDS[0])
    a.says("Round 1 is stored.")
    b.catch_up()
    b.says("Someone else has just entered round 1.")
    b.save(HANDS[0])
    b.says("Is this the same hand as round 1?")
    assert serious_violations(b.page) == []
    b.type([10])
    for number in (2, 3):
        wait(web, a, b)
        a.save(HANDS[number - 1])
        a.says(f"Round {number} is stored.")
    b.catch_up()
    b.says("Save round 4")
    assert b.typed() == ["10", "", "", ""]
    b.press("It is the same hand")
    expect(b.page.locator("details.problem")).to_have_count(0)
    wait(web, a, b)
    b.save(HANDS[3])
    b.press("Another hand: save it as round 4")
    b.says("This session is over")
    assert (web.points(), web.read(conflicts.search)) == (HANDS, [])


def test_the_comparison_stays_when_the_other_phone_undoes_and_mends_its_round(web, table):
    a, b = table(), table()
    b.wifi = "down"
    a.save(HANDS[0])
    a.says("Round 1 is stored.")
    b.save([60, 2, 148, 40])
    b.catch_up()
    b.says("Round 1 was already stored, with other points.")
    a.undo()
    a.says("Round 1 was removed.")
    assert a.typed() == ["62", "0", "148", "40"]
    b.catch_up()
    b.says("Round 1 was removed.")
    b.says("Ana 60")
    a.save([61, 1])
    a.says("Round 1 is stored.")
    assert web.points() == [[61, 1, 148, 40]]


def test_a_waiting_hand_that_the_server_refuses_is_mended_and_the_rest_follow(web, table):
    one = table(web.table(["Ana", "Ben", "Chloé", "Dev", "Gus"]))
    one.wifi = "down"
    one.save([1, 1, 1, 1, 246])
    one.save([50, 50, 50, 50, 50])
    one.catch_up()
    one.press("Change round 1")
    one.save([1, 2, 3, 4, 240])
    one.says("Save round 3")
    one.catch_up()
    assert web.points(2) == [[1, 2, 3, 4, 240], [50] * 5]


def test_points_typed_as_someone_leaves_are_not_lost(web, table):
    one = table()
    one.save(HANDS[0])
    one.says("Round 1 is stored.")
    one.type(HANDS[1])
    web.write(join_and_leave.leave, 1, ["Ben"])
    one.catch_up()
    one.says("Ben has left.")
    one.press("Send it to the organiser")
    one.says("kept for the organiser")
    assert [kept.theirs for kept in web.read(conflicts.search)] == [HANDS[1]]


@pytest.mark.parametrize(
    ("typed", "ticked"),
    [
        ("250 0 0 _", False),
        ("260 -10 0 0", False),
        ("50+12 188 0 0", False),
        ("20+20 210 0 0", False),
        ("20+13+papayoo 177 0 0", True),
        ("rest 0 0 0", True),
    ],
)
def test_the_countdown_ticks_only_what_can_be_saved(table, typed, ticked):
    one = table()
    one.type(typed.replace("_", "").split(" "))
    assert ("✓" in one.page.locator(".countdown").inner_text()) == ticked


def test_a_row_shows_its_latest_rounds_whole_and_adds_up_on_a_small_screen(web, table):
    link = web.table(
        ["Marie-Christine Vandenberghe", "Marie-Christine Vandenbroucke", "Li", "Zoë"], rounds=12
    )
    for number in range(11):
        web.record(" ".join(map(str, HANDS[number % 4])), session_id=2, yes=True)
    web.write(penalties.give, 2, "Li", 120, "late")
    one = table(link)
    one.page.get_by_label("Tap cards").check()
    cut = "(all) => all.filter((one) => one.scrollHeight > one.clientHeight + 1).length"
    assert one.page.locator(".takers bdi").evaluate_all(cut) == 0
    for path in (link, "/sessions/2"):
        one.page.goto(table.url + path)
        expect(one.page.locator(".sheet .total").first).to_be_attached()
        assert (
            one.page.evaluate("document.querySelector('.sheet').getBoundingClientRect().right")
            <= 360
        )
        for row in one.page.locator(".sheet tbody tr").all():
            *parts, total = (int(cell or 0) for cell in row.locator("td:visible").all_inner_texts())
            assert (len(parts), sum(parts)) == (4, total)


def test_every_hand_ends_stored_once_or_waiting_for_the_organiser(web, table):
    rng, counts = random.Random(14), Counter()
    phones = [table() for _ in range(3)]
    to_play = int(os.environ.get("PAPAYOO_HANDS", 24))
    for game in range(to_play // 12 + bool(to_play % 12)):
        link = web.table(rounds=50)
        for one in phones:
            one.page.goto(table.url + link)
        hands = [_play(rng, web, phones, counts) for _ in range(min(12, to_play - 12 * game))]
        for one in phones:
            one.catch_up()
            assert one.holds() == []
        _account_for(hands, web, game + 2, counts)
    web.write(verifying.verify)
    print(dict(counts))
    assert counts["stored"] > to_play / 3


def _play(rng, web, phones, counts):
    """One hand, saved on one phone or on two, amid whatever goes wrong. Returns its points."""
    wait(web, *phones)
    points = list(play_round(rng, 4).points)
    for one in phones:
        one.wifi = rng.choice(["up"] * 5 + ["down", "deaf", "login"])
    for one in rng.sample(phones, rng.choice([1, 1, 2])):
        one.type(points)
        if rng.random() < 0.2:
            counts["reloads"] += 1
            one.page.reload()
        one.save()
    one = rng.choice(phones)
    if rng.random() < 0.15:
        one.catch_up()
        if one.page.locator("#undo:visible").count():
            with one.page.expect_response(lambda answer: answer.request.method == "POST"):
                one.page.evaluate("document.querySelector('#undo form')?.requestSubmit()")
            expect(one.page.locator("[aria-busy]")).to_have_count(0)
            one.type([""] * 4)
    return points


def _account_for(hands, web, session_id, counts):
    stored = web.points(session_id)
    waiting = [kept.theirs for kept in web.read(conflicts.search, session_id)]
    undos = web.read(history.search, session_id=session_id, action="round_undone")
    undone = [change.before["rounds"][0]["points"] for change in undos]
    assert all(points in hands for points in stored + waiting)
    for points in hands:
        assert stored.count(points) <= hands.count(points), (points, stored)
        fate = [
            name
            for name, among in {"stored": stored, "waiting": waiting, "undone": undone}.items()
            if points in among
        ]
        assert fate, f"{points} was lost"
        counts[fate[0]] += 1
    web.write(sessions.void, session_id)


def test_a_hand_that_is_mended_after_it_got_through_is_never_a_second_round(web, table):
    one = table()
    one.wifi = "deaf"
    one.save(HANDS[0])
    one.says("No connection.")
    one.press("Change round 1")
    one.type([60, 2])
    one.wifi = "up"
    one.page.clock.fast_forward(5000)
    one.says("Score sheet")
    one.save()
    one.says("Round 1 was already stored, with other points.")
    assert web.points() == [HANDS[0]]


def test_pressing_change_by_mistake_still_sends_the_hand(web, table):
    one = table()
    one.wifi = "down"
    one.save(HANDS[0])
    one.press("Change round 1")
    one.catch_up()
    assert web.points() == [HANDS[0]]


def test_an_undo_brings_its_points_back_and_keeps_what_was_being_typed(web, table):
    one = table()
    one.save(HANDS[0])
    one.says("Round 1 is stored.")
    one.type(HANDS[1])
    one.undo()
    one.says("Round 1 was removed.")
    one.save([60, 2])
    one.says("Round 1 is stored.")
    one.save()
    one.says("Round 2 is stored.")
    assert web.points() == [[60, 2, 148, 40], HANDS[1]]


def test_a_repeated_hand_is_asked_about_with_no_wifi_too(web, table):
    one = table()
    one.wifi = "down"
    one.save(HANDS[0])
    for answer in ("It is the same hand", "Another hand: save it as round 2"):
        one.save(HANDS[0])
        one.press(answer)
    one.catch_up()
    assert (web.points(), web.read(conflicts.search)) == ([HANDS[0]] * 2, [])


def test_an_undo_that_is_refused_leaves_what_was_being_typed(web, table):
    one = table()
    one.save(HANDS[0])
    one.says("Round 1 is stored.")
    one.type([105, 30])
    one.page.locator("#undo [name=state]").evaluate("(field) => { field.value = 'older'; }")
    one.undo()
    one.says("The sheet has changed")
    assert one.typed() == ["105", "30", "", ""]


def test_an_undo_whose_answer_is_lost_still_brings_its_points_back(web, table):
    one = table()
    one.save(HANDS[0])
    one.says("Round 1 is stored.")
    one.type([105, 30])
    one.wifi = "deaf"
    one.undo()
    one.says("No answer")
    one.catch_up()
    one.says("Round 1 was removed.")
    assert one.typed() == ["62", "0", "148", "40"]
    one.save([60, 2])
    one.says("Round 1 is stored.")
    assert (web.points(), one.typed()) == ([[60, 2, 148, 40]], ["105", "30", "", ""])


def test_two_tabs_of_one_phone_share_what_is_typed_and_save_it_once(web, table):
    one = table()
    other = Phone(one.page.context.new_page())
    other.page.goto(one.page.url)
    one.type(HANDS[0])
    expect(other.page.locator(".seat > input").last).to_have_value("40")
    other.save()
    other.says("Round 1 is stored.")
    expect(one.page.locator(".seat > input").last).to_have_value("")
    one.catch_up()
    assert (web.points(), web.read(conflicts.search)) == ([HANDS[0]], [])


def test_a_refused_hand_that_is_mended_keeps_its_place_in_the_queue(web, table):
    one = table(web.table(["Ana", "Ben", "Chloé", "Dev", "Gus"]))
    one.wifi = "down"
    one.save([1, 1, 1, 1, 246])
    one.save([50, 50, 50, 50, 50])
    one.says("No connection.")
    # The wifi is back for one answer.
    one.page.once("response", lambda _answer: setattr(one, "wifi", "down"))
    one.wifi = "up"
    one.page.evaluate("dispatchEvent(new Event('online'))")
    one.press("Change round 1")
    one.save([1, 2, 3, 4, 240])
    assert [hand["number"] for hand in one.holds()] == [1, 2]
    one.catch_up()
    assert web.points(2) == [[1, 2, 3, 4, 240], [50] * 5]
