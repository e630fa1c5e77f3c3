import datetime as dt
from concurrent.futures import ThreadPoolExecutor

import pytest

from papayoo_league.club import history, settings
from papayoo_league.club.competitions import draws, entrants, join_and_leave, nights, tournaments
from papayoo_league.club.competitions.nights import Split
from papayoo_league.club.competitions.tournaments import TournamentSettings
from papayoo_league.club.play import conflicts, corrections, sessions, table_links, table_numbers
from papayoo_league.club.settings import ClubChanges
from tests.support.api import Api
from tests.support.clubs import TONIGHT, entry

FIRST = [62, 0, 148, 40]


def test_a_link_scores_its_table_without_an_account_even_in_a_private_club(web):
    link, phone = web.table(), web.visitor()
    web.write(settings.edit, ClubChanges(private=True))
    page = phone.score(phone.get(link), "62 0 rest 40", die="hearts")
    assert "Round 1 is stored" in page.text
    assert "Round 2: Ben deals" in page.text
    [played] = web.read(sessions.show, 1).rounds
    assert (played.points, played.papayoo, played.inferred) == (FIRST, "hearts", "Chloé")
    assert web.read(history.search, action="round_recorded")[0].actor == "table link"
    assert "Sign in" in phone.get("/sessions/1").text


def test_a_link_opens_no_other_session(web):
    link, phone = web.table(), web.visitor()
    other = web.table(["Zoë", "Gus", "Hana"])
    assert phone.get(link.replace("key=1.", "key=2.")).status == 404
    assert phone.get(link[:-1]).status == 404
    page = phone.get(other)
    page.form("Save round 1").action = link
    assert phone.score(page, "250 0 0").status == 409
    assert web.points(1) == web.points(2) == []


def test_a_refusal_gives_hints_and_keeps_what_was_typed(web):
    phone = web.visitor()
    page = phone.score(phone.get(web.table()), "62 0 148 0", die="clubs")
    assert page.status == 422
    assert "The Papayoo (40 points) may have been forgotten" in page.text
    blank = phone.press(page, "Save round 1", **{"points-4": ""})
    assert "Dev has no score" in blank.text
    phone.press(blank, "Save round 1", **{"points-4": 40})
    assert web.points() == [FIRST]
    assert web.read(sessions.show, 1).rounds[0].papayoo == "clubs"


def test_phones_that_send_one_round_at_once_store_it_once(web_on_both):
    web = web_on_both
    page = web.visitor().get(web.table(rounds=1))
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _n: web.visitor().score(page, "62 0 148 40"), range(4)))
    assert web.points() == [FIRST]
    assert sum("Round 1 is stored" in answer.text for answer in answers) == 1
    assert sum("Round 1 was already recorded" in answer.text for answer in answers) == 3


def test_the_second_phone_is_shown_what_was_stored_beside_its_own_points_which_are_kept(web):
    phone = web.visitor()
    page = phone.get(web.table())
    phone.score(page, "62 0 148 40")
    for _resent in range(2):
        late = phone.score(page, "0 62 148 40")
        assert (late.status, "Stored You typed Ana 62 0 Ben 0 62" in late.text) == (409, True)
        assert late.form("Save round 2").fields["points-2"] == ""
    assert web.points() == [FIRST]
    [kept] = web.read(conflicts.search)
    assert (kept.why, kept.ours, kept.theirs) == ("race", FIRST, [0, 62, 148, 40])


@pytest.mark.parametrize(
    ("button", "rounds"), [("Another hand: save it as round 2", 2), ("It is the same hand", 1)]
)
def test_the_same_points_as_the_last_round_are_always_a_question(web, clock, button, rounds):
    phone = web.visitor()
    second = phone.score(phone.get(web.table()), "62 0 148 40")
    clock.wait(minutes=20)
    asked = phone.score(second, "62 0 148 40")
    assert web.points() == [FIRST]
    phone.press(asked, button)
    assert "settled meanwhile" in phone.press(asked, button).text
    assert (web.points(), web.read(conflicts.search)) == ([FIRST] * rounds, [])


@pytest.mark.parametrize(
    ("seconds", "typed", "is_asked"),
    [(47, "250 0 0 0", True), (600, "60 2 148 40", True), (181, "250 0 0 0", False)],
)
def test_a_hand_close_to_another_phones_in_time_or_points_is_a_question(
    web, clock, seconds, typed, is_asked
):
    link, first, second = web.table(), web.visitor(), web.visitor()
    first.score(first.get(link), "62 0 148 40")
    clock.wait(seconds=seconds)
    moved_on = second.get(link)
    assert "Round 1 is on the sheet: Ana 62 Ben 0" in moved_on.text
    page = second.score(moved_on, typed)
    assert ("Is this the same hand as round 1?" in page.text) == is_asked
    if is_asked:
        second.press(page, "It is the same hand")
    assert [kept.why for kept in web.read(conflicts.search)] == ["race"] * is_asked
    assert len(web.points()) == 2 - is_asked


def test_a_round_that_was_undone_is_typed_again_on_another_phone_with_no_question(web):
    link, first, second = web.table(), web.visitor(), web.visitor()
    page = first.score(first.score(first.get(link), "62 0 148 40"), "30 20 200 0")
    first.press(page, "Remove round 2")
    assert "Round 2 is stored" in second.score(second.get(link), "20 30 200 0").text


def test_one_phone_is_not_asked_however_quickly_it_scores(web):
    link, phone = web.table(), web.visitor()
    phone.score(phone.get(link), "62 0 148 40")
    phone.press(phone.score(phone.get(link), "250 0 0 0"), "Remove round 2")
    assert "Round 2 is stored" in phone.score(phone.get(link), "0 250 0 0").text


@pytest.mark.parametrize("since", ["an undo", "a correction", "a new seating", "half an hour"])
def test_a_link_undoes_only_a_round_that_nothing_has_followed(web, clock, since):
    address, phone = web.table(rounds=2 if since == "a new seating" else 4), web.visitor()
    page = phone.score(phone.score(phone.get(address), "62 0 148 40"), "0 0 0 250")
    assert "Remove round 2" in phone.get(address).text
    match since:
        case "an undo":
            phone.press(page, "Remove round 2")
        case "a correction":
            web.write(corrections.correct, 1, 2, entry("0 0 250 0"))
        case "a new seating":
            web.write(nights.seat, [1, 2, 3])
        case "half an hour":
            clock.wait(minutes=31)
    before = web.points()
    assert "Remove round" not in phone.get(address).text
    why = {"a new seating": "new tables were drawn", "half an hour": "over half an hour old"}
    assert why.get(since, "the sheet was changed after it") in phone.get(address).text
    state = web.read(sessions.show, 1).fingerprint
    assert "can no longer be undone" in phone.press(page, "Remove round 2", state=state).text
    assert web.points() == before


def test_a_scorer_can_undo_the_round_that_ended_a_session(web):
    web.table(rounds=1)
    scorer = web.visitor("scorer")
    over = scorer.score(scorer.get("/organiser/sessions/1/score"), "62 0 148 40")
    scorer.press(over, "Remove round 1")
    assert web.points() == []


def test_an_undo_that_is_sent_again_removes_nothing_more(web):
    phone = web.visitor()
    page = phone.score(phone.score(phone.get(web.table()), "62 0 148 40"), "0 0 0 250")
    undone = phone.press(page, "Remove round 2")
    assert "Round 2 was removed" in undone.text
    assert phone.press(page, "Remove round 2").status == 409
    phone.score(undone, "250 0 0 0")
    assert "The sheet has changed" in phone.press(page, "Remove round 2").text
    assert web.points() == [FIRST, [250, 0, 0, 0]]


def test_a_link_lapses_half_an_hour_after_the_end_and_a_correction_does_not_revive_it(web, clock):
    link, phone = web.table(rounds=1), web.visitor()
    page = phone.score(phone.get(link), "62 0 148 40")
    clock.wait(minutes=29)
    assert "Ben wins with 0" in phone.get(link).text
    clock.wait(minutes=2)
    assert "This link no longer works" in phone.get(link).text
    assert "Ben wins with 0" in phone.get(link).text
    assert phone.press(page, "Remove round 1").status == 404
    clock.wait(days=21)
    web.write(corrections.correct, 1, 1, entry("0 62 148 40"))
    web.write(sessions.reopen, 1)
    assert phone.get(link).status == 404
    fresh = web.write(table_links.issue, 1).path
    assert (phone.get(fresh).status, phone.get(link).status) == (200, 404)


def test_a_link_printed_ahead_works_on_the_night_and_not_once_it_is_abandoned(web, clock):
    link = web.table(date=TONIGHT + dt.timedelta(days=7))
    clock.wait(days=7)
    assert web.visitor().get(link).status == 200
    clock.wait(days=1)
    assert web.visitor().get(link).status == 404


def test_a_link_follows_its_table_but_a_form_for_the_old_seats_stores_nothing(web):
    link, phone = web.table(), web.visitor()
    first = phone.get(link)
    second = phone.score(first, "62 0 148 40")
    web.write(join_and_leave.leave, 1, ["Ben"])
    assert phone.score(first, "62 0 148 40").status == 200
    assert "Add it only if Ben played it." in phone.score(second, "0 62 148 40").text
    phone.score(phone.get(link), "250 0 0")
    assert web.points(1) == [FIRST, [250, None, 0, 0]]
    assert web.write(table_links.issue, 1).path == link
    web.write(table_links.issue, 1, renew=True)
    assert phone.get(link).status == 404


def test_a_table_cannot_reopen_what_the_organiser_ended_or_drew_from(web):
    phone = web.visitor()
    link = web.table()
    phone.score(phone.get(link), "62 0 148 40")
    web.write(sessions.finish, 1)
    assert not phone.get(link).forms

    web.write(tournaments.create, "Open", TournamentSettings(rounds=1))
    web.write(entrants.add, 1, [1, 2, 3, 4])
    web.write(draws.draw, 1)
    page = phone.score(phone.get(web.write(table_links.issue, 2).path), "62 0 148 40")
    web.write(draws.draw, 1)
    assert "Ask the organiser" in phone.press(page, "Remove round 1").text
    assert web.points(2) == [FIRST]


def test_a_link_does_not_keep_its_seating_from_being_drawn_again(web_on_both):
    web = web_on_both
    web.write(nights.seat, ["Ana", "Ben", "Chloé"])
    link = web.write(table_links.issue, web.read(table_numbers.session_at, 1).id).path
    web.write(nights.seat, [1, 2, 3], split=Split(redraw=True))
    assert web.visitor().get(link).status == 200
    web.write(nights.seat, [1, 2, 3, "Dev"], split=Split(redraw=True))
    assert web.visitor().get(link).status == 404


def test_the_command_line_and_the_api_give_the_same_link_and_curtain(web, cli):
    cli("seat Ana Ben Chloé")
    api, link = Api(web.database, web.app), cli.json("link --table 1")
    assert api.post("/sessions/1/link", role="scorer") == link
    assert api.problem("POST", "/sessions/1/link", role="reader")["status"] == 403
    shown = cli("link --url https://club.example/papayoo/").stdout
    assert shown.startswith(f"https://club.example/papayoo{link['path']}\n")
    assert cli.json("link --renew") != link
    assert cli.run("link --url club.example").exit_code == 2

    assert cli.json("curtain --hide")["hidden"]
    assert "are hidden" in cli("curtain").stdout
    assert api("PUT", "/curtain", {"hidden": True}) == api.get("/curtain")
    assert "hidden until the prizes" in web.visitor().get("/projector").text


def test_a_lapsed_link_shows_a_private_clubs_result_only_until_the_next_night(web, clock):
    link, phone = web.table(rounds=1), web.visitor()
    phone.score(phone.get(link), "62 0 148 40")
    web.write(settings.edit, ClubChanges(private=True))
    clock.wait(hours=12)
    assert "Ben wins with 0" in phone.get(link).text
    clock.wait(days=2)
    assert "Ben" not in phone.get(link).html + phone.get(f"{link}&as=json").html


def test_with_no_script_blanks_are_0_once_the_250_is_placed(web):
    phone = web.visitor()
    phone.press(phone.get(web.table()), "Save round 1", **{"points-1": 62, "points-3": 188})
    assert web.points() == [[62, 0, 188, 0]]


def test_a_kept_hand_cannot_be_added_by_its_table_once_the_game_has_gone_on(web, clock):
    link, phone = web.table(), web.visitor()
    page = phone.get(link)
    phone.score(page, "62 0 148 40")
    dispute = phone.score(page, "0 62 148 40")
    clock.wait(minutes=9)
    assert "save it as round" not in phone.score(dispute, "250 0 0 0", "Save round 2").text
    assert "has gone on" in phone.press(dispute, "Another hand: save it as round 2").text
    assert web.points() == [FIRST, [250, 0, 0, 0]]
