"""A session's document, written without marshmallow, whose import would slow `record --json`.

`sessions.SessionSchema` describes it, and a test holds the two to the same result.
"""

from typing import Any

from papayoo_league.club.play.score_sheets import RatingChange, ScoreSheet
from papayoo_league.i18n import rounded


def document(sheet: ScoreSheet) -> dict[str, Any]:
    return {
        "id": sheet.id,
        "date": sheet.date.isoformat(),
        "status": sheet.status.value,
        **_keys(sheet, "friendly planned_rounds until rounds_played totals_only"),
        "weight": rounded(sheet.weight, 4),
        **_keys(sheet, "next_dealer cards_to_pass tournament_id rotation table"),
        "seats": [
            _keys(seat, "player_id name total place penalty inferred rounds seated")
            | {"rating": seat.rating and _rating(seat.rating)}
            for seat in sheet.seats
        ],
        "rounds": [
            _keys(played, "number dealer papayoo points annulled inferred cards tricks")
            for played in sheet.rounds
        ],
        "totals": [_keys(line, "number last points") for line in sheet.totals],
        "penalties": [_keys(one, "id player_id name points reason") for one in sheet.penalties],
    }


def _rating(rating: RatingChange) -> dict[str, float]:
    figures = _keys(rating, "before after change expected taken")
    return {key: rounded(figure, 1) for key, figure in figures.items()}


def _keys(value: object, names: str) -> dict[str, Any]:
    return {name: getattr(value, name) for name in names.split()}
