import pytest

from papayoo_league.club import history
from papayoo_league.club.competitions import entrants, nights, tournaments
from papayoo_league.club.competitions.tournaments import TournamentSettings
from papayoo_league.club.people import players
from papayoo_league.club.play import score_sheets, seatings, sessions, table_links
from papayoo_league.presentation.printing.addresses import qr_image
from papayoo_league.web.addresses import LAN_URL
from tests.support import busy_clubs
from tests.support.clubs import entry
from tests.support.play import NAMES

ROUND = "Ana=62 Ben=0 Chloé=148 Dev=40"


def test_ticking_who_came_seats_them_once_however_often_it_is_sent(web):
    web.write(players.add_all, NAMES)
    scorer = web.visitor("scorer")
    form, ticked = scorer.get("/organiser/seat"), {"player": [1, 2, 3, 4, 5, 6], "table_size": 4}
    desk = scorer.press(form, "Seat them", **ticked, others="Zoë\r\n", rounds=3)
    assert "Still playing: tables 1 and 2." in desk.text
    assert "are still at a table" in scorer.press(form, "Seat them", **ticked).text
    seated = web.read(sessions.search)
    assert {name for sheet in seated for name in sheet.names} == {*NAMES[:6], "Zoë"}
    assert [sheet.planned_rounds for sheet in seated] == [3, 3]
    again = scorer.get("/organiser/seat")
    assert len(again.form("Seat them").fields.getlist("player")) == 7
    scorer.press(again, "Seat them", table_size=7, redraw="on")
    assert [len(sheet.seats) for sheet in web.read(sessions.search)] == [7]


def test_mistyped_names_are_asked_about_one_by_one(web):
    web.write(players.add_all, ["Éloïse", "Farid", "Chloé"])
    scorer = web.visitor("scorer")
    names = ["Eloisse", "Farida", "Chloé", ""]
    form = scorer.get("/organiser/start")
    page = scorer.press(form, "Start the session", name=names, length="until", until=300)
    page = scorer.press(page, "I meant Éloïse")
    assert "Score round 1" in scorer.press(page, "Add Farida as a new player").text
    sheet = web.read(sessions.show, 1)
    assert (sheet.names, sheet.until) == (["Éloïse", "Farida", "Chloé"], 300)


def test_a_correction_is_checked_and_goes_into_the_history(web):
    web.play(ROUND)
    admin = web.visitor("admin")
    form = admin.get("/organiser/sessions/1/rounds/1")
    refused = admin.score(form, "62 0 148 4", reason="Misread")
    assert "add up to 214" in refused.text
    admin.score(refused, "0 62 rest 40")
    assert web.points() == [[0, 62, 148, 40]]
    [change] = web.read(history.search, action="round_corrected")
    assert (change.actor, change.reason) == ("admin", "Misread")
    assert "The sheet has changed" in admin.score(form, "250 0 0 0").text
    admin.press(admin.get("/organiser/sessions/1/rounds/1"), "Annul round 1")
    assert web.points() == [None]


def test_correcting_only_the_die_keeps_the_cards(web):
    web.play(entry("Ana=P20+papayoo Ben=0 Chloé=rest"))
    admin = web.visitor("admin")
    admin.press(admin.get("/organiser/sessions/1/rounds/1"), "Save the correction", die="clubs")
    [played] = web.read(sessions.show, 1).rounds
    assert (played.papayoo, played.cards[0]) == ("clubs", ["P20", "papayoo"])


def test_final_totals_can_be_corrected(web):
    web.record("Ana=500 Ben=300 Chloé=200", totals=True)
    admin = web.visitor("admin")
    admin.score(admin.get("/organiser/sessions/1/totals"), "300 500 200")
    assert [seat.total for seat in web.read(sessions.show, 1).seats] == [300, 500, 200]


def test_a_scorer_changes_a_session_only_while_it_is_being_played(web, clock):
    web.record(ROUND, rounds=2)
    clock.wait(minutes=10)
    scorer = web.visitor("scorer")
    scorer.score(scorer.get("/organiser/sessions/1/rounds/1"), "0 62 148 40")
    form = scorer.get("/organiser/sessions/1/rounds/1")
    over = scorer.score(scorer.get("/organiser/sessions/1/score"), "250 0 0 0")
    assert [list(form.buttons) for form in over.forms] == [["Remove round 2"]]
    web.database.clock.wait(minutes=31)
    assert "only an admin" in scorer.get("/organiser/sessions/1").text
    assert scorer.score(form, "0 0 0 250").status == 403
    assert web.points() == [[0, 62, 148, 40], [250, 0, 0, 0]]


def test_a_table_is_managed_from_its_page(web):
    web.record(ROUND)
    admin = web.visitor("admin")
    page = admin.press(admin.get("/organiser/sessions/1"), "Play on without them", player=2)
    page = admin.press(page, "Play on with them", name="Zoë")
    assert "Zoë has joined." in page.text
    assert [seat.name for seat in web.read(sessions.show, 1).at_table] == [
        "Ana",
        "Chloé",
        "Dev",
        "Zoë",
    ]
    penalty = {"player": 1, "points": 20, "reason": "Revoke"}
    given = admin.press(page, "Give the penalty", **penalty)
    assert admin.press(page, "Give the penalty", **penalty).status == 409
    assert "20 for Ana (Revoke)" in given.text
    page = admin.press(admin.press(given, "Cancel penalty 1"), "Void the session")
    assert web.read(sessions.show, 1).status == "void"
    admin.press(page, "Reopen the session")
    sheet = web.read(sessions.show, 1)
    assert (sheet.status, sheet.penalties) == ("open", ())


def test_a_tournament_runs_from_the_desk(web):
    web.write(tournaments.create, "Open", TournamentSettings(rotations=2, rounds=1, seed=1))
    web.write(entrants.add, 1, NAMES)
    admin = web.visitor("admin")
    first = admin.get("/organiser")
    assert "Draw rotation" not in web.visitor("scorer").get("/organiser").text
    admin.press(admin.press(first, "Draw rotation 1"), "Draw again")
    web.record("62 0 148 40", table=2)
    assert "Still playing: table 1." in admin.get("/organiser").text
    assert "The seating has changed" in admin.press(first, "Draw rotation 1").text
    web.record("10 20 50 170", table=1)
    asked = admin.press(admin.get("/organiser"), "Draw the final", top=3)
    desk = admin.press(asked, "Skip the other rotations")
    [final] = web.read(seatings.latest).rotations
    assert (final.final, len(final.tables[0].players)) == (True, 3)
    admin.press(admin.press(desk, "Finish the tournament"), "End them, and finish the tournament")
    assert "Final standings" in admin.get("/tournaments/1").text


def test_finishing_a_tournament_is_asked_about_and_like_a_draw_can_be_taken_back(web):
    web.write(tournaments.create, "Open", TournamentSettings(rotations=1, rounds=1))
    web.write(entrants.add, 1, NAMES[:4])
    admin = web.visitor("admin")
    desk = admin.press(
        admin.press(admin.get("/organiser"), "Draw rotation 1"), "Take back the draw"
    )
    desk = admin.press(desk, "Take back the draw")
    assert web.read(tournaments.show, 1).drawn == ()
    admin.press(desk, "Draw rotation 1")
    web.record("62 0 148 40", table=1)
    asked = admin.press(admin.get("/organiser"), "Finish the tournament")
    assert not web.read(tournaments.show, 1).finished
    desk = admin.press(asked, "Finish the tournament")
    assert web.read(tournaments.show, 1).finished
    admin.press(desk, "Reopen Open")
    assert not web.read(tournaments.show, 1).finished


def test_a_change_of_players_can_be_taken_back_until_the_table_plays_on(web):
    web.record(ROUND)
    scorer = web.visitor("scorer")
    page = scorer.press(scorer.get("/organiser/sessions/1"), "Play on without them", player=2)
    page = scorer.press(page, "Put the players back as they were")
    assert len(web.read(sessions.show, 1).at_table) == 4
    page = scorer.press(page, "Play on without them", player=3)
    web.record("250 0 0", session_id=1)
    assert scorer.press(page, "Put the players back as they were").status == 409
    assert web.points(1) == [[62, 0, 148, 40], [250, 0, None, 0]]


def test_a_paper_sheets_final_totals_can_be_entered(web):
    web.table()
    scorer = web.visitor("scorer")
    assert "/organiser/sessions/1/totals" in scorer.get("/organiser/sessions/1").links
    refused = scorer.score(scorer.get("/organiser/sessions/1/totals"), "400 300 200 99")
    assert refused.status == 422
    scorer.score(refused, "400 300 200 100")
    sheet = web.read(sessions.show, 1)
    assert (sheet.status, [s.total for s in sheet.seats]) == ("finished", [400, 300, 200, 100])
    web.play(ROUND)
    assert "has no final totals" in web.visitor("admin").get("/organiser/sessions/2/totals").text


def test_a_newcomers_line_is_one_name_and_is_announced_once(web):
    scorer = web.visitor("scorer")
    typed = "Dupont, Marie\r\nVisitor 19\r\nVisitor 2"
    desk = scorer.press(scorer.get("/organiser/seat"), "Seat them", others=typed)
    assert "New players: Dupont, Marie, Visitor 19 and Visitor 2." in desk.text
    again = scorer.get("/organiser/seat").text
    assert "Dupont, Marie Visitor 2 Visitor 19" in again
    assert "New player" not in again


def test_only_the_players_of_the_latest_tables_are_ticked(web):
    scorer = web.visitor("scorer")

    def ticked():
        return set(scorer.get("/organiser/seat").form("Seat them").fields.getlist("player", int))

    web.play(ROUND)
    web.play("Ana=250 Ben=0 Chloé=0")
    assert ticked() == {1, 2, 3}
    web.write(nights.seat, [2, 3, 4])
    assert ticked() == {2, 3, 4}


def test_settings_offers_a_frame_only_at_an_address_that_the_internet_reaches(web, monkeypatch):
    admin = web.visitor("admin")
    offers = {"192.168.1.20:8250": False, "laptop.local": False, "scores.example.org": True}
    for host, offered in offers.items():
        monkeypatch.setitem(web.app.config, LAN_URL, f"http://{host}")
        assert ("<iframe" in admin.get("/organiser/settings").text) == offered


def test_the_sheets_lead_back_to_the_desk(web, cli):
    cli("seat Ana Ben Chloé")
    assert "/organiser" in web.visitor("scorer").get("/organiser/sheets").links


def test_qr_codes_hold_the_address_that_phones_can_reach(web, cli, monkeypatch):
    cli("seat Ana Ben Chloé")
    scorer, path = web.visitor("scorer"), web.write(table_links.issue, 1).path
    assert "serve --lan" in scorer.get("/organiser/sessions/1").text
    assert "img" not in scorer.get("/organiser/sheets").tags
    assert "so there are no QR codes" in scorer.get("/organiser/sheets").text
    monkeypatch.setitem(web.app.config, LAN_URL, "http://club.example:8250")
    code = qr_image(f"http://club.example:8250{path}")
    assert code in scorer.get("/organiser/sessions/1").links
    assert code in scorer.get("/organiser/sheets").links
    printed = cli("tournament sheets --url http://club.example:8250").stdout
    assert (
        printed.partition("</nav>")[2]
        == scorer.get("/organiser/sheets").html.partition("</nav>")[2]
        != ""
    )
    assert "<img" not in cli("tournament sheets --no-codes").stdout
    assert "<img" not in scorer.get("/api/v1/seatings/latest/sheets").html


@pytest.mark.parametrize("junk", ["", "-1", "9" * 99, "999999999", "²", "a\0\n<b>"])
def test_no_field_of_any_form_makes_the_server_fail(web, junk):
    link, admin = busy_clubs.fill(web), web.visitor("admin")
    forms = [form for path in (link, *busy_clubs.ORGANISERS) for form in admin.get(path).forms]
    assert len(forms) > 15
    for form in forms:
        names = {*form.fields, "player", "table_size", "others", "meant"} - {
            "csrf",
            "seats",
            "state",
        }
        if not form.action.startswith("/sign"):
            sent = form.fields.to_dict() | dict.fromkeys(names, junk)
            assert admin.client.post(form.action, data=sent).status_code < 500, form.action


def test_a_failure_is_logged_without_the_links_key(web, monkeypatch, caplog):
    link = web.table()
    monkeypatch.setattr(score_sheets, "of", lambda *_arguments: 1 / 0)
    page = web.visitor().get(link)
    assert (page.status, "The server's log says what" in page.text) == (500, True)
    assert "ZeroDivisionError" in caplog.text
    assert link.partition(".")[2] not in caplog.text
