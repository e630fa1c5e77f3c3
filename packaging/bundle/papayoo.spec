# PyInstaller's recipe: the launcher and the command, in one folder whose libraries they share.

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from papayoo_league.shortcuts import ICON

# Commands, routes and pages are found by name, and Alembic reads its scripts as files.
modules = [*collect_submodules("papayoo_league"), *collect_submodules("papayoo_cli")]
modules += ["papayoo_migrations", "tzlocal"]
data = collect_data_files("papayoo_migrations", include_py_files=True)
for package in ("papayoo_league", "flask_swagger_ui", "tzdata"):
    data += collect_data_files(package, excludes=["**/*.po", "**/*.map"])
data += copy_metadata("papayoo-league", recursive=True)  # With each library's licence.
data += [(str(licence), "python") for licence in Path(sys.base_prefix).glob("LICENSE*")]

unused = ["setuptools", "tkinter"]
start = str(Path(SPECPATH, "start.py"))
found = Analysis([start], hiddenimports=modules, datas=data, excludes=unused)
code = PYZ(found.pure)
icon = str(ICON) if sys.platform == "win32" else None
programs = [
    EXE(code, found.scripts, name=name, console=console, icon=icon, exclude_binaries=True)
    for name, console in (("Papayoo", False), ("papayoo-league", True))
]
COLLECT(*programs, found.binaries, found.datas, name="Papayoo")
