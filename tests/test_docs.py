"""The manual, done as written."""

import re

import pytest

from papayoo_cli import reference
from tests.support import manuals
from tests.support.commands import PROJECT

PAGES = manuals.pages(PROJECT)
GUIDES = [page for page in PAGES if manuals.blocks(page, "console")]


@pytest.mark.parametrize("page", GUIDES, ids=lambda page: page.name)
def test_a_guides_commands_do_what_it_shows(page, tmp_path):
    manuals.follow(page, PROJECT / "docs", tmp_path)


def anchors(page):
    text = page.read_text(encoding="utf-8")
    headings = re.findall(r"^#+ (.*)", text, re.M) + re.findall('<a id="(.*?)">', text)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, PROJECT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_command_reference_is_current():
    assert (PROJECT / "docs/commands.md").read_text(encoding="utf-8") == reference.page(), (
        "make docs"
    )
