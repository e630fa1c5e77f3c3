"""A game is one table's play from its first deal to its last, whoever leaves or joins meanwhile.

Each change of players starts a new session. Here those sessions count as one again.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from papayoo_league.rules.scoring import PARTS, Played, Scoring, SessionScore, session_results


def results_by_player(
    sessions: Iterable[Played], scoring: Scoring
) -> dict[int, list[SessionScore]]:
    """Each player's results, one for each game, in played order."""
    games = defaultdict(list)
    for played in sessions:
        games[played.game_id or played.session_id].append(played)
    results = defaultdict(list)
    for parts in games.values():
        for player, result in _game_results(parts, scoring):
            results[player].append(result)
    return results


def joined(parts: Sequence[SessionScore], scoring: Scoring) -> SessionScore:
    """One result from its parts. It goes by the id of the first."""
    rounds = sum(part.rounds for part in parts)
    over_par = sum(part.parts_over_par for part in parts)
    score = sum((part.score for part in parts), Fraction())
    return SessionScore(
        parts[0].session_id,
        sum(part.points for part in parts),
        rounds,
        over_par,
        sum(part.win for part in parts),
        Fraction(over_par, PARTS * rounds) if scoring is Scoring.AVERAGE else score,
        tuple(pair for part in parts for pair in part.points_by_session),
    )


def _game_results(parts: Sequence[Played], scoring: Scoring) -> Iterable[tuple[int, SessionScore]]:
    if len(parts) == 1:
        return zip(parts[0].players, session_results(parts[0], scoring), strict=True)
    # A part that was reopened and played on must not make the game weigh more than one.
    weight = max(1, sum(part.weight for part in parts))
    rounds = sum(part.rounds for part in parts)
    own = defaultdict(list)
    for part in parts:
        results = session_results(replace(part, weight=Fraction(part.weight, weight)), scoring)
        for player, result in zip(part.players, results, strict=True):
            # A standard score does not grow with the rounds, so each part gets its share of one.
            share = Fraction(part.rounds, rounds) if scoring is Scoring.STANDARD else 1
            own[player].append(result._replace(score=share * result.score))
    return [(player, joined(results, scoring)) for player, results in own.items()]
