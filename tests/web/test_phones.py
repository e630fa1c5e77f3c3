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
    one.says("Round 3: Chloé deals.")
    assert one.totals() == [167, 30, 163, 140]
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
    b.press("It is the same hand")
    b.type([10])
    for number in (2, 3):
        wait(web, a, b)
        a.save(HANDS[number - 1])
        a.says(f"Round {number} is stored.")
    b.catch_up()
    b.says("Save round 4")
    assert b.typed() == ["10", "", "", ""]
    wait(web, a, b)
    b.save(HANDS[3])
    b.press("Another hand: save it as round 4")
    b.says("This session is over")
    assert (web.points(), web.read(conflicts.search)) == (HANDS, [])


@pytest.mark.parametrize("while_offline", [1, 3])
def test_a_dispute_left_alone_hides_no_question_about_the_next_hand(web, table, while_offline):
    a, b = table(), table()
    b.wifi = "down"
    a.save(HANDS[0])
    a.says("Round 1 is stored.")
    typed = [[90, 60, 50, 50], HANDS[1], HANDS[2]]
    for hand in typed[:while_offline]:
        b.save(hand)
    b.wifi = "up"
    b.catch_up()
    if while_offline == 1:
        b.says("Round 1 was already stored")
        b.save(HANDS[1])
    b.says("Is this the same hand as round 1?")
    b.press("Another hand: save it as round 2")
    if while_offline == 1:
        b.says("Round 2 is stored.")
        b.save(HANDS[2])
        b.says("Round 3 is stored.")
    b.says("Save round 4")
    assert web.points() == HANDS[:3]
    assert [hand.theirs for hand in web.read(conflicts.search)] == typed[:1]


def test_a_hand_is_forgotten_only_after_a_dialogue(web, table):
    one = table()
    one.wifi = "down"
    one.save(HANDS[0])
    web.write(table_links.issue, 1, renew=True)
    one.wifi = "up"
    one.catch_up()
    forget = one.page.get_by_role("button", name="Forget it")
    answers = ["dismiss", "dismiss", "accept"]
    one.page.on("dialog", lambda dialog: getattr(dialog, answers.pop(0))())
    forget.dblclick()
    assert len(one.page.evaluate("Phone.read().hands")) == 1
    forget.click()
    assert one.page.evaluate("Phone.read().hands") == []


def test_the_comparison_stays_when_the_other_phone_undoes_and_mends_its_round(web, table):
    a, b = table(), table()
    b.wifi = "down"
    a.save(HANDS[0])
    a.says("Round 1 is stored.")
    b.save([60, 2, 148, 40])
    b.catch_up()
    b.says("Round 1 was already stored, with other points.")
    a.catch_up()  # Or the news of the other hand may come just then, and fold "Undo" away.
    a.undo()
    a.says("Round 1 was removed.")
    assert a.typed() == ["62", "0", "148", "40"]
    b.catch_up()
    b.says("Round 1 was removed.")
    b.page.get_by_text("This hand waits for the organiser:").click()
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
    one.says("This hand waits for the organiser:")
    assert [kept.theirs for kept in web.read(conflicts.search)] == [HANDS[1]]


@pytest.mark.parametrize(
    ("typed", "ticked"),
    [
        ("250 _ 0 _", True),
        ("240 0 0 _", False),
        ("260 -10 0 0", False),
        ("50+12 188 0 0", False),
        ("20+20 210 0 0", False),
        ("20+13+papayoo 177 0 0", True),
        ("rest 0 0 0", False),
    ],
)
def test_the_countdown_ticks_only_figures_that_add_up_by_themselves(table, typed, ticked):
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
            expect(one.page.locator("[aria-busy=true]")).to_have_count(0)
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
    one.says("This was typed here, and never saved: Round 1 Ana 60")
    one.says("Save round 2")
    one.press("Send it to the organiser")
    one.says("Round 1 was already stored, with other points.")
    assert web.points() == [HANDS[0]]


def test_pressing_change_by_mistake_still_sends_the_hand(web, table):
    one = table()
    one.wifi = "down"
    one.save(HANDS[0])
    one.press("Change round 1")
    one.catch_up()
    assert (web.points(), one.typed()) == ([HANDS[0]], [""] * 4)
    one.save(HANDS[1])
    one.says("Round 2 is stored.")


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
    one.wifi = "only posts"
    web.write(penalties.give, 1, "Ben", 10, "late")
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


@pytest.mark.parametrize("plan", [{"until": 250}, {"rounds": 2}], ids=["to 250", "of 2 rounds"])
def test_the_round_that_ended_a_game_is_undone_and_mended_and_does_not_come_back(web, table, plan):
    one = table(web.table(["Gus", "Hana", "Iris", "Jo"], **plan))
    one.save(HANDS[0])
    one.says("Round 1 is stored.")
    one.save([0, 50, 150, 50])
    one.says("This session is over")
    one.undo()
    one.says("Round 2 was removed.")
    one.save([100, 50, 50, 50])
    one.catch_up()
    assert one.typed() == ([""] * 4 if "until" in plan else [])
    expect(one.page.locator("main")).not_to_contain_text("never saved")
    assert web.points(2) == [HANDS[0], [100, 50, 50, 50]]


def test_a_dispute_leaves_the_top_as_soon_as_the_next_hand_is_typed(web, table):
    a, b = table(), table()
    b.wifi = "down"
    a.save(HANDS[0])
    a.says("Round 1 is stored.")
    b.save([60, 2, 148, 40])
    b.catch_up()
    adding = b.page.get_by_role("button", name="save it as round")
    expect(adding).to_be_visible()
    a.catch_up()
    expect(a.page.get_by_role("button", name="save it as round")).to_have_count(0)
    wait(web, a, b)
    b.type([105])
    expect(adding).to_have_count(0)
    b.save(HANDS[1])
    b.says("Round 2 is stored.")
    b.says("This hand waits for the organiser:")
    expect(adding).to_have_count(0)
    assert (web.points(), len(web.read(conflicts.search))) == (HANDS[:2], 1)


def test_the_form_moves_on_when_another_phone_enters_the_undone_round(web, table):
    a, b = table(), table()
    a.save(HANDS[0])
    a.says("Round 1 is stored.")
    a.undo()
    a.says("Round 1 was removed.")
    b.catch_up()
    b.save([60, 2, 148, 40])
    b.says("Round 1 is stored.")
    a.catch_up()
    assert a.typed() == [""] * 4
    wait(web, a, b)
    a.save(HANDS[1])
    a.says("Round 2 is stored.")


@pytest.mark.parametrize("wifi", ["up", "down"])
def test_a_slow_double_tap_finds_save_where_it_was_and_does_nothing(web, table, wifi):
    one = table()
    one.wifi = wifi
    for number, hand in enumerate(HANDS[:2], 1):
        one.type(hand)
        box = one.page.locator(".pad .primary").bounding_box()
        for _tap in range(2):
            one.page.touchscreen.tap(box["x"] + 50, box["y"] + 20)
            one.page.wait_for_timeout(500)
        assert one.page.locator(".pad .primary").bounding_box() == box
        one.says(f"Save round {number + 1}")
        expect(one.page.get_by_role("alert")).to_have_count(0)
    one.catch_up()
    assert (web.points(), web.read(conflicts.search)) == (HANDS[:2], [])


def test_an_impossible_hand_shows_its_cause_first_and_holds_the_later_ones(web, table):
    one = table(web.table(["Gus", "Hana", "Iris"]))
    one.wifi = "down"
    one.save([248, 1, 1])
    one.save([100, 100, 50])
    one.type([7])
    one.catch_up()
    one.says("Round 1 was not stored. The points add up to 250, but no deal gives them.")
    one.says("Waiting on this phone until round 1 is put right")
    assert (web.points(2), web.read(conflicts.search)) == ([], [])
    one.page.locator("main button").first.click()
    assert one.typed() == ["248", "1", "1"]
    expect(one.page.locator(".countdown")).not_to_contain_text("✓")
    one.type([247, 2])
    expect(one.page.get_by_role("alert")).to_have_count(0)
    one.save()
    one.says("Round 2 is stored.")
    assert (web.points(2), one.typed()) == ([[247, 2, 1], [100, 100, 50]], ["7", "", ""])


def test_a_failed_undo_says_so_in_view(web, table):
    one = table(web.table([f"Player {letter}" for letter in "ABCDEFGH"]))
    one.save([250])
    one.says("Round 1 is stored.")
    one.wifi = "down"
    one.undo()
    expect(one.page.get_by_text("No answer from the server.")).to_be_in_viewport()


def test_a_rate_limit_is_not_called_no_connection(web, table):
    one = table()
    one.wifi = "busy"
    one.save(HANDS[0])
    one.says("The server is busy.")
    expect(one.page.locator("main")).not_to_contain_text("No connection", use_inner_text=True)
    one.catch_up()
    assert web.points() == [HANDS[0]]


FIVE = ["Ana", "Bernard", "Chloé", "Marie-Christine", "Éloïse"]


@pytest.mark.parametrize(("offered", "taps"), [(False, 11), (True, 9)])
def test_the_taps_for_a_round_of_five(web, table, offered, taps):
    """62, 0, 148, 40, 0: each tap on a field, a digit or a button counts."""
    one, count = table(web.table(FIVE)), 0
    for name, figure in {"Ana": "62", "Chloé": "148", "Marie-Christine": "40"}.items():
        if figure == "40" and offered:
            one.page.get_by_label(f"{name} takes the rest").tap()
            count += 1
        else:
            one.page.get_by_label(name, exact=True).tap()
            one.page.keyboard.type(figure)
            count += 1 + len(figure)
    one.page.locator(".pad .primary").tap()
    one.says("Round 1 is stored. 62 · 0 · 148 · 40 · 0")
    assert (web.points(2), count + 1) == ([[62, 0, 148, 40, 0]], taps)
    assert one.totals() == [62, 0, 148, 40, 0]


def test_the_last_empty_field_offers_what_remains_as_the_rest(web, table):
    one = table()
    one.type([62, 0, 148])
    expect(one.page.get_by_label("Dev", exact=True)).to_have_attribute("placeholder", "40")
    one.says("Dev takes the rest 40")
    one.save()
    one.says("Round 1 is stored.")
    assert web.read(sessions.show, 1).rounds[0].inferred == "Dev"


@pytest.mark.parametrize("language", ["en", "fr"])
def test_five_players_fit_a_small_screen_with_their_fields_or_their_cards(web, table, language):
    one = table(f"{web.table(FIVE)}&lang={language}")
    one.page.set_viewport_size({"width": 360, "height": 640})
    one.save([62, 10, 118, 40, 20])
    expect(one.page.locator(".latest.stored")).to_be_visible()
    assert one.page.locator(".latest").bounding_box()["height"] < 25
    for mode, parts in (("points", ".seat > input"), ("cards", ".card, [data-remaining]")):
        one.page.locator(f"[name=mode][value={mode}]").check()
        save = one.page.locator(".pad .primary").bounding_box()
        boxes = [part.bounding_box() for part in one.page.locator(f"{parts}, .die").all()]
        assert max(box["y"] + box["height"] for box in boxes) <= save["y"] <= 640 - save["height"]
        assert one.page.evaluate("scrollY") == 0


def test_cards_come_back_from_an_undo_and_the_picker_starts_each_round_afresh(web, table):
    one = table()
    page = one.page
    page.get_by_label("Tap cards").tap()
    page.get_by_role("button", name="Payoo 20", exact=True).tap()
    page.get_by_role("radio", name="Dev").tap()
    page.get_by_role("radio", name="hearts").tap()
    one.press("This player takes the rest")
    one.save()
    one.says("Round 1 is stored.")
    expect(page.get_by_role("radio", name="Ana")).to_be_checked()
    expect(page.get_by_role("radio", name="hearts")).not_to_be_checked()
    expect(page.locator(".card[data-seat]")).to_have_count(0)
    one.undo()
    for card in ("Payoo 20, Ana", "the Papayoo, Dev"):
        expect(page.get_by_role("button", name=card)).to_be_visible()
    expect(page.get_by_role("radio", name="hearts")).to_be_checked()


def test_hands_that_release_1_1_0_left_on_a_phone_are_sent(web, table):
    one = table()
    fields = [["mode", "points"], *([f"points-{n}", str(p)] for n, p in enumerate(HANDS[0], 1))]
    address = one.page.url.removeprefix(table.url).partition("#")[0]
    held = {"address": f"{address}&lang=fr", "seats": "1-1-2-3-4", "names": list("ABCD"), "at": 0}
    hand = held | {"id": "a", "number": 1, "fields": fields, "points": HANDS[0]}
    draft = held | {"id": "b", "number": 2, "fields": [["points-1", "105"]], "points": [105]}
    box = {"hands": [hand], "drafts": {"1-1-2-3-4": draft}, "tables": {}}
    one.page.goto(f"{table.url}/ratings")
    one.page.evaluate("(box) => localStorage['papayoo.outbox.1'] = JSON.stringify(box)", box)
    one.page.goto(table.url + address)
    one.says("Round 1 is stored.")
    assert one.typed() == ["105", "", "", ""]
