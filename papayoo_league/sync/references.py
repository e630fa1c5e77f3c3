"""Where a thing, or an entry of the history, refers to another thing."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from papayoo_league.sync.records import Kind
from papayoo_league.sync.versions import Version

HISTORY = "history"
"""An import refers to its entry in the history, which is no kind of thing."""

# By the key that holds the id, or a list of ids, at any depth.
IN_THINGS: Mapping[str, str] = {
    **dict.fromkeys(("players", "player_id", "kept_id", "distinct_from"), Kind.PLAYER),
    **dict.fromkeys(("guests_at_close", "new_players"), Kind.PLAYER),
    **dict.fromkeys(("tournament_id", "tournaments"), Kind.TOURNAMENT),
    **dict.fromkeys(("apart_from", "plan", "id"), Kind.ENTRANT),
    **dict.fromkeys(("gone_before", "stood_up", "sessions", "dropped"), Kind.SESSION),
    "rotation_id": Kind.ROTATION,
    "import_id": Kind.IMPORT,
    "history_id": HISTORY,
}
IN_HISTORY: Mapping[str, str] = {
    **dict.fromkeys(("players", "at_table", "player_id", "merged_into", "apart_from"), Kind.PLAYER),
    "session_id": Kind.SESSION,
}
# The columns that a thing cannot do without, besides a session's seats.
NEEDED: Mapping[Kind, tuple[str, ...]] = dict.fromkeys(Kind, ()) | {
    Kind.ENTRANT: ("tournament_id", "player_id"),
    Kind.ROTATION: ("tournament_id",),
    Kind.SESSION: ("rotation_id",),
}


def translated(
    value: Any,
    translate: Callable[[str, Any], Any],
    keys: Mapping[str, str] = IN_THINGS,
    kind: str | None = None,
) -> Any:
    """`value`, with each reference put through `translate`, which is also given its kind."""
    if isinstance(value, dict):
        return {key: translated(its, translate, keys, keys.get(key)) for key, its in value.items()}
    if isinstance(value, list) and (kind or (value and isinstance(value[0], dict))):
        return [translated(item, translate, keys, kind) for item in value]
    return translate(kind, value) if kind and value is not None else value


def needs(version: Version) -> Iterator[str]:
    """The things that must be there for this one to be stored."""
    yield from filter(None, (version[column] for column in NEEDED[version.kind]))
    if version.kind is Kind.SESSION:
        yield from version["players"] or ()
    if version["merged"]:
        yield version["merged"]["kept_id"]
