"""The two programs that are compared: release 1.1.0, and the working tree."""

import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
COMMIT = "509c2de"


class Release(NamedTuple):
    name: str
    python: Path

    @property
    def program(self) -> Path:
        return self.python.with_name("papayoo-league")


NOW = Release("now", Path(sys.executable))


def previous(folder: Path) -> Release:
    """Release 1.1.0, taken from git into `folder`, with its own environment and its own pins."""
    source, environment = folder / "1.1.0" / "source", folder / "1.1.0" / "venv"
    release = Release("1.1.0", environment / "bin" / "python")
    if not release.program.exists():
        zipfile.ZipFile(BytesIO(_archive())).extractall(source)
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        pip = (str(release.python), "-m", "pip", "--quiet", "--disable-pip-version-check")
        pinned = ("--constraint", "constraints.txt")
        subprocess.run([*pip, "install", *pinned, ".[postgres]"], cwd=source, check=True)
    return release


def _archive() -> bytes:
    try:
        command = ["git", "archive", "--format=zip", COMMIT]
        return subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout
    except (OSError, subprocess.CalledProcessError):
        sys.exit(
            f"Release 1.1.0 is commit {COMMIT}, and git cannot find it here. Run this in a "
            "clone of the project. If the clone is shallow, run `git fetch --unshallow` first."
        )
