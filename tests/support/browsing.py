"""Using the organiser's pages in a real browser, by what they say."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=20_000)


def press(page, button):
    """Press the first button or link with exactly these words, and wait for the next page."""
    target = page.get_by_role("button", name=button, exact=True)
    with page.expect_navigation():
        target.or_(page.get_by_role("link", name=button, exact=True)).first.click()
    assert serious_violations(page) == [], page.url


def unfold(page, summary):
    """Open a folded form, after any fold that holds it, and return it."""
    folds = page.locator("details", has=page.locator("summary").get_by_text(summary, exact=True))
    for fold in folds.all():
        if fold.get_attribute("open") is None:
            fold.locator("summary").first.click()
    return folds.last


def menu(page, name):
    with page.expect_navigation():
        page.locator("header nav").get_by_role("link", name=name, exact=True).click()
    assert serious_violations(page) == [], page.url


def says(page, words):
    expect(page.locator("main")).to_contain_text(words)


_audited = set()


def serious_violations(page):
    """What axe finds serious or critical. Each kind of page is looked at once, as it is slow."""
    shape = page.evaluate(
        """() => location.pathname.replace(/\\d+/g, "") +
            [...new Set([...document.querySelectorAll("main [class], main [name]")].map(
                (one) => (one.className + one.getAttribute("name")).replace(/\\d+/g, "")
            ))].sort()"""
    )
    if shape in _audited:
        return []
    _audited.add(shape)
    found = Axe().run(page).response["violations"]
    return [
        (one["id"], [node["html"][:120] for node in one["nodes"][:3]])
        for one in found
        if one["impact"] in ("serious", "critical")
    ]
