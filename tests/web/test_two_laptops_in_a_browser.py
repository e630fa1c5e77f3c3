"""A second volunteer takes over on her own laptop, and hands back. Nobody types a command."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browsing import menu, press, says, unfold
from tests.support.servers import NO_BROWSER, serving

AUDIT = Path(__file__).with_name("audit.js").read_text("utf-8")


@pytest.fixture
def second_laptop(phone, tmp_path):
    with serving(tmp_path / "second.db", "--open", env=NO_BROWSER) as server:
        yield phone(server.set_up_links()[0], locale="en-GB")
        assert "Traceback" not in server.log()


def score(page, names, points):
    menu(page, "Desk")
    press(page, "Start a session")
    for seat, name in enumerate(names.split()):
        page.locator("input[name=name]").nth(seat).fill(name)
    page.get_by_label("Rounds", exact=True).fill("1")
    press(page, "Start the session")
    press(page, "Score round 1")
    for field, taken in zip(page.locator(".seat > input").all(), points, strict=True):
        field.fill(str(taken))
    page.locator(".pad .primary").click()
    says(page, "This session is over")
    page.goto(page.url.partition("/organiser")[0] + "/organiser")


def correct(page, first, second):
    page.goto(page.url.partition("/organiser")[0] + "/organiser/sessions/1")
    press(page, "Correct round 1")
    for seat, taken in enumerate((first, second)):
        page.locator(".seat > input").nth(seat).fill(str(taken))
    press(page, "Save the correction")


def backup(page):
    menu(page, "Data")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download a backup").click()
    return download.value.path()


def bring_in(page, file):
    menu(page, "Data")
    press(page, "Sync with another copy")
    page.get_by_label("The backup file").set_input_files(file)
    press(page, "See what would change")


def standings(page):
    page.goto(page.url.partition("/organiser")[0] + "/standings")
    table = [row.split() for row in page.locator("tbody .name").all_inner_texts()]
    page.go_back()
    return table


def test_the_handover_and_back(new_club, second_laptop):
    mine, hers = new_club("Start afresh"), second_laptop
    score(mine, "Ana Ben Chloé", [62, 0, 188])
    unfold(hers, "Restore a backup").get_by_label("The backup file").set_input_files(backup(mine))
    press(hers, "Restore this backup")

    score(hers, "Dev Gus Zoë", [5, 205, 40])
    correct(hers, 52, 10)
    score(mine, "Yusuf Zoë Farid", [100, 100, 50])
    correct(mine, 42, 20)

    bring_in(mine, backup(hers))
    says(mine, "Typed on both copies, and taken as one player: Zoë")
    says(mine, "1 conflict waits")
    says(mine, "The two copies changed this in different ways.")
    press(mine, "Sync")
    mine.go_back()
    expect(mine.get_by_label("The backup file")).to_be_visible()
    menu(mine, "Desk")
    expect(mine.locator(".versions .differs td")).to_contain_text(["Ana 42", "Ana 52"])
    mine.set_viewport_size({"width": 360, "height": 720})
    assert mine.evaluate(AUDIT) == []
    press(mine, "Keep the other copy's (sets aside 1 round)")
    expect(mine.locator(".versions")).to_have_count(0)

    bring_in(hers, backup(mine))
    press(hers, "Sync")
    expect(hers.locator(".versions")).to_have_count(0)
    assert standings(mine) == standings(hers)
    assert len(standings(mine)) == 8

    hers.goto(hers.url.partition("/organiser")[0] + "/organiser/sessions/2")
    unfold(hers, "It was typed out of order").get_by_label("It was played").select_option("1")
    press(hers, "Put it there")
    says(hers, "Session 2 moved in its night's order.")


def test_the_desk_remembers_the_website_and_syncs_with_one_button(new_club, cli):
    page = new_club("Start afresh")
    score(page, "Ana Ben Chloé", [62, 0, 188])
    token = cli.json("token create laptop --role admin")["token"]
    with serving(cli.db) as website:
        menu(page, "Data")
        press(page, "Sync with another copy")
        page.get_by_label("The website's address").fill(website.url)
        page.get_by_label("Its admin's token").fill(token)
        press(page, "Connect to the website")
        says(page, "This would go to")
        assert cli.json("session list")["items"] == []
        press(page, "Sync")
        cli("player rename Ben Benoît")
        menu(page, "Desk")
        page.locator("#website summary").click()
        press(page, "Sync with the website")
        says(page, "Benoît")
        says(page, "It is up to date.")
        assert len(cli.json("session list")["items"]) == 1
        file = backup(page)
        page.get_by_label("The backup file").set_input_files(file)
        press(page, "Restore this backup")
        says(page, "Restore here and on 127.0.0.1")
        menu(page, "Desk")
    page.locator("#website").evaluate("(fold) => (fold.open = true)")
    press(page, "Sync with the website")
    says(page, "cannot be reached")
    press(page, "Forget the website")
    expect(page.get_by_label("The website's address")).to_be_visible()
