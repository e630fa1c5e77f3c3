"""What can be done with a club's records. The command line, the API and the pages all come here.

A use case is a plain function. It takes a transaction, and returns frozen dataclasses.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from papayoo_league.club import (  # noqa: F401
        anonymising,
        archives,
        backups,
        corrections,
        curtain,
        draws,
        entrants,
        entries,
        exports,
        history,
        importing,
        leagues,
        live,
        merges,
        moves,
        nights,
        past_imports,
        penalties,
        players,
        printouts,
        ratings,
        recording,
        records,
        rooms,
        rounds,
        samples,
        score_sheets,
        seatings,
        seats,
        sessions,
        settings,
        sign_ins,
        standings,
        statistics,
        table_links,
        tokens,
        tournaments,
        verifying,
    )
else:

    def __getattr__(name: str) -> ModuleType:
        """Load `club.NAME` on first use, so that `--help` does not wait for SQLAlchemy."""
        if name.startswith("_"):
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
