"""The search box above a long list of players."""

from playwright.sync_api import expect

from tests.support.servers import serving

FOUND = {"lecoeur": "Ana Lecœur", "lukasz": "Łukasz", "soren": "Søren", "weiss": "Weiß"}


def test_a_page_finds_the_names_that_the_command_finds(cli, phone):
    cli("player add --yes", *FOUND.values(), *(f"Visitor {number}" for number in range(40)))
    token = cli.json("token create Ana --role admin")["token"]
    with serving(cli.db, env={"PAPAYOO_LANG": "en"}) as server:
        page = phone(f"{server.url}/organiser/seat")
        page.locator("[name=token]").fill(token)
        page.get_by_role("button", name="Sign in", exact=True).click()
        for typed, name in FOUND.items():
            page.get_by_label("Search for a name").fill(typed)
            expect(page.locator("[data-searched] > :visible")).to_have_text([name])
