"""The pages' questions when people come and go, and tabs that were left open."""

import datetime as dt

from papayoo_league.club.competitions import knockouts, nights
from papayoo_league.club.play import corrections, penalties, sessions, table_links
from papayoo_league.club.play.sessions import Plan
from tests.support.clubs import entry
from tests.support.events import Event, names
from tests.support.play import NAMES


def test_a_table_on_paper_gives_its_totals_before_someone_joins(web):
    web.table(NAMES[:3])
    scorer = web.visitor("scorer")
    asked = scorer.press(scorer.get("/organiser/sessions/1"), "Play on with them", name="Dev")
    assert "Has it played any on paper?" in asked.text
    asked = scorer.score(asked, "100 150 251")
    assert "501" in asked.text
    scorer.score(asked, "100 150 250")
    [sheet] = web.read(sessions.search)
    assert [(seat.total, seat.rounds) for seat in sheet.at_table] == [
        (100, 2),
        (150, 2),
        (250, 2),
        (0, 0),
    ]
    page = scorer.score(scorer.get("/organiser/sessions/1/totals"), "300 250 350 100")
    assert "Dev played rounds 3–4." in page.text
    assert "Ben wins with 250." in scorer.get("/sessions/1").text


def test_totals_are_corrected_by_their_bottom_line_or_line_by_line(web, cli):
    cli("session start Ana Ben Chloé Dev")
    cli("session leave Dev --totals 100,100,100,200")
    cli("record 200 300 300 --totals")
    admin = web.visitor("admin")
    admin.score(admin.get("/organiser/sessions/1/totals"), "210 290 300 200")
    page = admin.score(admin.get("/organiser/sessions/1/rounds/2"), "100 100 120 180")
    admin.press(page, "No: change the totals too")
    sheet = web.read(sessions.show, 1)
    assert [line.points for line in sheet.lines] == [[100, 100, 120, 180], [110, 190, 200, None]]


def test_a_table_that_went_on_by_paper_can_say_so_and_a_latecomer_picks_a_seat(web):
    web.record("Ana=62 Ben=0 Chloé=188")
    scorer = web.visitor("scorer")
    page = scorer.get("/organiser/sessions/1")
    asked = scorer.press(page, "Play on with them", name="Dev", after=1, paper="on")
    assert "Joining: Dev" in asked.text
    scorer.score(asked, "162 100 238")
    sheet = web.read(sessions.show, 1)
    assert (sheet.names[1], sheet.lines[1].points) == ("Dev", [100, None, 100, 50])


def test_the_form_for_leaving_picks_nobody_and_the_answer_names_who_left(web):
    web.record("Ana=62 Ben=0 Chloé=148 Dev=40")
    scorer = web.visitor("scorer")
    page = scorer.get("/organiser/sessions/1")
    assert scorer.press(page, "Play on without them").status == 422
    assert not web.read(sessions.show, 1).players_changed
    assert "Ben has left." in scorer.press(page, "Play on without them", player=2).text


def test_someone_who_has_gone_home_is_not_drawn_again_unless_that_is_taken_back(web):
    event, admin = Event(web, 4, rounds=2), web.visitor("admin")
    event.draw()
    web.record("62 0 148 40", session_id=1)
    asked = admin.press(admin.get("/organiser/sessions/1"), "Play on without them", player=1)
    assert "Has Player 1 gone home?" in asked.text
    page = admin.press(asked, "Gone home: leave out of later draws")
    assert event.card().players[0].withdrawn
    admin.press(page, "Put the players back as they were")
    assert not event.card().players[0].withdrawn


def test_a_scorers_leaver_waits_on_the_admins_desk(web):
    event, admin, scorer = Event(web, 4, rounds=2), web.visitor("admin"), web.visitor("scorer")
    event.draw()
    web.record("62 0 148 40", session_id=1)
    page = scorer.press(scorer.get("/organiser/sessions/1"), "Play on without them", player=1)
    assert "Player 1 will be drawn again" in page.text
    admin.press(admin.get("/organiser"), "Gone home: leave out of later draws")
    assert event.card().players[0].withdrawn


def test_a_table_of_three_can_end_when_someone_leaves(web):
    web.record("Ana=62 Ben=0 Chloé=188")
    scorer = web.visitor("scorer")
    asked = scorer.press(scorer.get("/organiser/sessions/1"), "Play on without them", player=1)
    scorer.press(asked, "End the game as it stands")
    assert [sheet.status for sheet in web.read(sessions.search)] == ["finished"]


def test_going_home_from_an_unplayed_table_of_three_finds_the_others_a_table(web):
    event, admin = Event(web, 6), web.visitor("admin")
    leaver = event.draw()[0].players[0].player_id
    page = admin.press(admin.get("/organiser/sessions/1"), "Play on without them", player=leaver)
    page = admin.press(page, "No, it has not")
    assert admin.press(page, "Gone home: leave out of later draws").status == 200
    assert [len(table.players) for table in event.tables()] == [5]


def test_the_desk_offers_to_draw_a_stale_final_again(web):
    event, admin = Event(web, 5, rotations=1, table_size=5), web.visitor("admin")
    [seated] = names(event.draw())
    web.record("0 10 40 60 140", session_id=1)
    event.do(knockouts.final, 4)
    web.write(corrections.correct, 1, 1, entry("140 10 40 60 0"))
    admin.press(admin.get("/organiser"), "Draw the final again")
    assert sorted(names(event.tables())[0]) == sorted(seated[1:])


def test_drawing_again_offers_other_seats_and_a_stale_tab_takes_nothing_back(web):
    event, admin = Event(web, 12), web.visitor("admin")
    first = event.draw()
    stale = admin.get("/organiser")
    admin.press(admin.press(stale, "Draw again"), "Draw different seats")
    assert names(event.tables()) != names(first)
    event.play(event.tables())
    event.draw()
    assert "The seating has changed" in admin.press(stale, "Take back the draw").text
    assert len(event.card().drawn) == 2


def test_replacing_a_seating_opens_with_its_terms_and_it_can_be_taken_back(web):
    web.write(nights.seat, NAMES[:4], Plan(rounds=2, friendly=True))
    scorer = web.visitor("scorer")
    desk = scorer.press(scorer.get("/organiser/seat"), "Seat them", redraw="on", others="Zoë")
    [sheet] = web.read(sessions.search)
    assert (len(sheet.seats), sheet.planned_rounds, sheet.friendly) == (5, 2, True)
    scorer.press(scorer.press(desk, "Take back the seating"), "Take back the seating")
    assert web.read(sessions.search) == []


def test_a_later_tournament_is_not_tonights_and_an_old_table_stays_on_the_desk(web):
    web.record("Ana=62 Ben=0 Chloé=188", date=dt.date(2026, 3, 13))
    Event(web, 4, date=dt.date(2026, 6, 6)).draw()
    admin = web.visitor("admin")
    for path in ("/tonight", "/projector", "/sessions"):
        assert "Player 1" not in admin.get(path).text, path
    assert "Chloé" in admin.get("/organiser").text.partition("was never finished")[2]


def test_totals_typed_on_the_wrong_table_are_removed(web):
    web.table(rounds=2)
    web.record("100 100 100 200", session_id=1, totals=True)
    admin = web.visitor("admin")
    admin.press(admin.get("/organiser/sessions/1"), "Remove the totals")
    assert web.read(sessions.show, 1).unfinished


def test_after_a_leave_and_a_join_every_page_shows_the_one_sheet(web, cli):
    cli("seat Ana Ben Chloé Dev --until 300 --date 2026-03-14")
    cli("record Ana=0 Ben=30 Chloé=200 Dev=20")
    link, admin = web.write(table_links.issue, 1).path, web.visitor("admin")
    cli("session leave Dev")
    cli("session join Zoë")
    printed = admin.get("/organiser/sheets").text
    assert "ends when someone at the table has 300 points" in printed
    assert printed.count("×") == 1 + 11
    cli("record Ana=100 Ben=37 Chloé=113 Zoë=0")
    for path in ("/sessions/1", "/organiser/sessions/1/score"):
        page = admin.get(path).text
        for row in ("Chloé 200 113 313", "Dev left, 1 round 20 · 20", "Zoë 1 round · 0 0"):
            assert row in page, path
        assert "Dev played round 1." in page
    totals = admin.get("/organiser/sessions/1").text.partition(" Total ")[2].split()[:5]
    assert sorted(map(int, totals)) == [0, 20, 67, 100, 313]
    assert "Ben wins with 67." in web.visitor().get(link).text
    assert admin.get("/organiser").response.text.count('<article class="panel table-card') == 1


def test_paper_and_its_totals_say_that_a_penalty_is_not_in_them(web):
    admin, apart = web.visitor("admin"), "Ben's penalty of 20 is added afterwards"
    web.write(nights.seat, ["Ana", "Ben", "Chloé", "Dev"])
    web.write(penalties.give, 1, "Ben", 20, "late")
    for path in ("/organiser/sheets", "/organiser/sessions/1/totals"):
        assert apart in admin.get(path).text, path


def test_a_penalty_is_shown_whether_or_not_its_player_has_a_seat(web):
    admin = web.visitor("admin")
    web.write(nights.seat, ["Ana", "Ben", "Chloé", "Dev"])
    web.write(penalties.give, 1, "Ben", 20, "late")
    assert "Ben Pen. +20" in admin.get("/organiser").text
    assert "20 for Ben (late)" in admin.get("/organiser/sessions/1/score").text
    web.write(nights.seat, ["Ana", "Chloé", "Dev"], split=nights.Split(redraw=True))
    assert "Ben left Pen. +20" in admin.get("/organiser").text
    web.write(nights.seat, ["Ana", "Ben", "Chloé", "Dev"], split=nights.Split(redraw=True))
    assert admin.get("/organiser").text.count("Ben Pen. +20") == 1
