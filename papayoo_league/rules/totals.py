"""Checks on point totals: a round's, or a whole session's."""

from collections.abc import Sequence

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, listing, ngettext
from papayoo_league.rules.cards import PAPAYOO_POINTS
from papayoo_league.rules.limits import MAX_ROUNDS, ROUND_POINTS, check_table_size, tricks_in_round
from papayoo_league.rules.miscounts import explain_miscount, explain_sheet
from papayoo_league.rules.names import name_key
from papayoo_league.rules.sharing import CARD_POINTS, can_make, can_share

# Totals this low compete for the same few Payoos; higher ones have ways to spare.
_FEW_WAYS = 14


def check_players(names: Sequence[str]) -> None:
    """A table has 3 to 8 different players."""
    check_table_size(len(names))
    check_different(names)


def check_different(names: Sequence[str]) -> None:
    seen = set()
    for name in names:
        if name_key(name) in seen:
            raise duplicate_player(name)
        seen.add(name_key(name))


def duplicate_player(name: str) -> Refusal:
    return Refusal(
        "duplicate_player",
        _("{name} is named twice. Tell namesakes apart, with an initial for instance.").format(
            name=name
        ),
        player=name,
    )


def check_totals(
    names: Sequence[str], points: Sequence[int], running: Sequence[int] | None = None
) -> None:
    """A round hands out exactly 250 points, in a way that the 21 scoring cards allow.

    `running`, the session's totals so far, only serves to explain a wrong sum.
    """
    _check_players_and_points(names, points)
    if sum(points) != ROUND_POINTS:
        raise wrong_total(sum(points), explain_miscount(names, points, running))
    players = len(names)
    if not can_share(CARD_POINTS, points, players, tricks_in_round(players)):
        raise impossible_totals(names, points, CARD_POINTS, players)


def check_session_totals(
    names: Sequence[str], totals: Sequence[int], rounds: int | None = None, others: int = 0
) -> int:
    """Check a sheet's final totals, and return the number of rounds that they stand for."""
    rounds = rounds or max(1, round((sum(totals) + others) / ROUND_POINTS))
    if rounds == 1 and not others:
        check_totals(names, totals)
    else:
        check_sum(names, totals, rounds, others)
    return rounds


def check_sum(names: Sequence[str], totals: Sequence[int], rounds: int, others: int = 0) -> None:
    """With the points of any `others`, the totals make 250 for each round."""
    _check_players_and_points(names, totals)
    total, due = sum(totals) + others, rounds * ROUND_POINTS
    if total != due:
        raise wrong_total(total, explain_sheet(names, totals, total - due), expected=due)
    if not 1 <= rounds <= MAX_ROUNDS:
        raise too_many_rounds()


def _check_players_and_points(names: Sequence[str], points: Sequence[int]) -> None:
    check_players(names)
    for name, total in zip(names, points, strict=True):
        if total < 0:
            raise invalid_score(name, str(total))


def invalid_score(name: str, typed: str) -> Refusal:
    return Refusal(
        "invalid_score",
        _("{name}'s score is “{score}”, but points are whole numbers from 0.").format(
            name=name, score=typed
        ),
        player=name,
    )


def too_many_rounds() -> Refusal:
    return Refusal(
        "too_many_rounds",
        _("A session has at most {limit} rounds.").format(limit=MAX_ROUNDS),
        limit=MAX_ROUNDS,
    )


def wrong_total(total: int, hints: list[str], expected: int = ROUND_POINTS) -> Refusal:
    sentence = (
        _("The points add up to {total}, not {expected}: {gap} too many.")
        if total > expected
        else _("The points add up to {total}, not {expected}: {gap} short.")
    )
    return Refusal(
        "wrong_total",
        sentence.format(total=total, expected=expected, gap=abs(total - expected)),
        total=total,
        expected=expected,
        gap=total - expected,
        hints=hints,
    )


def impossible_totals(
    names: Sequence[str], points: Sequence[int], cards: Sequence[int], players: int
) -> Refusal:
    """The refusal for totals that have the right sum, but that `cards` cannot make."""
    return Refusal(
        "impossible_totals",
        _("The points add up to 250, but no deal gives them. {reason} Count again.").format(
            reason=_why_impossible(names, points, cards, players)
        ),
    )


def _why_impossible(
    names: Sequence[str], points: Sequence[int], cards: Sequence[int], players: int
) -> str:
    scorers = sorted((total, name) for name, total in zip(names, points, strict=True) if total)
    tricks = tricks_in_round(players)
    if PAPAYOO_POINTS in cards and max(points) < PAPAYOO_POINTS:
        return _("Someone took the Papayoo, so someone has 40 or more.")
    if len(scorers) > tricks:
        return _("There are only {tricks} tricks, so someone has 0.").format(tricks=tricks)
    low = [scorer for scorer in scorers if scorer[0] <= _FEW_WAYS]
    for count in range(1, len(low) + 1):
        if not can_make(cards, [total for total, _name in low[:count]]):
            return ngettext(
                "The Payoos available cannot make {scores}.",
                "The Payoos available cannot make {scores} at once.",
                count,
            ).format(scores=listing(f"{total} ({name})" for total, name in low[:count]))
    if can_share(cards, points, players, tricks=len(cards)):
        return _("They would take more than the round's {tricks} tricks.").format(tricks=tricks)
    return _("The scoring cards available cannot be shared out that way.")
