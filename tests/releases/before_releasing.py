"""The checks that are too slow for `make test`, or fetch packages: `make release-check`."""

import subprocess
import sys
import venv

import pytest

from papayoo_league.storage import migrating
from tests.releases.manuals import KEPT
from tests.releases.test_releases import RELEASES, expected
from tests.support import manuals
from tests.support.commands import PROJECT
from tests.support.first_nights import run_a_changing_night, run_a_night

# What CHANGELOG.md says of the manuals before 2.0.0.
CHANGES = [
    ("Session 2 is finished. Session 3 plays the rest of it.\nRound 1:", "Round 2:"),
    ("Session 4, 2026-03-07", "Session 3, 2026-03-07"),
    ("league create Spring --from", "league create Spring --scoring par --from"),
    ("Rotation 1\nSeats", "Seating 1\nSeats"),
    ("Still out:", "Still playing:"),
]
GUIDES = [
    pytest.param(release, page, id=f"{release.name}-{page.name}")
    for release in KEPT
    for page in manuals.pages(release)
    if manuals.blocks(page, "console")
]


def test_the_current_schema_is_kept():
    kept = {name[:4] for release in RELEASES for name in expected(release)["migrations"]}
    assert kept == set(migrating.VERSIONS), "python -m tests.releases.keep"


@pytest.mark.parametrize(("release", "page"), GUIDES)
def test_a_released_guides_commands_still_do_what_it_showed(release, page, tmp_path):
    manuals.follow(page, release / "docs", tmp_path, CHANGES * release.name.startswith("1."))


@pytest.mark.parametrize("release", KEPT, ids=lambda folder: folder.name)
def test_a_released_walk_through_with_curl_still_ends_as_it_showed(release):
    manuals.follow_with_curl(release / "docs/api.md")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_last_commit_runs_a_night_in_a_fresh_environment(source, tmp_path):
    """Only the declared dependencies are there, at their newest, as a user would get them."""

    def run(*command):
        subprocess.run(command, cwd=tmp_path, check=True)

    clone, scripts = tmp_path / "clone", tmp_path / "venv/bin"
    run("git", "clone", "--quiet", PROJECT, clone)
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, clone)
        [wanted] = tmp_path.glob("*.whl")
    else:
        wanted = f"git+{clone.as_uri()}"
    venv.create(scripts.parent, with_pip=True)
    run(scripts / "python", "-m", "pip", "install", "--quiet", wanted)
    run(scripts / "papayoo", "--help")
    run_a_night(scripts, tmp_path)
    run_a_changing_night(scripts, tmp_path)
