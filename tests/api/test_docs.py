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


def test_the_example_page_and_the_interactive_docs_work_in_a_browser(cli, page, website):
    cli("record Ana=62 <i>Ben=0 Chloé=148 Dev=40")
    folder, url = website
    example = (PROJECT / "docs/examples/standings.html").read_text(encoding="utf-8")
    names = page.locator("tbody td:nth-child(2)")
    with serving(cli.db, "--prefix", "/papayoo") as server:
        (folder / "index.html").write_text(example.replace(USUAL_ADDRESS, server.url), "utf-8")
        page.clock.install()
        page.goto(url)
        expect(names).to_have_text(["<i>Ben", "Dev", "Ana", "Chloé"], timeout=30_000)
        cli("record 0 250 0 0")
        page.clock.fast_forward(30_000)
        expect(names).to_have_text(["Dev", "Ana", "Chloé", "<i>Ben"], timeout=30_000)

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
