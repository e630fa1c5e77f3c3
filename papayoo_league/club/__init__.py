"""What can be done with a club's records. The command line, the API and the pages all come here.

A use case is a plain function. It takes a transaction, and returns frozen dataclasses.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from papayoo_league.club import (  # noqa: F401
        anonymising,
        corrections,
        entries,
        exports,
        history,
        leagues,
        live,
        merges,
        penalties,
        players,
        ratings,
        recording,
        records,
        rounds,
        score_sheets,
        seats,
        sessions,
        settings,
        standings,
        statistics,
    )
else:

    def __getattr__(name: str) -> ModuleType:
        """Load `club.NAME` on first use, so that `--help` does not wait for SQLAlchemy."""
        if name.startswith("_"):
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
