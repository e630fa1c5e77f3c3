"""Finding a league or a tournament by its id or its name."""

from typing import TypeVar

from sqlalchemy import select

from papayoo_league.errors import NotFound
from papayoo_league.i18n import _, listing
from papayoo_league.rules.names import clean_name, name_key
from papayoo_league.storage.models import Competition, League
from papayoo_league.storage.transaction import Transaction

C = TypeVar("C", bound=Competition)
Ref = int | str
"""An id, or a name as it was typed."""


def competition(tx: Transaction, table: type[C], ref: Ref) -> C:
    if isinstance(ref, int):
        found = tx.by_id(table, ref)
    else:
        ref = clean_name(ref)
        found = tx.scalar(select(table).filter_by(key=name_key(ref)))
    if found is None:
        missing = (
            _("There is no league {name}.")
            if table is League
            else _("There is no tournament {name}.")
        )
        names = tx.scalars(select(table.name).order_by(table.id.desc()).limit(8)).all()
        hints = [_("The latest are {names}.").format(names=listing(names))] if names else []
        raise NotFound("not_found", missing.format(name=ref), hints=hints)
    return found
