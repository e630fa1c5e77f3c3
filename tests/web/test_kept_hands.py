"""Nothing that a table sends is thrown away, and the organiser chooses between two versions."""

import pytest

from papayoo_league.club.competitions import join_and_leave, leagues, nights
from papayoo_league.club.play import conflicts, rounds, sessions, table_links, table_numbers
from papayoo_league.transfers import verifying
from tests.support.play import NAMES

FIRST, OTHER = [62, 0, 148, 40], [0, 62, 148, 40]


def post(phone, link, uid, number, points, seats="1-1-2-3-4", **others):
    """As the page's script does. Returns the receipt's outcome."""
    typed = {
        f"points-{player}": taken
        for player, taken in zip(seats.split("-")[1:], points, strict=True)
    }
    sent = {"hand": uid, "seats": seats, "number": number, **typed, **others}
    return phone.client.post(link, data=sent).json["outcome"]


def kept(web):
    return [one.why for one in web.read(conflicts.search)]


def test_a_hand_that_is_sent_again_after_its_undo_is_not_stored_again(web):
    link, phone = web.table(), web.visitor()
    assert post(phone, link, "a", 1, FIRST) == "stored"
    web.write(rounds.undo, 1)
    assert post(phone, link, "a", 1, FIRST) == "already"
    assert web.points() == []


def test_undo_puts_the_points_back_and_tells_the_other_phones(web):
    link, phone = web.table(), web.visitor()
    undone = phone.press(phone.score(phone.get(link), "62 0 148 40"), "Remove round 1")
    other = web.visitor().get(link)
    assert "Round 1 was removed. Ana 62 Ben 0" in other.text
    assert other.form("Save round 1").fields["points-1"] == ""
    phone.press(undone, "Save round 1")
    assert web.points() == [FIRST]


def test_a_hand_is_judged_by_when_it_was_played_and_not_by_when_it_arrived(web, clock):
    link, first, second = web.table(), web.visitor(), web.visitor()
    post(first, link, "a", 1, FIRST, age=900)
    assert post(second, link, "b", 2, [250, 0, 0, 0]) == "stored"
    clock.wait(minutes=20)
    assert post(first, link, "c", 3, [0, 250, 0, 0], age=1190) == "kept"


def test_hands_that_came_before_their_turn_follow_once_the_missing_one_is_in(web):
    link, phone = web.table(), web.visitor()
    assert post(phone, link, "c", 3, [0, 0, 0, 250]) == post(phone, link, "b", 2, OTHER) == "kept"
    post(phone, link, "a", 1, FIRST)
    assert (web.points(), kept(web)) == ([FIRST, OTHER, [0, 0, 0, 250]], [])
    assert post(phone, link, "c", 3, [0, 0, 0, 250]) == "already"


@pytest.mark.parametrize(
    ("button", "points"),
    [
        ("Leave the sheet as it is", [FIRST]),
        ("Use the sent points for round 1", [OTHER]),
        ("Add it as round 2", [FIRST, OTHER]),
    ],
)
def test_the_organiser_chooses_between_two_versions(web_on_both, button, points):
    web = web_on_both
    link, scorer = web.table(), web.visitor("scorer")
    post(web.visitor(), link, "a", 1, FIRST)
    post(web.visitor(), link, "b", 1, OTHER)
    desk = scorer.get("/organiser")
    assert "Stored Sent Ana 62 0 Ben 0 62" in desk.text
    scorer.press(desk, button)
    assert scorer.press(desk, button).status == 409
    assert (web.points(), kept(web)) == (points, [])


@pytest.mark.parametrize("since", ["finished", "void", "lapsed", "league closed"])
def test_a_hand_that_comes_after_the_end_is_kept_and_no_player_is_told_to_reopen(web, clock, since):
    link, phone = web.table(), web.visitor()
    page = phone.score(phone.get(link), "62 0 148 40")
    if since == "lapsed":
        clock.wait(days=2)
    elif since == "league closed":
        web.write(leagues.create, "L")
        web.write(leagues.close, "L", yes=True)
    else:
        web.write(sessions.finish if since == "finished" else sessions.void, 1)
    late = phone.score(page, "0 0 0 250")
    assert "organiser" in late.text
    assert "Dev 250" in late.text
    assert "eopen" not in late.text
    assert (web.points(), kept(web)) == ([FIRST], ["ended"])


def test_a_hand_from_before_a_change_of_players_is_stored_for_those_who_played_it(web, cli):
    link, phone = web.table(), web.visitor()
    post(phone, link, "a", 1, FIRST)
    web.write(join_and_leave.join, 1, ["Zoë"])
    assert post(phone, link, "b", 2, [0, 0, 0, 250]) == "kept"
    assert "Zoë has joined." in phone.get(link).text
    [listed] = cli.json("conflict list")["items"]
    assert (listed["why"], listed["theirs"]) == ("seats", [0, 0, 0, 250])
    cli("conflict resolve 1 --keep theirs")
    assert post(phone, link, "b", 2, [0, 0, 0, 250]) == "already"
    assert web.points(1) == [[*FIRST, None], [0, 0, 0, 250, None]]
    assert len(web.read(sessions.show, 1).at_table) == 5
    web.write(verifying.verify)


def test_a_revoked_link_stores_nothing_but_shows_the_points(web):
    link, phone = web.table(), web.visitor()
    page = phone.get(link)
    web.write(table_links.issue, 1, renew=True)
    before = web.revision()
    shown = phone.score(page, "62 0 148 40")
    assert "This was not stored. Show it to the organiser: Ana 62 Ben 0" in shown.text
    assert "Sign in" not in shown.text
    assert post(phone, link, "a", 1, FIRST) == "revoked"
    assert web.revision() == before


def test_a_link_can_leave_only_so_many_hands_and_names_no_other_player(web):
    link, phone = web.table(), web.visitor()
    web.table(["Secret", "Gus", "Hana"])
    post(phone, link, "names", 1, FIRST, seats="1-1-2-3-5")
    assert "Secret" not in phone.get(link).html
    outcomes = [post(phone, link, f"h{n}", 9, FIRST) for n in range(conflicts.MOST_A_SESSION)]
    assert outcomes[-2:] == ["kept", "refused"]


def test_a_kept_hand_outlives_its_table(web):
    web.write(nights.seat, NAMES[:3])
    link, seats = (
        web.write(table_links.issue, web.read(table_numbers.session_at, 1).id).path,
        "1-1-2-3",
    )
    post(web.visitor(), link, "a", 2, [62, 0, 188], seats=seats)
    web.write(nights.cancel)
    admin = web.visitor("admin")
    desk = admin.get("/organiser")
    assert "Chloé 188" in desk.text
    admin.press(desk, "Leave the sheet as it is")
    assert kept(web) == []


def test_a_late_copy_does_not_bring_back_a_round_that_another_phone_undid(web):
    link = web.table()
    post(web.visitor(), link, "a", 1, FIRST)
    web.write(rounds.undo, 1)
    assert post(web.visitor(), link, "b", 1, FIRST) == "kept"


def test_a_misnumbered_hand_is_compared_with_the_round_that_has_its_points(web, clock):
    link, first = web.table(), web.visitor()
    post(first, link, "a", 1, FIRST)
    post(first, link, "b", 2, OTHER)
    clock.wait(minutes=4)
    post(web.visitor(), link, "c", 1, OTHER)
    assert [(one.why, one.number) for one in web.read(conflicts.search)] == [("doubt", 2)]


def test_a_race_ends_when_the_round_is_mended_and_a_stale_desk_overwrites_nothing(web):
    link, first, scorer = web.table(), web.visitor(), web.visitor("scorer")
    post(first, link, "a", 1, FIRST)
    post(web.visitor(), link, "b", 1, OTHER)
    desk = scorer.get("/organiser")
    web.write(rounds.undo, 1)
    post(first, link, "c", 1, [250, 0, 0, 0])
    assert scorer.press(desk, "Use the sent points for round 1").status == 409
    web.write(rounds.undo, 1)
    post(first, link, "d", 1, OTHER)
    assert (web.points(), kept(web)) == ([OTHER], [])
