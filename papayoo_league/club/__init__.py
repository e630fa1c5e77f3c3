"""What can be done with a club's records. The command line, the API and the pages all come here.

A use case is a plain function. It takes a transaction, and returns frozen dataclasses.
"""

from typing import TYPE_CHECKING

from papayoo_league.lazy import on_first_use

if TYPE_CHECKING:
    from papayoo_league.club import (  # noqa: F401
        access,
        events,
        figures,
        history,
        people,
        play,
        samples,
        settings,
        transfers,
    )
else:
    __getattr__ = on_first_use(__name__)
