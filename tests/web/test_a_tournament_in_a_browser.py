"""A tournament of 43, from its creation to its podium, with no command but `serve`."""

import random
import re

from playwright.sync_api import expect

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
    """The draw's seed is random, so players may be level for the last seat."""
    press(page, button)
    if page.get_by_role("alert").count():
        press(page, "Fill the seats in that order")


def test_no_shows_a_walk_in_and_a_disputed_score(new_club):
    page, rng = new_club("Start afresh"), random.Random(43)
    menu(page, "Tournaments")
    form = unfold(page, "New tournament")
    form.get_by_label("Name", exact=True).fill("Open")
    form.get_by_label("Rotations, without").fill("2")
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
