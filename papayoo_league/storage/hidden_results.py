"""Reading a club as if no result had been entered from some date on.

Each query is given a WITH clause, whose names shadow the tables that hold results. So no query can
forget to leave them out, and neither can whatever is worked out from it.
"""

import datetime as dt
from typing import Any

from sqlalchemy import event

from papayoo_league.storage.models import Base
from papayoo_league.storage.transaction import Transaction


def hide(tx: Transaction, since: dt.date) -> None:
    """For the rest of this reading. Sessions and their seats stay in view."""
    connection = tx.connection()
    # SQLite would take a table's own name for a recursion, and PostgreSQL does not.
    shadows = _shadows(f"'{since}'", "main." if connection.dialect.name == "sqlite" else "")
    tx.hidden_since = since
    tx.expire_all()

    @event.listens_for(connection, "before_cursor_execute", retval=True)
    def shadowed(_line: Any, _cursor: Any, query: str, values: Any, *_more: Any) -> tuple[str, Any]:
        return f"WITH {shadows} {query}", values


def _shadows(since: str, schema: str) -> str:
    hidden = f"SELECT id FROM sessions WHERE date >= {since}"
    kept_rows = {
        "results": f"date < {since}",
        "rounds": f"session_id NOT IN ({hidden})",
        "penalties": f"session_id NOT IN ({hidden})",
        "history": f"session_id IS NULL OR session_id NOT IN ({hidden})",
    }
    queries = {name: f"* FROM {schema}{name} WHERE {kept}" for name, kept in kept_rows.items()}
    drawn = f"SELECT rotation_id FROM sessions WHERE date >= {since}"
    stale_tables = {
        "leagues": f"last_day IS NULL OR last_day >= {since}",
        "tournaments": f"id IN (SELECT tournament_id FROM rotations WHERE id IN ({drawn}))",
    }
    for name, stale in stale_tables.items():
        others = (f'"{c.name}"' for c in Base.metadata.tables[name].c if c.name != "final_table")
        table = f"CASE WHEN {stale} THEN NULL ELSE final_table END AS final_table"
        queries[name] = f"{', '.join(others)}, {table} FROM {schema}{name}"
    return ", ".join(f"{name} AS NOT MATERIALIZED (SELECT {its})" for name, its in queries.items())
