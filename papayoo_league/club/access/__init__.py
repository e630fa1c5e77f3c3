"""Who may do what over HTTP: tokens, sign-ins and table links."""

from typing import TYPE_CHECKING

from papayoo_league.lazy import on_first_use

if TYPE_CHECKING:
    from papayoo_league.club.access import sign_ins, table_links, tokens  # noqa: F401
else:
    __getattr__ = on_first_use(__name__)
