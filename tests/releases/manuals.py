"""Keep what a release's manual promised: `python -m tests.releases.manuals VERSION COMMIT`.

That is its spec, its command reference, its examples, and the code blocks of its other pages.
"""

import re
import subprocess
import sys
from pathlib import Path

from tests.support.commands import PROJECT

KEPT = sorted(path.parent for path in Path(__file__).parent.glob("*/openapi.yaml"))


def git(*words):
    return subprocess.check_output(["git", *words], cwd=PROJECT, encoding="utf-8")


def main(version, commit):
    wanted = ("README.md", "docs", "openapi.yaml")
    for name in git("ls-tree", "-r", "--name-only", commit, *wanted).splitlines():
        if name.startswith("docs/examples/") or name in ("openapi.yaml", "docs/commands.md"):
            text = git("show", f"{commit}:{name}")
        elif name.endswith(".md"):
            page = git("show", f"{commit}:{name}")
            has_commands = "```console" in page or name == "docs/api.md"
            text = "\n".join(re.findall(r"```\w+\n.*?```\n", page, re.S)) if has_commands else ""
        else:
            continue
        if text:
            path = Path(__file__).with_name(version) / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
