"""Doing what a page of the manual shows.

In a `console` block, each `$` line is run by a shell, on one club for the whole page. It must
succeed unless it is marked `# refused`, and must print the lines that follow it.
"""

import os
import re
import subprocess
from pathlib import Path

from tests.support.commands import PROGRAM
from tests.support.servers import serving

USUAL_ADDRESS = "http://127.0.0.1:8250"


def pages(root):
    return [root / "README.md", *sorted((root / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)


def _environment(**variables):
    path = f"{Path(PROGRAM).parent}{os.pathsep}{os.environ['PATH']}"
    return os.environ | {"PATH": path, "NO_PROXY": "127.0.0.1"} | variables


def _transcript(page, changes):
    for block in blocks(page, "console"):
        for then, now in changes:
            block = block.replace(then, now)
        for exchange in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, *shown = exchange.splitlines()
            yield command, shown


def _words(text):
    return [line.split() for line in text if line.strip()]


def follow(page, docs, folder, changes=()):
    """Run the page's `console` blocks in `folder`, with `docs` for the files that they name."""
    (folder / "docs").symlink_to(docs)
    env = _environment(PAPAYOO_LANG="fr" if page.stem.endswith(".fr") else "en")
    for command, shown in _transcript(page, changes):
        done = subprocess.run(
            command, shell=True, cwd=folder, env=env, input="", capture_output=True, text=True
        )
        printed = done.stderr + done.stdout
        assert done.returncode == ("# refus" in command), f"{command}\n{printed}"
        for line in _words(shown):
            assert line in _words(printed.splitlines()), f"{command}\n{printed}"


def _shell(script, **variables):
    env = _environment(**variables)
    return subprocess.check_output(["sh", "-ec", script], env=env, text=True, timeout=60)


def follow_with_curl(page):
    """The API's walk-through ends with the table that it shows. Only the port differs."""
    first, rest = blocks(page, "sh")[:2]
    token = _shell(first + 'printf %s "$TOKEN"')
    with serving(os.environ["PAPAYOO_DB"]) as server:
        printed = _shell(rest.replace(USUAL_ADDRESS, server.url), TOKEN=token)
    assert re.findall('"code":"(.*?)"', printed) == ["wrong_total"]
    assert printed.endswith(blocks(page, "csv")[0])
