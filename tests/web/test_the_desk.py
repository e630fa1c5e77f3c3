"""The desk on a laptop's screen, a table's page, and paper sheets for tables that are seated."""

import pytest
from playwright.sync_api import expect

from papayoo_league.club.competitions import join_and_leave, nights
from papayoo_league.club.people import merges, players
from papayoo_league.club.play import sessions, timer
from papayoo_league.club.play.sessions import Plan
from tests.support.browsing import press, says, serious_violations
from tests.support.clubs import TONIGHT

ELEVEN = "Ana Ben Chloé Dev Éloïse Farid Gus Hana Inès Jules Karim".split()  # noqa: SIM905
FOUR = ELEVEN[:4]
MEASURE = """() => ({
    controls: [...document.querySelectorAll("a, button, summary, select, input, textarea")]
        .filter((one) => one.checkVisibility()).length,
    top: document.querySelector(".table-card").getBoundingClientRect().top + scrollY,
    height: document.documentElement.scrollHeight,
    primary: [...document.querySelectorAll(".primary")].map((one) => one.textContent.trim()),
})"""


def play_the_seating(web, tables=None):
    for sheet in [one for one in web.read(sessions.search) if one.unfinished][:tables]:
        web.record(" ".join(["250", *"0" * (len(sheet.seats) - 1)]), session_id=sheet.id, yes=True)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_desk_fits_a_laptop_and_offers_one_next_step(web, laptop_page, language):
    page, steps = laptop_page, []
    for _seating in range(3):
        play_the_seating(web)
        web.write(nights.seat, ELEVEN, Plan(rounds=1), yes=True)
    web.write(timer.start, 45)
    for tables in (0, 1, 2):
        play_the_seating(web, tables)
        page.goto(f"{page.url.partition('?')[0]}?lang={language}")
        desk = page.evaluate(MEASURE)
        assert (desk["controls"] <= 35, desk["top"] <= 350, desk["height"] <= 1300) == (
            True,
        ) * 3, desk
        steps += desk["primary"]
    assert len(steps) == 3
    assert language == "fr" or steps == ["Print the sheets", "Score", "Seat the players"]
    assert page.locator("nav").count() == 1
    assert not serious_violations(page)


def test_a_club_night_uses_no_tournament_words(web):
    for _seating in range(2):
        play_the_seating(web)
        web.write(nights.seat, ELEVEN, Plan(rounds=1), yes=True)
    admin = web.visitor("admin")
    for path in (
        "/organiser",
        "/organiser/sheets",
        "/organiser/sessions/1",
        "/tonight",
        "/projector",
    ):
        text = admin.get(path).text.lower()
        assert not [word for word in ("rotation", "still out", "draw") if word in text], path


def test_figures_are_corrected_where_they_stand_while_a_phone_scores_on(web):
    web.record("Ana=P20,P5 Ben=0 Chloé=185 Dev=40")
    admin = web.visitor("admin")
    page = admin.get("/organiser/sessions/1")
    assert "<title>Table 1 " in page.html
    web.record("10 20 30 190")
    short = admin.press(page, "Save the sheet", **{"1-2": 20})
    assert "Round 1: The points add up to 270" in short.text
    admin.press(short, "Save the sheet", **{"1-3": "-20", "3-1": 250, "3-2": 0, "3-3": 0, "3-4": 0})
    assert web.points() == [[25, 20, 165, 40], [10, 20, 30, 190], [250, 0, 0, 0]]
    assert web.read(sessions.show, 1).rounds[0].cards[0] == ["P20", "P5"]
    stale = admin.press(
        page, "Save the sheet", **{f"2-{n}": x for n, x in enumerate((1, 2, 3, 244), 1)}
    )
    assert (
        "Round 2 has changed since this page was opened. It is now 10, 20, 30, 190." in stale.text
    )


def test_a_scorer_gets_no_fields_on_a_finished_sheet(web, clock):
    web.play("Ana=62 Ben=0 Chloé=188")
    clock.wait(hours=1)
    scorer = web.visitor("scorer")
    assert "Save the sheet" not in scorer.get("/organiser/sessions/1").text
    fields = web.visitor("admin").get("/organiser/sessions/1").form("Save the sheet").fields
    fields |= {"csrf": scorer.get("/organiser/paper").form("Save the sheet").fields["csrf"]}
    fields.setlist("csrf", fields.getlist("csrf")[-1:])
    fields["1-1"], fields["1-2"] = "0", "62"
    assert scorer.post("/organiser/sessions/1/figures", fields).status == 403


def paper(visitor, names, *lines, totals=()):
    typed = {f"name-{seat}": name for seat, name in enumerate(names, 1)}
    for key, points in [*enumerate(lines, 1), ("total", totals)]:
        typed |= {f"{key}-{seat}": figure for seat, figure in enumerate(points, 1)}
    return visitor.press(visitor.get("/organiser/paper"), "Save the sheet", date=TONIGHT, **typed)


def test_a_paper_sheet_fills_in_the_table_that_is_seated(web):
    web.write(sessions.start, FOUR, Plan(rounds=2))
    web.record("62 0 148 40")
    done = paper(
        web.visitor("scorer"),
        FOUR[::-1],
        (40, 148, 0, 62),
        (1, 2, 3, 244),
        totals=(41, 150, 3, 306),
    )
    assert "Table 1 · The sheet is stored as session 1" in done.text
    assert web.points() == [[62, 0, 148, 40], [244, 3, 2, 1]]
    assert [sheet.status for sheet in web.read(sessions.search)] == ["finished"]


def test_a_bottom_line_alone_does_so_too(web):
    web.write(nights.seat, FOUR)
    paper(web.visitor("scorer"), FOUR, totals=(100, 200, 300, 400))
    [sheet] = web.read(sessions.search)
    assert {seat.name: seat.total for seat in sheet.seats}["Dev"] == 400


def test_a_paper_sheet_may_have_blanks_for_whoever_left(web):
    web.record("Ana=62 Ben=0 Chloé=148 Dev=40")
    web.write(join_and_leave.leave, 1, ["Ben"], yes=True)
    paper(web.visitor("scorer"), FOUR, (62, 0, 148, 40), (100, "", 50, 100))
    assert web.points() == [[62, 0, 148, 40], [100, None, 50, 100]]


@pytest.mark.parametrize(
    ("answer", "games"), [("Correct it from this sheet", 1), ("This is another game", 2)]
)
def test_a_paper_sheet_that_differs_from_its_finished_table_is_a_question(web, answer, games):
    web.record("Ana=62 Ben=0 Chloé=148 Dev=40", rounds=2)
    web.record("1 2 3 244")
    admin = web.visitor("admin")
    asked = paper(admin, FOUR, (62, 0, 148, 40), (2, 1, 3, 244))
    assert "already have a game that night" in asked.text
    admin.press(asked, answer)
    assert len(web.read(sessions.search)) == games
    assert web.points(games)[1] == [2, 1, 3, 244]


def test_a_finished_tables_totals_typed_again_differently_correct_it(web):
    web.write(nights.seat, FOUR[:3])
    admin = web.visitor("admin")
    paper(admin, FOUR[:3], totals=(330, 270, 400))
    admin.press(paper(admin, FOUR[:3], totals=(320, 280, 400)), "Correct it from this sheet")
    [sheet] = web.read(sessions.search)
    assert {seat.name: seat.total for seat in sheet.seats}["Ana"] == 320


def test_an_earlier_games_sheet_does_not_fill_in_the_same_players_next_table(web):
    web.record("Ana=62 Ben=0 Chloé=148 Dev=40", rounds=1)
    web.write(sessions.start, FOUR)
    assert "already recorded" in paper(web.visitor("admin"), FOUR, (62, 0, 148, 40)).text
    assert web.points(2) == []


def test_latecomers_are_still_playing_when_the_seated_tables_have_finished(web):
    web.write(nights.seat, FOUR, Plan(rounds=1))
    web.table(["Xia", "Yann", "Zoë"])
    play_the_seating(web, 1)
    for path in ("/organiser", "/projector", "/tonight"):
        assert (
            "Still playing: table 2."
            in web.visitor("scorer" if "org" in path else None).get(path).text
        )


def test_a_table_that_was_started_by_hand_can_be_printed(web, cli):
    web.table(["Xia", "Yann", "Zoë"])
    scorer = web.visitor("scorer")
    assert "Zoë" in scorer.get("/organiser/sheets").text
    web.write(nights.seat, FOUR)
    assert {"Zoë", "Dev"} <= set(scorer.get("/organiser/sheets").text.split())
    alone = (
        scorer.get("/organiser/sheets?session=1").text,
        scorer.get("/api/v1/sessions/1/sheet").text,
        cli("tournament sheets --session 1").stdout,
    )
    assert [("Zoë" in page, "Dev" in page) for page in alone] == [(True, False)] * 3


def test_a_tables_page_shows_its_waiting_hand(web):
    link, admin = web.table(), web.visitor("admin")
    one, other = web.visitor(), web.visitor()
    first, second = one.get(link), other.get(link)
    one.score(first, "62 0 148 40")
    other.score(second, "0 62 148 40")
    settled = admin.press(admin.get("/organiser/sessions/1"), "Use the sent points for round 1")
    assert (web.points(), "<title>Table 1 " in settled.html) == ([[0, 62, 148, 40]], True)


def test_taking_back_the_seating_asks_first(web):
    web.write(nights.seat, FOUR)
    scorer = web.visitor("scorer")
    asked = scorer.press(scorer.get("/organiser"), "Take back the seating")
    assert ("QR codes will stop working" in asked.text, len(web.read(sessions.search))) == (True, 1)
    scorer.press(asked, "Take back the seating")
    assert web.read(sessions.search) == []


def test_back_after_a_form_that_was_refused_and_then_saved_opens_a_page(web, laptop_page):
    web.record("Ana=62 Ben=0 Chloé=188")
    page = laptop_page
    page.reload()
    press(page, "Sheet and players")
    for name, points in (("Ana", "60"), ("Ben", "2")):
        page.get_by_label(f"{name}, Round 1").fill(points)
        press(page, "Save the sheet")
    page.go_back()
    expect(page.get_by_label("Ben, Round 1")).to_have_value("2")
    says(page, "Score round 2")


def test_forty_new_guests_are_one_sentence(web):
    web.write(players.add_all, [f"Visitor {n}" for n in range(40)], guest=True, yes=True)
    [note] = web.notes
    assert note.endswith("Visitor 11 and 28 others.")


def test_people_who_played_at_the_same_time_are_no_duplicates(web, clock):
    def suggested():
        return {newer.name for newer, _older in web.read(merges.likely_duplicates)}

    web.write(
        nights.seat, ["Martin", "Martine", *FOUR], Plan(rounds=1), nights.Split(tables=2), yes=True
    )
    play_the_seating(web)
    for names in (
        "Daniel=0 Gus=100 Karim=150",
        "Danielle=0 Xia=100 Yann=150",
        "Daniel=1 Gus=99 Karim=150",
    ):
        clock.wait(minutes=5)
        web.record(names, rounds=2, yes=True)
    clock.wait(minutes=5)
    web.record("Danyel=0 Zoë=100 Inès=150", yes=True)
    pairs = {(a.name, b.name) for a, b in web.read(merges.likely_duplicates)}
    assert (suggested(), ("Danyel", "Daniel") in pairs) == ({"Danyel"}, True)


def test_the_projector_stays_awake_and_its_clock_in_view(web, laptop_page):
    web.write(timer.start, 45)
    page = laptop_page
    page.add_init_script("navigator.wakeLock.request = async (kind) => (window.awake = kind)")
    press(page, "Projector")
    assert page.evaluate("window.awake") == "screen"
    page.locator("#offline").evaluate("(banner) => (banner.hidden = false)")
    clock = page.locator(".clock").bounding_box()
    assert page.locator("#offline").bounding_box()["y"] > clock["y"] + clock["height"]
