"""Records on their way in or out: imports, exports, backups, and checking them."""

from typing import TYPE_CHECKING

from papayoo_league.lazy import on_first_use

if TYPE_CHECKING:
    from papayoo_league.club.transfers import backups, exports, importing, past_imports, verifying  # noqa: F401
else:
    __getattr__ = on_first_use(__name__)
