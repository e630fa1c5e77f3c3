"""The columns that release 1.0.0 took as a list's names, which its scripts count on."""

import re
from collections.abc import Sequence

from papayoo_league.rules.names import name_key
from papayoo_league.sheets.name_lists.reader import Column

_FIRST_NAME = "prenoms?|firstname|givenname"
_NAME = (
    "lastname|surname|nomdefamille|fullname"
    "|(name|nom|player|joueur|joueuse|participant|entrant|inscrit)s?"
)


def among(columns: Sequence[Column]) -> list[str]:
    """The first column of first names and the first of names, as `--column` would give them."""
    keys = {f"@{one.letter}": name_key(one.heading).replace("_", "") for one in columns}
    found = (
        next((at for at, key in keys.items() if re.fullmatch(kind, key)), None)
        for kind in (_FIRST_NAME, _NAME)
    )
    return list(filter(None, found))
