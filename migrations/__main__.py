"""Draft the next migration from the models: `python -m papayoo_migrations "What it adds"`."""

import sys
from typing import Literal

from alembic import command

from papayoo_league.storage.database import Database
from papayoo_league.storage.migrating import VERSIONS, alembic_config
from papayoo_league.storage.models import Moment


def render_item(_kind: str, item: object, _context: object) -> str | Literal[False]:
    # A migration must not import the models: they will have moved on when it runs.
    return "sa.DateTime()" if isinstance(item, Moment) else False


with Database.in_memory().engine.connect() as connection:
    config = alembic_config(connection)
    config.attributes["render_item"] = render_item
    command.revision(config, sys.argv[1], autogenerate=True, rev_id=f"{len(VERSIONS) + 1:04}")
print("Read the draft, and add its number to VERSIONS in storage/migrating.py.")
