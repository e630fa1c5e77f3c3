"""`make screenshots`: follows the organiser's guide in Chromium, and photographs it on the way.

The club is the simulated one of `demo`. The laptop and its wifi are network namespaces, so letting
phones in opens nothing on this computer. It needs Debian's `pngquant` to make the images small,
`chromium-l10n` for the browser's own buttons and dates, and `fonts-noto-core`.
"""

import os
import random
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from papayoo_league import i18n
from papayoo_league.club.samples import MEMBERS, VISITORS
from papayoo_league.i18n import _
from papayoo_league.web.guide import FOLDER
from tests.support import browsing
from tests.support.browsing import menu, press, says, unfold
from tests.support.commands import PROGRAM, PROJECT
from tests.support.namespaces import devices
from tests.support.play import play_round
from tests.support.servers import NO_BROWSER, serving

LAPTOP = {"width": 1000, "height": 1200}
PHONE = {"width": 360, "height": 720}
README = PROJECT / "docs" / "images"


@pytest.fixture(scope="module", autouse=True)
def on_the_halls_wifi():
    with devices() as device:
        laptop = device()
        laptop.connect("wlan0", "192.168.1.20", device(), "192.168.1.1")
        with laptop:
            yield


@pytest.fixture
def browser(code):
    env = os.environ | {"LANGUAGE": {"en": "en_GB"}.get(code, code)}
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), env=env)


@pytest.fixture(autouse=True)
def without_the_audit(monkeypatch):
    """The other tests audit these pages, and that would take most of the time here."""
    monkeypatch.setattr(browsing, "serious_violations", lambda _page: [])


def shoot(page, name, top=None, bottom=None, folder=None):
    """The screen, or else the page from the top of one element to the bottom of another."""
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    options = {}
    if bottom:
        start, end = top.bounding_box()["y"] - 12 if top else 0, bottom.bounding_box()
        column = page.locator("main").bounding_box()
        height = end["y"] + end["height"] + 12 - start
        options = {"clip": column | {"y": start, "height": height}, "full_page": True}
    shrink = ("pngquant", "--nofs", "--strip", "--speed", "1", "48", "-")
    small = subprocess.run(
        shrink, input=page.screenshot(**options), capture_output=True, check=True
    )
    ((folder or FOLDER / i18n.language()) / f"{name}.png").write_bytes(small.stdout)


def tap(page, button):
    page.get_by_role("button", name=button, exact=True).click()


def insist(page, button):
    """Press it, and agree to whatever it asks: the draws are random, so players may be level."""
    press(page, button)
    while (answers := page.locator("button[name=confirmed]")).count():
        press(page, answers.first.inner_text())


def type_points(page, points):
    for field, taken in zip(page.locator(".seat > input").all(), points, strict=True):
        field.fill(str(taken))


def restore(page, backup):
    unfold(page, _("Restore a backup")).get_by_label(_("The backup file")).set_input_files(backup)
    press(page, _("Restore this backup"))


def download_backup(page):
    menu(page, _("Data"))
    with page.expect_download() as download:
        tap(page, _("Download a backup"))
    return download.value.path()


def first_night(page, open_phone):
    press(page, _("Let phones in"))
    shoot(page, "desk", bottom=page.locator(".grid").first)
    press(page, _("Sheet and players"))
    link = page.locator(".code a").get_attribute("href")
    phone = open_phone(link)
    seats = phone.locator(".seat").count()
    type_points(phone, [62, 0, 108, 27, 13, 0][:seats])
    shoot(phone, "points")
    phone.locator(".pad .primary").click()
    says(phone, _("The Papayoo (40 points) may have been forgotten. Who took the die's 7?"))
    shoot(phone, "miscount")

    phone.close()
    phone = open_phone(link)
    phone.get_by_label(_("Tap cards")).click()
    for seat, cards in enumerate([(20, 13, 40), (5, 9), (17, 2, 11)]):
        phone.locator("[name=taker]").nth(seat).click()
        for points in cards:
            phone.locator(f".card[data-points='{points}']").click()
    shoot(phone, "cards")
    if i18n.language() == "en":
        shoot(phone, "scoring", folder=README)
    phone.close()

    menu(page, _("Desk"))
    while page.get_by_role("link", name=_("Sheet and players")).count():
        press(page, _("Sheet and players"))
        unfold(page, _("The table stops early"))
        press(page, _("Finish the session"))
        menu(page, _("Desk"))
    press(page, _("Seat the players"))
    page.get_by_label(_("Newcomers, one name a line")).fill("Paulette")
    shoot(page, "seat", page.locator(".heading"), page.locator(".primary.large"))


def season(page):
    menu(page, _("Leagues"))
    press(page, _("Season"))
    scoring = page.locator("fieldset.options").first
    shoot(page, "league", page.locator(".heading"), scoring)
    press(page, _("Full results"))
    if i18n.language() == "en":
        page.set_viewport_size({"width": 800, "height": PHONE["height"]})
        shoot(page, "standings", folder=README)
        page.set_viewport_size(LAPTOP)
    press(page, _("Organiser"))


def slips(page):
    page.goto(f"{page.url}/sessions/1")
    shoot(page, "session", page.locator(".heading"), page.locator(".changes"))


def key_in_the_pile(page, rng):
    press(page, _("Key in the totals"))
    while page.get_by_role("button", name=_("Open this table")).count():
        press(page, _("Open this table"))
        deals = [play_round(rng, page.locator(".seat").count()).points for _round in range(4)]
        type_points(page, map(sum, zip(*deals, strict=True)))
        press(page, _("Save the totals"))
    press(page, _("Back to the tournament"))


def tournament(page):
    name = {"en": "Club trophy", "fr": "Trophée du club"}[i18n.language()]
    rng, entrants = random.Random(250), (*MEMBERS[:11], *VISITORS)
    menu(page, _("Tournaments"))
    form = unfold(page, _("New tournament"))
    form.get_by_label(_("Name"), exact=True).fill(name)
    form.get_by_label(_("Rotations, before any final or knockout")).fill("1")
    press(page, _("Create the tournament"))
    page.get_by_label(_("Entrants, one a line")).fill("\n".join(entrants))
    press(page, _("Enter them"))
    for entrant in entrants[1:-1]:
        page.get_by_role("checkbox", name=entrant, exact=True).check()
    press(page, _("Save who is here"))
    shoot(page, "check-in", page.locator(".heading"), page.locator(".changes").first)
    insist(page, _("Draw rotation {number}").format(number=1))
    shoot(page, "rotation", page.locator(".heading"), page.locator(".grid"))
    key_in_the_pile(page, rng)
    insist(page, _("Draw the final"))
    menu(page, _("Desk"))
    unfold(page, _("Prizes"))
    press(page, _("Hide the standings"))
    key_in_the_pile(page, rng)
    insist(page, _("Finish the tournament"))
    says(page, _("The tournament is over."))
    menu(page, _("Desk"))
    page.locator("#prizes").evaluate("(fold) => (fold.open = true)")
    press(page, _("Reveal the podium, from third place"))
    while page.get_by_role("button", name=_("Reveal the next place")).count():
        press(page, _("Reveal the next place"))
    page.set_viewport_size(LAPTOP | {"height": 562})
    press(page, _("Projector"))
    expect(page.locator(".step-1").first).to_be_visible()
    shoot(page, "podium")


def two_laptops(mine, hers):
    backup = download_backup(mine)
    mine.reload()
    shoot(mine, "data", mine.locator("h1"), mine.locator(".rows"))
    restore(hers, backup)
    press(hers, _("Start a session"))
    for seat, name in enumerate((*MEMBERS[:3], "Paulette")):
        hers.locator("input[name=name]").nth(seat).fill(name)
    press(hers, _("Start the session"))
    press(hers, _("Enter the final totals"))
    type_points(hers, [212, 305, 188, 295])
    press(hers, _("Save the totals"))

    press(mine, _("Sync with another copy"))
    file = {"name": "club.backup", "mimeType": "", "buffer": download_backup(hers).read_bytes()}
    mine.get_by_label(_("The backup file")).set_input_files(file)
    press(mine, _("See what would change"))
    shoot(mine, "sync", mine.locator("h1"), mine.locator("main .actions").last)
    press(mine, _("Sync"))
    says(mine, "Paulette")
    hers.close()


@pytest.mark.parametrize("code", i18n.LANGUAGES)
def test_the_guide_is_followed(browser, tmp_path, code):
    (FOLDER / code).mkdir(exist_ok=True)
    sample = tmp_path / "sample.db"
    subprocess.run([PROGRAM, "--lang", code, "--db", sample, "demo"], check=True)

    with ExitStack() as running, i18n.using_language(code):

        def open_page(url, viewport=PHONE):
            context = browser.new_context(
                viewport=viewport, locale=code, timezone_id="Europe/Paris"
            )
            page = running.enter_context(context).new_page()
            page.goto(url)
            return page

        def start_laptop(name, *options):
            started = serving(tmp_path / name, "--open", *options, env=NO_BROWSER)
            return open_page(running.enter_context(started).set_up_links()[0], LAPTOP)

        page = start_laptop("club.db", "--port", "8250")
        shoot(page, "set-up", page.locator(".ways"), page.locator(".changes"))
        restore(page, sample)
        page.reload()
        first_night(page, open_page)
        season(page)
        slips(page)
        two_laptops(page, start_laptop("other.db"))
        tournament(page)
