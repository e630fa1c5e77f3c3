"""What the docs tell a webmaster to do, done as written. Only the port differs."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.commands import PROJECT
from tests.support.manuals import USUAL_ADDRESS, follow_with_curl
from tests.support.servers import serving


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_curl_walk_through_ends_with_the_table_that_it_shows():
    follow_with_curl(PROJECT / "docs/api.md")


@pytest.fixture
def page():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser.new_page()
        browser.close()


@pytest.fixture
def website(tmp_path):
    """Another origin. Yields its folder and its URL."""
    folder = tmp_path / "website"
    folder.mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("is_private", [False, True])
def test_the_example_site_works_from_another_origin(cli, page, website, is_private):
    cli("record Ana=62 <i>Ben=0 Chloé=148 Dev=40")
    cli("league create Year")
    cli("club edit", "--private" if is_private else "--public")
    folder, url = website
    example = (PROJECT / "docs/examples/site.html").read_text(encoding="utf-8")
    names, alert = page.locator("tbody td:nth-child(2)"), page.get_by_role("alert")

    def use(secret):
        page.get_by_label("A token, or").fill(secret)
        page.get_by_role("button", name="Use it").click()

    def save(*scores):
        for field, points in zip(page.locator("main input").all(), scores, strict=True):
            field.fill(str(points))
        page.get_by_role("button", name="Save round").click()

    with serving(cli.db, "--prefix", "/papayoo") as server:
        (folder / "index.html").write_text(example.replace(USUAL_ADDRESS, server.url), "utf-8")
        page.clock.install()
        page.goto(url)
        if is_private:
            expect(alert).to_contain_text("needs a token", timeout=30_000)
            use(cli.json("token create Site --role reader")["token"])
        expect(names).to_have_text(["<i>Ben", "Dev", "Ana", "Chloé"], timeout=30_000)
        expect(page.locator("main")).to_contain_text("The highest score leads. Last change")
        cli("record 0 250 0 0")
        page.clock.fast_forward(15_000)
        expect(names).to_have_text(["Dev", "Ana", "Chloé", "<i>Ben"], timeout=30_000)
        page.get_by_role("link", name="Ana").click()
        expect(page.locator("main")).to_contain_text("Year: rank 2 of 4.")
        page.get_by_role("link", name="Tonight").click()
        expect(page.locator("h2")).to_have_text("Table 1 (open), rounds played: 2")

        use(server.url + cli.json("link --table 1")["path"])
        page.get_by_role("link", name="Record a round").click()
        expect(page.get_by_role("button", name="Save round 3")).to_be_visible()
        save(62, 0, 108, 40)
        expect(alert).to_contain_text("The points add up to 210")
        save(62, 0, "rest", 40)
        expect(page.get_by_role("button", name="Save round 4")).to_be_visible()
    assert cli.json("session show 1")["rounds"][2]["points"] == [62, 0, 148, 40]


def test_the_interactive_docs_work_in_a_browser(cli, page):
    cli("record Ana=62 Ben=0 Chloé=148 Dev=40")
    with serving(cli.db, "--prefix", "/papayoo") as server:
        fetched, errors = [], []
        page.on("request", lambda request: fetched.append(request.url))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(f"{server.api}/docs")
        page.get_by_text("List everyone's rating").click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text("Chloé", timeout=30_000)
    assert all(address.startswith((server.api, "data:")) for address in fetched), fetched
    assert errors == []
