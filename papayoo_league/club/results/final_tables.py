"""The table that a league or a tournament ended with, kept so that no later rule can move it."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from papayoo_league.rules.standings import Standing, Tally

Stored = list[dict[str, Any]]


class Reached(NamedTuple):
    """A player's last knockout stage, where the final is 0, and their total in it."""

    stage: int
    total: int | None


class Ranking(NamedTuple):
    """A table without its names, and the same before its latest night or rotation."""

    now: Sequence[Standing]
    before: Sequence[Standing]
    guests: Collection[int]
    reached: Mapping[int, Reached]


def written(ranking: Ranking) -> Stored:
    was = {standing.tally.player_id: standing.rank for standing in ranking.before}
    return [
        {
            "player_id": own.player_id,
            "rank": rank,
            "rank_before": was.get(own.player_id),
            "decided_by": decided_by,
            "guest": own.player_id in ranking.guests,
            **_written_stage(ranking.reached.get(own.player_id)),
            "played": own.sessions,
            "wins": own.wins,
            "rounds": own.rounds,
            "points": own.points,
            "score": str(own.score),
            "dropped": list(own.dropped),
            "missed": own.missed,
        }
        for rank, own, decided_by in ranking.now
    ]


def _written_stage(reached: Reached | None) -> dict[str, Any]:
    if reached and (reached.stage or reached.total is None):
        return {"final_total": None, "reached": list(reached)}
    return {"final_total": reached and reached.total}


def read(table: Stored) -> Ranking:
    lines = [(line, _tally(line)) for line in table]
    return Ranking(
        [Standing(line["rank"], own, line["decided_by"]) for line, own in lines],
        [Standing(line["rank_before"], own) for line, own in lines],
        {line["player_id"] for line in table if line["guest"]},
        {
            line["player_id"]: Reached(*line.get("reached", (0, line["final_total"])))
            for line in table
            if "reached" in line or line["final_total"] is not None
        },
    )


def is_outdated(table: Stored, ranking: Ranking) -> bool:
    """Whether it was made from other rounds or points. One that an earlier release scored stays."""
    if any("scored_by" in line for line in table):
        return False
    was, now = (
        sorted((line["player_id"], line["played"], line["rounds"], line["points"]) for line in one)
        for one in (table, written(ranking))
    )
    return was != now


def _tally(line: Mapping[str, Any]) -> Tally:
    return Tally(
        line["player_id"],
        line["played"],
        line["wins"],
        line["rounds"],
        line["points"],
        Fraction(line["score"]),
        tuple(line["dropped"]),
        missed=line["missed"],
    )
