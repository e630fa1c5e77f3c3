"""Players, leagues, late sheets and a tournament's field, from the organiser's pages."""

import datetime as dt
import io

import pytest

from papayoo_league.club.competitions import leagues, tournaments
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.people import players
from papayoo_league.club.play import sessions
from tests.support.events import Event, names

ROUND = "Ana=62 Ben=0 Chloé=148 Dev=40"


@pytest.fixture
def admin(web):
    return web.visitor("admin")


def yes_to_all(admin, page):
    while asked := [b for f in page.forms for b, sent in f.buttons.items() if "confirmed" in sent]:
        page = admin.press(page, asked[0])
    return page


def paper(date="2026-02-20", **columns):
    """`name="Ana Ben"` fills that column from the first seat down; `r1` is round 1."""
    return {"date": date} | {
        f"{column.removeprefix('r')}-{seat}": word
        for column, typed in columns.items()
        for seat, word in enumerate(typed.split(), 1)
    }


def test_a_late_sheet_is_stored_on_its_own_date_once_and_a_slip_keeps_what_was_typed(web, admin):
    form = admin.get("/organiser/paper")
    typed = paper(name="Ana Ben Chloé", r1="62 0 188", r2="100 100 51", total="162 100 238")
    refused = admin.press(form, "Save the sheet", **typed)
    assert "Round 2: The points add up to 251" in refused.text
    refused = admin.press(refused, "Save the sheet", **{"2-3": 50, "total-1": 126})
    assert "Ana's rounds add up to 162, but their total says 126." in refused.text
    longer = admin.press(refused, "More rounds", **{"total-1": 162})
    assert "8-1" in longer.form("Save the sheet").fields
    assert "session 1, of 2026-02-20" in admin.press(longer, "Save the sheet").text
    assert "already recorded" in admin.press(longer, "Save the sheet").text
    admin.press(form, "Save the sheet", **paper(name="Ana Ben Dev", total="100 150 250"))
    sheets = web.read(sessions.search)
    assert [(s.date.day, s.status, s.rounds_played) for s in sheets] == [(20, "finished", 2)] * 2


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (paper("", name="Ana Ben Dev", total="100 150 250"), "Give the date"),
        (paper(name="Ana Ben", total="100 150"), "not 2"),
        (paper(name="Ana Ben", total="100 150 250"), "blank"),
        (paper(name="Ana Ben Dev"), "Ana"),
        (paper(), "blank"),
    ],
)
def test_an_incomplete_sheet_says_what_it_lacks(web, admin, typed, said):
    refused = admin.press(admin.get("/organiser/paper"), "Save the sheet", **typed)
    assert said in refused.html.partition('role="alert"')[2][:300]
    assert web.read(players.search) == []


def test_a_newcomer_with_a_members_name_is_a_question_and_can_be_a_guest(web, admin):
    web.write(players.add, "Michel")
    form = admin.get("/organiser/seat")
    asked = admin.press(form, "Seat them", others="michel\nZoë\nYann", **{"as": "guests"})
    assert "Michel is already a player. Is this the same person?" in asked.text
    assert "3 players are seated" in admin.press(asked, "Yes, it is Michel").text
    assert [one.guest for one in web.read(players.search)] == [False, True, True]


def test_one_off_visitors_are_folded_away(web, admin):
    web.write(players.add, "Gus", guest=True)
    web.play("Ana=62 Ben=0 Old=188", date=dt.date(2025, 11, 1))
    web.play("Ana=62 Gus=0 Dev=188", date=dt.date(2026, 3, 7))
    regulars, _, others = admin.get("/organiser/seat").text.partition("Visitors and former")
    assert regulars.endswith("Ana Dev ")
    assert "(3) Ben Gus Old" in others


def test_a_filled_threshold_wins_over_the_radio_button(web, admin):
    form = admin.get("/organiser/start")
    admin.press(form, "Start the session", name=["Ana", "Ben", "Dev"], until=300)
    assert web.read(sessions.show, 1).until == 300


def test_a_session_is_swapped_renamed_and_redated(web, admin):
    web.record(ROUND)
    stale = admin.get("/organiser/sessions/1")
    page = admin.press(stale, "Swap their scores", one=1, other=2)
    assert "scores swapped" in page.text
    assert "The sheet has changed" in admin.press(stale, "Swap their scores", one=1, other=2).text
    asked = admin.press(page, "Give them the seat and its scores", wrong=4, right="Chloe B")
    page = admin.press(asked, "Add Chloe B as a new player")
    admin.press(page, "Change the session", date="2026-03-07")
    sheet = web.read(sessions.show, 1)
    assert (sheet.date.day, sheet.planned_rounds, sheet.names[3]) == (7, 4, "Chloe B")
    assert web.points() == [[0, 62, 148, 40]]


def test_a_list_of_players_is_shown_before_it_is_added(web, admin):
    file = (io.BytesIO("Prénom;Nom\nZoë;Roux\nYann;Le Goff\n".encode("cp1252")), "membres.csv")
    shown = admin.press(admin.get("/organiser/players"), "Add them", names="Ana", file=file)
    assert "2 names were read" in shown.text
    assert web.read(players.search) == []
    admin.press(shown, "Add them")
    assert [one.name for one in web.read(players.search)] == ["Ana", "Yann Le Goff", "Zoë Roux"]
    assert "Yann Le Goff" in admin.get("/organiser/players.csv").html
    huge = (io.BytesIO(b"Ana\n" * 200_000), "huge.txt")
    assert "This list is too long" in admin.press(shown, "Add them", file=huge).text


def test_a_player_is_renamed_marked_anonymised_or_deleted(web, admin):
    web.record(ROUND)
    page = admin.press(admin.get("/organiser/players/1"), "Save the player", name="Ben")
    assert "already a player called Ben" in page.text
    page = admin.press(page, "Save the player", name="Anne", aliases="Nana", guest="on")
    card = web.read(players.show, 1)
    assert (card.name, card.aliases, card.guest) == ("Anne", ("Ana", "Nana"), True)
    page = admin.press(page, "Save the player", name="Ana", aliases="Ana", guest=[])
    card = web.read(players.show, 1)
    assert (card.name, card.aliases, card.guest) == ("Ana", ("Anne",), False)
    assert "Delete the player" not in page.text
    admin.press(admin.press(page, "Anonymise"), "Remove the name for good")
    assert web.read(players.show, 1).anonymised
    web.write(players.add, "Typo")
    asked = admin.press(admin.get("/organiser/players/5"), "Delete the player")
    assert "Typo was deleted" in admin.press(asked, "Delete for good").text


def test_a_likely_duplicate_is_merged_after_a_preview_or_told_apart(web, admin):
    web.play(ROUND)
    web.play("Ana=62 Anna=0 Chole=188")
    desk = admin.get("/organiser").text
    assert "Chole and Chloé may be the same person" in desk
    assert "Anna and Ana" not in desk
    asked = admin.press(admin.get("/organiser/players"), "Merge into Chloé")
    assert "Sessions that move: 1. Chloé has 1 already." in asked.text
    page = admin.press(asked, "Merge into Chloé")
    assert web.standings()["Chloé"].sessions == 2
    admin.press(page, "Undo the merge")
    admin.press(admin.get("/organiser/players"), "They are two people")
    assert "the same person" not in admin.get("/organiser").text


def test_a_league_is_previewed_created_closed_and_followed_by_the_next(web, admin):
    web.play(ROUND)
    typed = {"name": "2025-2026", "from": "2025-09-01", "to": "2026-06-30", "scoring": "places"}
    form = admin.get("/organiser/leagues/new")
    shown = admin.press(form, "Preview the table", tie_break_0="wins", best=8, **typed)
    assert "Ben 10.00" in shown.text
    assert web.read(leagues.search) == []
    page = admin.press(admin.press(shown, "Create the league"), "Save the league", best="")
    assert web.read(leagues.show, 1).rules.best is None
    page = admin.press(admin.press(page, "Close the league"), "Close it with these dates")
    assert "2025-2026 is closed. Ben is the champion." in page.text
    admin.press(admin.get("/organiser/leagues/new?like=1"), "Create the league")
    old, new = web.read(leagues.search)
    assert (new.name, new.first_day, new.rules) == ("2026-2027", dt.date(2026, 9, 1), old.rules)
    page = admin.press(admin.press(page, "Reopen the league"), "Delete the league")
    admin.press(page, "Delete for good")
    assert web.read(leagues.search) == [new]


def test_the_desk_names_a_missing_backup_and_a_league_that_is_over(web, admin):
    assert "Needs attention" not in admin.get("/organiser").text
    web.play(ROUND, date=dt.date(2026, 3, 7))
    web.write(leagues.create, "Winter", LeagueSettings(last_day=dt.date(2026, 3, 8)))
    desk = admin.get("/organiser").text
    assert "no recent backup" in desk
    assert "The dates of Winter are over" in desk
    assert "Needs attention" not in web.visitor("scorer").get("/organiser").text


def test_two_people_at_the_door_do_not_undo_each_others_check_ins(web, admin):
    event = Event(web, 5)
    one, other = admin.get("/organiser/tournaments/1"), admin.get("/organiser/tournaments/1")
    one = admin.press(one, "Save who is here", here=[1, 2])
    admin.press(other, "Save who is here", here=[3])
    assert "Checked in: 2 of 5." in admin.press(one, "Save who is here", here=[1]).text
    assert [p.player_id for p in event.card().players if p.checked_in] == [1, 3]


def test_a_walk_in_can_join_a_table_that_has_begun(web, admin):
    event = Event(web, 4, rounds=2)
    event.draw()
    web.record("62 0 148 40", session_id=1)
    asked = admin.press(admin.get("/organiser/sessions/1"), "Play on with them", name="Zoë")
    admin.press(asked, "Enter them, and seat them")
    assert names(event.tables())[0][-1] == "Zoë"
    assert event.card().players[-1].guest


def test_a_field_is_changed_from_the_tournaments_page(web, admin, clock):
    event = Event(web, 9, table_size=5)
    page = admin.press(admin.get("/organiser/tournaments/1"), "Save their table", player=1)
    page = admin.press(page, "Save this pair", one=1, other=2)
    page = admin.press(page, "Draw rotation 1")
    first, second = (table.players[-1].player_id for table in event.tables())
    page = yes_to_all(admin, admin.press(page, "Swap their seats", one=first, other=second))
    assert event.tables()[0].players[-1].player_id == second
    clock.wait(minutes=5)
    page = admin.press(page, "Withdraw them", player=9)
    assert "this changes who sat from round 1" in page.text
    page = yes_to_all(admin, page)
    page = admin.press(page, "Enter them again", player=9)
    page = yes_to_all(admin, admin.press(page, "Seat them there", table=2))
    assert names(event.tables())[1][-1] == "Player 9"
    page = yes_to_all(admin, admin.press(page, "Disqualify them", player=3))
    page = admin.press(page, "Give them back their rank", player=3)
    page = admin.press(page, "Save their table", player=1, pinned_table="")
    page = admin.press(page, "Save the tournament", rotations=5)
    card = event.card()
    assert (card.rotations, card.seed, card.players[0].pinned_table) == (5, 7, None)
    admin.press(admin.press(page, "Delete the tournament"), "Delete for good")
    assert web.read(tournaments.search) == []


@pytest.mark.parametrize(
    "path", ["leagues", "leagues/new", "players/1", "tournaments", "tournaments/1/door"]
)
def test_these_pages_are_an_admins(web, path):
    Event(web, 3)
    scorer = web.visitor("scorer")
    assert scorer.get(f"/organiser/{path}").status == 403
    csrf = scorer.get("/sign-in").form("Sign out").fields["csrf"]
    before = web.revision()
    for button in ("", "/edit", "/delete", "/check-in"):
        sent = scorer.client.post(f"/organiser/{path}{button}", data={"csrf": csrf, "name": "X"})
        assert sent.status_code in (403, 404, 405)
    assert web.revision() == before


@pytest.mark.parametrize(
    ("path", "button", "theirs"),
    [
        ("sessions/1", "Change the session", {"friendly": "on"}),
        ("leagues/1", "Save the league", {"scoring": "places"}),
        ("tournaments/1", "Save the tournament", {"date": "2027-01-09"}),
        ("players/1", "Save the player", {"name": "Anaïs"}),
    ],
)
def test_a_form_left_open_asks_before_it_undoes_someone_elses_change(
    web, admin, path, button, theirs
):
    web.record(ROUND)
    web.write(leagues.create, "L")
    web.write(tournaments.create, "T")
    older = admin.get(f"/organiser/{path}")
    admin.press(older, button, **theirs)
    before = web.revision()
    asked = admin.press(older, button)
    assert web.revision() == before
    admin.press(asked, "Save mine all the same")
    assert web.revision() != before
