"""Examples of answers, by schema. A test holds each valid against its schema."""

from typing import Any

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
        "withdrawn": False,
        "disqualified": False,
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
