import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import sync_playwright

from papayoo_league.app import create_app
from papayoo_league.club.access import tokens
from papayoo_league.http.site import Site
from papayoo_league.storage.database import Database
from tests.support.browsing import press, serious_violations
from tests.support.halls import served
from tests.support.pages import Website
from tests.support.servers import NO_BROWSER, serving


@pytest.fixture(scope="session")
def shared_app():
    return create_app(Database.in_memory(), language="en")


@pytest.fixture
def web(cli, clock, shared_app):
    """On SQLite. It serves the club that `cli` works on."""
    database = Database(cli.db, clock=clock)
    Site(database).attach(shared_app)
    yield Website(database, shared_app)
    database.close()


@pytest.fixture
def web_on_both(database, shared_app):
    Site(database).attach(shared_app)
    return Website(database, shared_app)


@pytest.fixture
def stopwatch(monkeypatch):
    """The limits' clock, which stands still until a test adds to its `seconds`."""
    watch = SimpleNamespace(seconds=1024.0)
    monkeypatch.setattr("throttled.utils.now_mono_f", lambda: watch.seconds)
    return watch


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        started = playwright.chromium.launch(executable_path=chromium)
        yield started
        started.close()


@pytest.fixture
def phone(browser):
    """Opens a page on a new phone. A script error, or anything that the policy blocks, fails."""
    contexts, errors = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(url, **options):
        size = {"viewport": {"width": 360, "height": 720}, "has_touch": True}
        contexts.append(browser.new_context(**size | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", note)
        page.clock.install()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def new_club(browser, tmp_path):
    """Runs `serve --open` where there is no club, and goes through set-up by that button."""
    errors = []
    with serving(tmp_path / "new.db", "--open", env=NO_BROWSER) as server:
        page = browser.new_context(locale="en-GB").new_page()
        page.on("pageerror", lambda error: errors.append(error))

        def set_up(button):
            page.goto(server.set_up_links()[0])
            assert serious_violations(page) == []
            page.get_by_label("The club's name").fill("Papayoo de Lyon")
            press(page, button)
            return page

        yield set_up
        page.context.close()
        assert "Traceback" not in server.log()
    assert not errors


@pytest.fixture
def laptop_page(web, phone):
    """A signed-in browser, on a server whose clock the test moves."""
    with served(web.app) as url:
        page = phone(f"{url}/sign-in", viewport={"width": 1366, "height": 768})
        page.locator("[name=token]").fill(web.write(tokens.create, "Odile", "admin").token)
        press(page, "Sign in")
        yield page
