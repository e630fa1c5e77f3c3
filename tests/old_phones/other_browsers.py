"""A session scored in Firefox and in WebKit, Safari's engine. `make browsers` runs this file.

It needs `firefox` or `firefox-esr`, `geckodriver` and `WebKitWebDriver` on the PATH, and a display.
"""

import os
import shutil
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from papayoo_league.storage.database import Database
from tests.support import busy_clubs
from tests.support.pages import Website
from tests.support.servers import serving

WAITING = "JSON.parse(localStorage['papayoo.outbox.1']).hands"


def installed(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on the PATH: see docs/architecture.md"
    return found


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = os.path.realpath(installed("firefox", "firefox-esr"))
    options.add_argument("-headless")
    options.set_preference("intl.accept_languages", "en")
    return webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(installed("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


class Phone:
    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get(url)
        self.driver.execute_script(
            "window.errors = [];"
            "addEventListener('error', (event) => errors.push(event.message));"
            "addEventListener('unhandledrejection', (event) => errors.push(`${event.reason}`));"
        )

    def ask(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def tap(self, selector, at=0):
        target = self.all(selector)[at]
        # Clear of the countdown and of Save, which stay at the screen's edges.
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", target)
        target.click()

    def type(self, *points):
        for field, taken in zip(self.all(".seat > input"), points, strict=False):
            field.send_keys(str(taken))

    def save(self):
        self.tap(".pad .primary")

    def says(self, words):
        patience = WebDriverWait(self.driver, 30, 0.1, [StaleElementReferenceException])
        patience.until(lambda _: words in " ".join(self.all("body")[0].text.split()), words)


@pytest.fixture(scope="module", params=[firefox, webkit])
def phone(request):
    with request.param() as driver:
        print(driver.name, driver.capabilities["browserVersion"])
        driver.set_window_size(360, 760)  # Or as narrow as its window goes.
        yield Phone(driver)


@pytest.fixture
def club(cli):
    with closing(Database(cli.db)) as database:
        yield Website(database, None)


def test_a_session_is_scored_with_the_server_out_of_reach_for_two_rounds(phone, club, cli):
    link = club.table(rounds=5)
    with serving(cli.db) as server:
        phone.open(server.url + link)
        phone.type(62, 0, 148, 0)
        phone.says("Points to place 40")
        phone.save()
        phone.says("may have been forgotten")
        phone.tap("[name=rest]", 3)
        phone.tap("[name=die][value=hearts]")
        phone.save()
        phone.says("Round 1 is stored.")
        WebDriverWait(phone.driver, 30).until(lambda _: phone.ask("window.Phone.hasShell()"))

    # The code is scanned again, with the server gone. WebKit's driver gives it no disk cache.
    if phone.driver.name == "firefox":
        phone.open(server.url + link)
    phone.tap("[name=mode][value=cards]")
    phone.tap(".card[data-points='20']")
    phone.tap("[name=taker]", 1)
    phone.tap(".card.papayoo")
    phone.tap("[name=taker]", 3)
    phone.tap("[data-remaining]")
    phone.save()
    phone.says("Waiting on this phone")
    phone.tap("[name=mode][value=points]")
    phone.type(100, 100, 50, 0)
    phone.save()
    phone.says("Round 3 waits on this phone.")
    assert [one.text for one in phone.all(".seat .so-far")] == ["182", "140", "198", "230"]
    phone.says("No connection.")
    phone.type(250)
    assert len(club.points()) == 1

    with serving(cli.db, "--port", str(urlsplit(server.url).port)):
        phone.says("Round 3 is stored.")
        assert phone.ask("errors") == []
        phone.open(server.url + link)  # What was being typed outlives the page.
        phone.save()
        phone.says("Round 4 is stored.")
        phone.type(0, 0, 0, 250)
        phone.save()
        phone.says("This session is over")
        phone.tap("#undo summary")
        phone.tap("#undo button")
        phone.says("Round 5 was removed.")
        phone.tap("[name=rest]", 3)
        phone.all(".seat > input")[2].send_keys("40")
        phone.save()
        phone.says("Ben wins with 140.")
        assert phone.ask("errors") == phone.ask(WAITING) == []
    assert club.points() == [
        [62, 0, 148, 40],
        [20, 40, 0, 190],
        [100, 100, 50, 0],
        [250, 0, 0, 0],
        [0, 0, 40, 210],
    ]


def test_the_pages_fit_a_narrow_window_and_the_standings_keep_names_and_scores(phone, club, cli):
    link = busy_clubs.fill(club)
    with serving(cli.db) as server:
        for path in (*busy_clubs.PUBLIC, link, "/standings"):
            phone.open(server.url + path)
            assert phone.ask("document.documentElement.scrollWidth <= innerWidth"), path
        name, score = (phone.all(f".standings tbody .{cell}")[0].rect for cell in ("name", "key"))
        assert name["width"] > 120
        assert score["x"] + score["width"] <= phone.ask("innerWidth") < 640
