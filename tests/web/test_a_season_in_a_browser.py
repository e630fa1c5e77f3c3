"""Two divisions through a season and into the next, by the pages alone."""

import re

from playwright.sync_api import expect

from papayoo_league.club.people import players
from papayoo_league.club.play import seatings
from tests.support.browsing import menu, press, says, serious_violations, unfold

UPPER, LOWER = ["Ana", "Ben", "Chloé", "Dev"], ["Éloïse", "Farid", "Gus", "Hana"]
# In a night's table: Éloïse, Ana, Ben, Farid, Gus, Chloé, Dev, Hana.
POINTS = dict(zip(UPPER + LOWER, (10, 40, 90, 110, 0, 50, 80, 120), strict=True))


def create_the_league(page):
    menu(page, "Leagues")
    press(page, "New league")
    expect(page.get_by_label("Challenge: each night")).to_be_checked()
    page.get_by_label("Name", exact=True).fill("Spring")
    page.get_by_label("First night").fill("2026-03-14")
    page.get_by_label("Last night").fill("2026-04-04")
    page.get_by_label("Saturday").check()
    form = unfold(page, "Divisions and teams")
    form.get_by_label("Divisions, from the top").fill("One\nTwo")
    form.get_by_label("Players who go up and down").fill("1")
    press(page, "Preview the table")
    says(page, "A night of 12 members gives 20, 18, 17, 15, 13, 11, 10, 8, 6, 4, 3, 1.")
    press(page, "Create the league")
    form = unfold(page, "Groups: divisions, teams or categories")
    form.get_by_label("Group", exact=True).fill("One")
    for name in UPPER:
        form.get_by_label(name, exact=True).check()
    press(page, "Save the group")


def play_a_night(page, url, web, points):
    page.goto(f"{url}/organiser/seat")
    for name in points:
        page.get_by_label(name, exact=True).check()
    page.locator("[name=rounds]").fill("1")
    page.get_by_label("Seat each division apart").check()
    press(page, "Seat them")
    tables = web.read(seatings.latest).rotations[0].tables
    assert [sorted(x.name for x in one.players) for one in tables] == [UPPER, sorted(LOWER)]
    for table in tables:
        web.record(" ".join(f"{x.name}={points[x.name]}" for x in table.players), yes=True)


def test_two_divisions_through_a_season_and_into_the_next(web, laptop_page, clock):
    web.write(players.add_all, UPPER + LOWER)
    page, url = laptop_page, laptop_page.url.removesuffix("/organiser")
    create_the_league(page)
    for points in (POINTS, POINTS | {"Ana": 110, "Dev": 10}, POINTS):
        play_a_night(page, url, web, points)
        clock.wait(weeks=1)

    page.goto(url)
    assert serious_violations(page) == []
    shown = page.locator("main > .panel")
    expect(shown.locator(".going-up bdi")).to_have_text(["Éloïse"])
    expect(shown.locator(".going-down bdi")).to_have_text(["Chloé"])
    press(page, "Night by night")
    expect(page.locator("tr", has_text="Dev").locator("td")).to_have_text(
        ["3", "21", "4", "17", "4 dropped"]
    )
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
    press(page, "Dev")
    says(page, "Gap to Farid, just above: 3.")
    says(page, "the next night must score more than 4.")
    expect(page.locator("tr.leads")).to_contain_text("can no longer win")
    press(page, "The title race")
    says(page, "Chances are estimated by simulating 1 more night")

    page.goto(f"{url}/organiser/leagues/1")
    press(page, "Close the league")
    press(page, "Start next season like this one")
    proposed = ["Ana, Ben, Dev, Éloïse", "Chloé, Farid, Gus, Hana"]
    expect(page.locator("#members dd")).to_have_text(proposed)
    page.get_by_label("Name", exact=True).fill("Summer")
    press(page, "Create the league")
    says(page, "From 2026-04-05")
    expect(page.locator("#members dd")).to_have_text(proposed)
