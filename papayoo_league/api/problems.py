"""The spec's problems: a schema for each code that has facts, so that a client can type them."""

import re
from collections.abc import Iterable
from typing import Any

from apispec import APISpec

from papayoo_league.api.operations import Operation
from papayoo_league.api.spec_parts import ERRORS

Json = dict[str, Any]

_TEXT, _WHOLE, _FLAG = ({"type": kind} for kind in ("string", "integer", "boolean"))
_OBJECT = {"type": "object"}
_BY_KEY = {"type": "object", "additionalProperties": _TEXT}


def _many(item: Json) -> Json:
    return {"type": "array", "items": item}


def _text(description: str) -> Json:
    return _TEXT | {"description": description}


_SESSION, _PLAYER, _CARD = {"session_id": _WHOLE}, {"player": _TEXT}, {"card": _TEXT}
_IN_A_LOG, _LIMIT = {"trick": _WHOLE}, {"limit": _WHOLE}
_READINGS = {"option": _TEXT, "choices": _BY_KEY}

FACTS: dict[str, Json] = {
    "wrong_total": {"total": _WHOLE, "expected": _WHOLE, "gap": _WHOLE},
    "missing_cards": {"cards": _many(_TEXT), "total": _WHOLE},
    **dict.fromkeys(("blank_score", "invalid_score", "uneven_pile"), _PLAYER),
    **dict.fromkeys(("unknown_card", "ambiguous_card"), _CARD | _IN_A_LOG),
    **dict.fromkeys(("duplicate_card", "card_not_in_deck"), _CARD),
    "revoke": _IN_A_LOG | _PLAYER,
    "trick_size": _IN_A_LOG,
    "trick_count": {"tricks": _WHOLE, "expected": _WHOLE},
    "table_size": {"players": _WHOLE, "seats": _WHOLE},
    "unknown_player": {"player": {"type": ["string", "integer"]}},
    "duplicate_player": _PLAYER | {"player_ids": _many(_WHOLE)},
    "name_taken": {"player_id": _WHOLE},
    "not_entered": {"player_id": _WHOLE},
    "round_conflict": _SESSION | {"next_number": _WHOLE},
    "session_closed": _SESSION | {"can_reopen": _FLAG},
    **dict.fromkeys(("no_rounds", "round_needed", "totals_only", "table_started"), _SESSION),
    **dict.fromkeys(("has_penalty", "still_seated"), _SESSION),
    "league_closed": {"league": _TEXT, "league_id": _WHOLE},
    "tournament_finished": {"tournament": _TEXT},
    "tables_out": {"tables": _many(_WHOLE), "sessions": _many(_WHOLE)},
    "merge_refused": {"sessions": _many(_WHOLE)},
    "draw_impossible": {"player_ids": _many(_WHOLE)},
    "field_too_large": _LIMIT | {"players": _WHOLE},
    "rotation_count": _LIMIT | {"rotations": _WHOLE},
    **dict.fromkeys(("too_many_rounds", "text_too_long", "body_too_large"), _LIMIT),
    "file_too_large": _LIMIT | {"measure": _TEXT},
    "faulty_sheet": {"faults": _many(_OBJECT), "count": _WHOLE, "more": _FLAG},
    "unreadable_file": {"line": _WHOLE},
    "unknown_column": {"columns": _many(_TEXT)},
    "unknown_sheet": {"option": _TEXT, "sheets": _many(_TEXT)},
    "ambiguous_dates": {"text": _TEXT},
    **{f"ambiguous_{what}": _READINGS for what in ("encoding", "totals", "zeros", "years")},
    **{f"ambiguous_{what}": _READINGS for what in ("columns", "players")},
    "forbidden": {"role": {"type": ["string", "null"]}, "needed": {"type": ["string", "null"]}},
    "method_not_allowed": {"allowed": _many(_TEXT)},
    "needs_confirmation": {
        "question": _text("Which doubt this is"),
        "choices": _BY_KEY | {"description": "What `answer` may be, with each one's meaning"},
        "name": _TEXT,
        "suggestions": _many(_TEXT),
        "players": _many(_TEXT),
        "round": _WHOLE,
        "sessions": _many(_WHOLE),
        **_SESSION,
    },
}
"""A fact is left out where it does not apply."""

_FAULTY_FIELD = {"field": _text("Its path"), "detail": _text("What it should be")}
_SHARED = {
    "status": _WHOLE | {"description": "The HTTP status"},
    "title": _text("The kind of problem, in the reader's language"),
    "code": _text("Stable, and never translated. A later release may add others"),
    "detail": _text("What is wrong and what to do, in the reader's language"),
    "hints": _many(_text("A likely cause, such as a miscounted card")),
    "advice": _text("What to change in the request"),
    "errors": _many(_OBJECT | {"properties": _FAULTY_FIELD})
    | {"description": "With `invalid_request`: each faulty field"},
}


def add_schemas(spec: APISpec, operations: Iterable[Operation]) -> None:
    general = " ".join(meaning for meaning, _code, _detail in ERRORS.values())
    codes = {*re.findall(r"`([a-z_]+)`", general), "internal_error"}
    codes.update(code for operation in operations for code in operation.refuses)
    variants = {f"{code.title().replace('_', '')}Problem": [code] for code in FACTS}
    variants["PlainProblem"] = sorted(codes - FACTS.keys())
    base = {"type": "object", "required": ["status", "title", "code", "detail"]}
    for name, own in variants.items():
        properties = {"code": _TEXT | {"enum": own}} | FACTS.get(own[0], {})
        spec.components.schema(name, _OBJECT | {"required": ["code"], "properties": properties})
    union = {"oneOf": [{"$ref": f"#/components/schemas/{name}"} for name in variants]}
    spec.components.schema(
        "Problem", base | {"additionalProperties": True, "properties": _SHARED} | union
    )
