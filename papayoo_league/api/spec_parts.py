"""The hand-written parts of the spec: its introduction, errors, headers and examples."""

from typing import Any

from apispec import APISpec

from papayoo_league.api.calls import IDEMPOTENCY_KEY
from papayoo_league.api.operations import MAX_BODY_BYTES
from papayoo_league.api.replies import MAX_PAGE_SIZE, PROBLEM_TYPE
from papayoo_league.club.access.idempotency import KEPT_FOR
from papayoo_league.errors import Conflict, Forbidden, NotFound, Refusal, Unavailable
from papayoo_league.http import refusals
from papayoo_league.rules.limits import MAX_ROUNDS
from papayoo_league.rules.names import MAX_NAME_LENGTH, MAX_REASON_LENGTH

INTRODUCTION = f"""\
Scores, leagues, ratings and tournaments of one Papayoo club.

Reads are public unless the club is private. Writes need a token, made with
`papayoo-league token create NAME --role scorer`. Any write takes `?dry_run=true`.
An unknown query parameter is refused, unless its name begins with `_`.

Every error is an RFC 9457 problem with a stable `code`, and its facts as further keys.

Limits: {MAX_BODY_BYTES} bytes of JSON, {MAX_NAME_LENGTH} characters in a name and \
{MAX_REASON_LENGTH} in a reason,
{MAX_ROUNDS} rounds in a session, {MAX_PAGE_SIZE} items on a page.
"""

# For each kind of refusal: its meaning, and an example's code and detail.
ERRORS: dict[type[Refusal], tuple[str, str, str]] = {
    refusals.Malformed: (
        "`malformed_json`, `bad_request`",
        "malformed_json",
        "The body is not valid JSON, at line 1, column 9.",
    ),
    refusals.Unauthorised: (
        "`token_needed`, `invalid_token`, `link_lapsed`",
        "invalid_token",
        "This token is unknown, or was revoked.",
    ),
    Forbidden: (
        "`forbidden`: the token's role is not enough",
        "forbidden",
        "This needs a token with the role admin, not scorer.",
    ),
    NotFound: ("`not_found`", "not_found", "There is no session 12."),
    Conflict: (
        "It does not fit the records as they stand: `needs_confirmation`, `already_done`, "
        "`league_closed`, or one of the operation's own problems",
        "round_conflict",
        "The next round of session 1 is number 2, not 3.",
    ),
    refusals.TooLarge: (
        "`body_too_large`",
        "body_too_large",
        f"The body is larger than the limit of {MAX_BODY_BYTES} bytes.",
    ),
    refusals.WrongMediaType: (
        "`unsupported_media_type`",
        "unsupported_media_type",
        "Send the body with the Content-Type application/json.",
    ),
    Refusal: (
        "`invalid_request` when it does not match this spec. Otherwise it breaks a rule: "
        "`invalid_text`, `text_too_long`, `idempotency_key_reused`, or one of the operation's "
        "own problems",
        "invalid_request",
        "players[2]: Give a whole number.",
    ),
    refusals.TooManyRequests: (
        "`too_many_requests`: nothing was done. Send it again after `Retry-After`",
        "too_many_requests",
        "Your network has asked for too much in a short time. Try again in 2 seconds.",
    ),
    Unavailable: (
        "`database_busy`, `database_unreachable`, `database_unwritable`, `database_damaged`, "
        "`disk_full`, `copy_failed`, `no_database`, `not_a_database`, `newer_database`",
        "database_busy",
        "The database is busy. Try again in a moment.",
    ),
}
ERROR_NAMES = {kind.status: kind.__name__ for kind in ERRORS} | {Refusal.status: "Refused"}

_HEADERS = {
    "ETag": "Send it back as If-None-Match",
    "Location": "Where to read what was created",
    "Papayoo-Notes": "A JSON list of remarks for the user, such as that a date is in the future",
    "Idempotent-Replayed": "`true` when this is the kept answer to an earlier request",
    "Retry-After": "Seconds to wait before sending it again",
    "WWW-Authenticate": "`Bearer`",
}
_ERROR_HEADERS = {401: ["WWW-Authenticate"], 429: ["Retry-After"], 503: ["Retry-After"]}

_ANA = {"player_id": 1, "name": "Ana"}
_SEATS = [(1, "Ana", 62, 2), (2, "Ben", 0, 1), (3, "Chloé", 188, 3)]

EXAMPLES: dict[str, dict[str, Any]] = {
    "Player": {
        "id": 1,
        "name": "Ana",
        "aliases": ["Anaïs"],
        "guest": False,
        "active": True,
        "anonymised": False,
    },
    "Session": {
        "id": 1,
        "date": "2026-03-14",
        "status": "open",
        "friendly": True,
        "planned_rounds": 4,
        "until": None,
        "rounds_played": 1,
        "totals_only": False,
        "weight": 0.25,
        "next_dealer": "Ben",
        "cards_to_pass": 5,
        "totals": [],
        "tournament_id": None,
        "rotation": None,
        "table": None,
        "seats": [
            {"player_id": player, "name": name, "total": total, "place": place}
            | {"penalty": 0, "inferred": False, "rounds": 1, "seated": True, "rating": None}
            for player, name, total, place in _SEATS
        ],
        "rounds": [
            {"number": 1, "dealer": "Ana", "papayoo": "hearts", "points": [62, 0, 188]}
            | {"annulled": False, "inferred": None, "cards": None, "tricks": None}
        ],
        "penalties": [],
        "hidden": False,
    },
    "Standing": {
        "rank": 3,
        **_ANA,
        "sessions": 1,
        "wins": 0,
        "rounds": 1,
        "points": 62,
        "score": -0.5,
        "movement": None,
        "decided_by": None,
        "dropped": [],
        "guest": False,
        "final_total": None,
        "stage": None,
        "stage_total": None,
        "withdrawn": False,
        "disqualified": False,
        "nights": 1,
        "nights_needed": 0,
        "division": None,
        "going": None,
        "by_night": [],
        "rating": 1500.4,
    },
    "Rating": {
        "rank": 1,
        **_ANA,
        "rating": 1543.7,
        "uncertainty": 134.2,
        "rounds": 1,
        "provisional": True,
        "guest": False,
        "active": True,
    },
}


def add_components(spec: APISpec) -> None:
    components = spec.components
    components.security_scheme(
        "token",
        {"type": "http", "scheme": "bearer", "description": "Its role is reader, scorer or admin"},
    )
    for header, meaning in _HEADERS.items():
        components.header(header, {"description": meaning, "schema": {"type": "string"}})
    _add_parameters(spec)
    for kind, (meaning, code, detail) in ERRORS.items():
        status, name = kind.status, ERROR_NAMES[kind.status]
        example = {"status": status, "title": kind.title, "code": code, "detail": detail}
        response = {
            "description": meaning,
            "content": {PROBLEM_TYPE: {"schema": "Problem", "example": example}},
        }
        headers = {header: header for header in _ERROR_HEADERS.get(status, ())}
        components.response(name, response | {"headers": headers} if headers else response)
    wrong_method = {
        "status": 405,
        "title": refusals.WrongMethod.title,
        "code": "method_not_allowed",
        "detail": "This address takes GET, HEAD or OPTIONS.",
    }
    components.response(
        "OtherProblem",
        {
            "description": "405 `method_not_allowed`, 400 `bad_request`, 500 `internal_error`",
            "content": {PROBLEM_TYPE: {"schema": "Problem", "example": wrong_method}},
        },
    )
    components.response("NotModified", {"description": "The copy with that ETag is current"})


def _add_parameters(spec: APISpec) -> None:
    def add(component: str, place: str, name: str, meaning: str, **schema: str) -> None:
        described = {"name": name, "description": meaning, "schema": {"type": "string", **schema}}
        spec.components.parameter(component, place, described)

    add("Language", "query", "lang", "`en` or `fr`. Else Accept-Language decides, else the server")
    add("IfNoneMatch", "header", "If-None-Match", "The ETag of the copy that the caller holds")
    add(
        "IdempotencyKey",
        "header",
        "Idempotency-Key",
        f"Any unique text. For {KEPT_FOR.days} days, a repeat gets the first answer again",
        pattern=IDEMPOTENCY_KEY,
    )
