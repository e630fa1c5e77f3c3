"""The manual, done as written.

In a `console` block, each `$` line is run by a shell, on one club for the whole page. It must
succeed unless it is marked `# refused`, and must print the lines that follow it.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest

from papayoo_cli import reference
from tests.support.commands import PROGRAM, PROJECT

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
GUIDES = [p for p in PAGES if "```console" in p.read_text(encoding="utf-8")]


def transcript(page):
    for block in re.findall(r"```console\n(.*?)```", page.read_text(encoding="utf-8"), re.S):
        for exchange in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, *shown = exchange.splitlines()
            yield command, shown


def words(text):
    return [line.split() for line in text if line.strip()]


@pytest.mark.parametrize("page", GUIDES, ids=lambda page: page.name)
def test_a_guides_commands_do_what_it_shows(page, tmp_path):
    (tmp_path / "docs").symlink_to(PROJECT / "docs")
    env = os.environ | {"PATH": f"{Path(PROGRAM).parent}{os.pathsep}{os.environ['PATH']}"}
    env["PAPAYOO_LANG"] = "fr" if page.stem.endswith(".fr") else "en"
    for command, shown in transcript(page):
        done = subprocess.run(
            command, shell=True, cwd=tmp_path, env=env, input="", capture_output=True, text=True
        )
        printed = done.stderr + done.stdout
        assert done.returncode == ("# refus" in command), f"{command}\n{printed}"
        for line in words(shown):
            assert line in words(printed.splitlines()), f"{command}\n{printed}"


def anchors(page):
    text = page.read_text(encoding="utf-8")
    headings = re.findall(r"^#+ (.*)", text, re.M) + re.findall('<a id="(.*?)">', text)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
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
