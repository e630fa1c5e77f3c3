"""`python -m papayoo_league.api` writes openapi.yaml in the current folder."""

from pathlib import Path

from papayoo_league.api import spec

Path("openapi.yaml").write_text(spec.as_yaml(), encoding="utf-8", newline="\n")
