"""Build dist/papayoo-league-VERSION-SYSTEM.zip for the system that runs this: it needs no Python.

Run `python packaging/bundle/build.py` with Python 3.11 or later.
It installs what it needs under build/.
"""

import platform
import runpy
import shutil
import subprocess
import sys
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
SYSTEM = {"win32": "windows", "darwin": f"macos-{platform.machine()}"}.get(sys.platform, "linux")
WORK = PROJECT / "build" / SYSTEM


def main() -> None:
    # What an earlier build left would bring back files that have been deleted since.
    for stale in (WORK, PROJECT / "build" / "lib"):
        shutil.rmtree(stale, ignore_errors=True)
    venv.create(WORK / "venv", with_pip=True)
    python = WORK / "venv" / ("Scripts" if sys.platform == "win32" else "bin") / "python"

    def run(*arguments: str | Path) -> None:
        subprocess.run([python, "-P", "-m", *arguments], cwd=PROJECT, check=True)

    run("pip", "install", "--quiet", "--no-compile", "--constraint", "constraints.txt", ".[bundle]")
    places = ("--distpath", WORK, "--workpath", WORK / "analysis")
    run("PyInstaller", "--log-level", "WARN", *places, "packaging/bundle/papayoo.spec")

    version = runpy.run_path(str(PROJECT / "papayoo_league" / "__init__.py"))["__version__"]
    folder = (WORK / "Papayoo").rename(WORK / f"papayoo-league-{version}")
    notes = (PROJECT / "packaging" / "bundle" / "read-me.txt").read_text("utf-8")
    (folder / "Read me - Lisez-moi.txt").write_text(notes, "utf-8")
    archive = PROJECT / "dist" / f"{folder.name}-{SYSTEM}"
    print(shutil.make_archive(str(archive), "zip", WORK, folder.name))


if __name__ == "__main__":
    main()
