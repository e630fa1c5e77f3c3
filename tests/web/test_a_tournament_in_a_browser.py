"""Tournaments from their creation to their diplomas, with no command but `serve`."""

import random
import re
from collections import Counter

from playwright.sync_api import expect

from papayoo_league.club.competitions import curtain
from papayoo_league.club.play import sessions
from tests.support.browsing import menu, press, says, unfold
from tests.support.play import play_round

FIRST_NAMES = ("Anne", "Bruno", "Céline", "Didier", "Élise", "Farid", "Gaëlle")
SURNAMES = ("Martin", "Lefèvre", "Roux", "Nguyen", "Benali", "Kowalski", "Dupont")
ENTRANTS = [f"{first} {last}" for first in FIRST_NAMES for last in SURNAMES][:43]


def key_in_the_pile(page, rng):
    """With the keyboard alone, taking the tables as they are offered."""
    press(page, "Key in the totals")
    while page.get_by_label("The number of the table").count():
        expect(page.get_by_label("The number of the table")).to_be_focused()
        with page.expect_navigation():
            page.keyboard.press("Enter")
        *points, last = play_round(rng, page.locator(".seat").count()).points
        for taken in points:
            page.keyboard.type(f"{taken}\n")
        with page.expect_navigation():
            page.keyboard.type(f"{last}\n")
    press(page, "Back to the tournament")


def draw_the_final(page, button):
    """The draw's seed is random, so players may be level for the last seats."""
    press(page, button)
    while (choices := page.get_by_role("alert").locator("button[name=confirmed]")).count():
        press(page, choices.first.inner_text())


def test_no_shows_a_walk_in_and_a_disputed_score(new_club):
    page, rng = new_club("Start afresh"), random.Random(43)
    menu(page, "Tournaments")
    form = unfold(page, "New tournament")
    form.get_by_label("Name", exact=True).fill("Open")
    form.get_by_label("Rotations, before").fill("2")
    form.get_by_label("Rounds in each").fill("1")
    form.get_by_label("Most players").select_option("6")
    press(page, "Create the tournament")
    listed = "Prénom;Nom\n" + "".join(f"{name.replace(' ', ';')}\n" for name in ENTRANTS)
    file = {"name": "inscrits.csv", "mimeType": "text/csv", "buffer": listed.encode("cp1252")}
    page.get_by_label("Or a file").set_input_files(file)
    press(page, "Enter them")
    says(page, "43 names were read")
    press(page, "Enter them")
    press(page, "Print the door list")
    expect(page.locator(".door bdi")).to_have_count(43)
    press(page, "Back to the tournament")

    # One is found by typing, without accents. Three never come.
    page.get_by_label("Search for a name").fill("lefevre celine")
    page.keyboard.press("Enter")
    expect(page.get_by_role("checkbox", name="Céline Lefèvre").first).to_be_checked()
    for name in ENTRANTS[:40]:
        page.get_by_role("checkbox", name=name).check()
    page.get_by_role("button", name="Draw rotation 1").click()
    expect(page.get_by_text("These ticks are not saved yet.")).to_be_visible()
    press(page, "Save who is here")
    says(page, "Checked in: 40 of 43.")
    press(page, "Draw rotation 1")
    says(page, "3 entrants have not checked in")
    press(page, "Draw without them")
    unfold(page, "Someone walks in").get_by_label("Name").fill("Zoë Tardif")
    press(page, "Enter this player")
    press(page, "Seat them there")
    expect(page.locator(".table-card li")).to_have_count(41)
    key_in_the_pile(page, rng)
    press(page, "Draw rotation 2")
    key_in_the_pile(page, rng)

    # The desk refreshes itself, and keeps the number of finalists that was picked.
    menu(page, "Desk")
    page.get_by_label("Finalists").select_option("4")
    page.get_by_label("Finalists").blur()
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    unfold(other_tab, "Prizes")
    press(other_tab, "Hide the standings")
    other_tab.close()
    says(page, "Show the standings")
    expect(page.get_by_label("Finalists")).to_have_value("4")
    draw_the_final(page, "Draw the final")
    press(page, "Open")

    # A finalist's first table is disputed: she took all 250 points.
    finalist = page.locator(".table-card li").first.inner_text().strip()
    earlier = unfold(page, "Correct a table of rotation 1")
    with page.expect_navigation():
        earlier.locator("li", has_text=finalist).get_by_role("link").click()
    press(page, "Correct the final totals")
    for field in page.locator(".seat > input").all():
        field.fill("0")
    page.get_by_label(finalist, exact=True).fill("250")
    press(page, "Save the correction")
    # Her table's others now have 0, which may push out another finalist too.
    says(page, re.compile(f"Seated, but not qualified: [^.]*{finalist}"))
    menu(page, "Desk")
    draw_the_final(page, "Draw the final again")
    expect(page.locator(".table-card").first).not_to_contain_text(finalist)
    key_in_the_pile(page, rng)
    press(page, "Finish the tournament")
    press(page, "Finish the tournament")
    says(page, "The tournament is over.")
    expect(page.locator(".standings tbody tr")).to_have_count(41)
    expect(page.locator(".standings tbody tr").first).to_contain_text("by the final")


def create(page, listed, rotations, **filled):
    menu(page, "Tournaments")
    form = unfold(page, "New tournament")
    form.get_by_label("Name", exact=True).fill("Open")
    form.get_by_label("Rotations, before").fill(str(rotations))
    form.get_by_label("Rounds in each").fill("1")
    form.get_by_text("Draw and scoring").click()
    for label, value in filled.items():
        form.get_by_label(label).fill(value)
    press(page, "Create the tournament")
    file = {"name": "inscrits.csv", "mimeType": "text/csv", "buffer": listed.encode()}
    page.get_by_label("Or a file").set_input_files(file)


def finish(page):
    press(page, "Finish the tournament")
    press(page, "Finish the tournament")
    says(page, "The tournament is over.")


def test_a_two_day_open_with_semi_finals(web, laptop_page, clock):
    page, rng = laptop_page, random.Random(2)
    create(page, "\n".join(ENTRANTS), 2, **{"First day": "2026-03-14"})
    press(page, "Enter them")
    press(page, "Enter them")
    press(page, "Draw rotation 1")
    key_in_the_pile(page, rng)
    clock.wait(hours=14)
    press(page, "Draw rotation 2")
    key_in_the_pile(page, rng)
    expect(unfold(page, "Hold a knockout").get_by_label("Qualifiers")).to_have_value("8")
    draw_the_final(page, "Draw the knockout")
    says(page, "Semi-finals")
    key_in_the_pile(page, rng)
    press(page, "Print the bracket")
    expect(page.locator(".stage li bdi")).to_have_count(8)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
    press(page, "Back to the tournament")
    draw_the_final(page, "Draw the final")
    web.write(curtain.edit, hidden=True)
    key_in_the_pile(page, rng)
    finish(page)

    final = web.read(sessions.search)[-1]
    assert [str(sheet.date) for sheet in web.read(sessions.search)] == (
        ["2026-03-14"] * 11 + ["2026-03-15"] * 14
    )
    assert "placed by the final" not in web.visitor().get("/").text
    expect(page.locator(".standings tbody tr", has_text="semi-finals")).to_have_count(4)
    press(page, "Print the diplomas")
    first = page.locator(".diploma").first
    expect(first).to_contain_text(re.compile("|".join(seat.name for seat in final.leaders)))
    expect(first).to_contain_text("From 2026-03-14 to 2026-03-15")


def test_a_match_of_three_clubs(web, laptop_page):
    page, rng = laptop_page, random.Random(3)
    club_of = dict(zip(ENTRANTS, ["Lyon"] * 5 + ["Dijon"] * 4 + ["Annecy"] * 3, strict=False))
    listed = "Nom;Club\n" + "".join(f"{name};{club}\n" for name, club in club_of.items())
    create(page, listed, 2, **{"Players who count": "3"})
    page.locator("[name=group_column]").fill("Club")
    press(page, "Enter them")
    press(page, "Enter them")
    for club in ("Lyon", "Dijon", "Annecy"):
        form = unfold(page, "Groups: categories, or home clubs")
        form.get_by_label("Group", exact=True).fill(club)
        form.get_by_label("In later draws").select_option("yes")
        press(page, "Save the group")
    for number in (1, 2):
        press(page, f"Draw rotation {number}")
        key_in_the_pile(page, rng)
    finish(page)

    totals = Counter()
    for sheet in web.read(sessions.search):
        clubs = Counter(club_of[name] for name in sheet.names)
        assert (clubs["Lyon"] in (1, 2), clubs["Dijon"] in (1, 2), clubs["Annecy"]) == (1, 1, 1)
        totals.update({seat.name: seat.total for seat in sheet.seats})
    best = {
        club: sum(sorted(totals[name] for name in club_of if club_of[name] == club)[:3])
        for club in ("Annecy", "Dijon", "Lyon")
    }
    press(page, "Print the diplomas")
    expect(page.locator(".diploma", has_text="Teams").locator("h2")).to_have_text(
        sorted(best, key=best.get)
    )
