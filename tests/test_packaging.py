"""Installed outside the checkout, the program works. Its dependencies are borrowed, not fetched."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support.commands import PROJECT
from tests.support.first_nights import run_a_changing_night, run_a_night

PACKAGES = {
    "papayoo_league": "papayoo_league",
    "cli": "papayoo_cli",
    "migrations": "papayoo_migrations",
}


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(folder) for path in found}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_night_runs_once_installed(tmp_path, source):
    clone = tmp_path / "clone"
    for name in PACKAGES:
        shutil.copytree(PROJECT / name, clone / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(PROJECT / name, clone)
    if source == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, clone)
        [wanted] = tmp_path.glob("*.whl")
    else:
        git = ("git", "-C", clone, "-c", "user.name=Test", "-c", "user.email=test@example.org")
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
            run(*git, *step)
        wanted = f"git+{clone.as_uri()}"

    venv.create(tmp_path / "venv")
    paths = sysconfig.get_paths(vars={"base": tmp_path / "venv", "platbase": tmp_path / "venv"})
    python, site = Path(paths["scripts"]) / "python", Path(paths["purelib"])
    # A path added this way is not searched for .pth files, so the checkout stays out of reach.
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    options = ("--no-deps", "--no-build-isolation", "--no-compile", "--ignore-installed")
    run(python, "-m", "pip", "install", *options, wanted, cwd=tmp_path)

    for name, installed in PACKAGES.items():
        assert files(site / installed) == files(clone / name)
    assert not {"cli", "migrations", "tests"} & {path.name for path in site.iterdir()}
    run_a_night(python.parent, tmp_path)
    if source == "wheel":
        run_a_changing_night(python.parent, tmp_path)
