"""Explanations for a round that does not add up to 250.

A cause is offered only if undoing it leaves a round that could have been played.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from papayoo_league.i18n import _, alternatives
from papayoo_league.rules.cards import PAPAYOO_POINTS
from papayoo_league.rules.limits import ROUND_POINTS, tricks_in_round
from papayoo_league.rules.sharing import CARD_POINTS, can_share

MOST_HINTS = 3


def explain_miscount(
    names: Sequence[str],
    points: Sequence[int],
    running: Sequence[int] | None = None,
    counted: Sequence[int] | None = None,
    cards: Sequence[int] = CARD_POINTS,
) -> list[str]:
    """The likeliest causes, as sentences, likeliest first.

    `running` holds the session's totals before this round. When some players listed their cards,
    `counted` holds the other seats, who added up their own, and `cards` what is left for them.
    """
    miscount = _Miscount(names, points, range(len(points)) if counted is None else counted, cards)
    return list(islice(miscount.causes(running), MOST_HINTS)) or [
        _(
            "No single slip explains it. Lay out the Payoos from 1 to 20 and the Papayoo "
            "in front of their takers, and count again."
        )
    ]


def likeliest_causes() -> dict[int, str]:
    """For a phone with no network: the usual cause of each wrong sum that one card explains."""
    return {
        ROUND_POINTS - card + sum(counted_as): sentence
        for card in CARD_POINTS
        for counted_as, sentence in _slips(card).items()
    }


def _slips(card: int) -> dict[tuple[int, ...], str]:
    """The usual ways to miscount the card of these points, by what it is then counted as."""
    if card == PAPAYOO_POINTS:
        return {
            (): _("The Papayoo (40 points) may have been forgotten. Who took the die's 7?"),
            (card, card): _("The Papayoo may have been counted twice. Only the die's 7 costs 40."),
            (7,): _("The Papayoo may have been counted as 7 instead of 40."),
        }
    return {
        (): _("Payoo {rank} may not have been counted. Who has it?").format(rank=card),
        (card, card): _("Payoo {rank} may have been counted twice.").format(rank=card),
    }


def explain_sheet(names: Sequence[str], totals: Sequence[int], gap: int) -> list[str]:
    """The likeliest causes of a wrong sum of final totals, from the gap and the digits alone."""
    hints = []
    if fixes := _fixes(names, totals, range(len(totals)), gap, _swapped_digits):
        hints.append(_("Two digits may be swapped: {fixes}.").format(fixes=fixes))
    if abs(gap) == PAPAYOO_POINTS:
        hints.append(_("A Papayoo may have been forgotten or counted twice in one round."))
    elif abs(gap) <= 20:
        hint = _("Payoo {rank} may have been missed or counted twice in one round.")
        hints.append(hint.format(rank=abs(gap)))
    return [*hints, _("Check that each line adds up to 250, and then each column's addition.")]


def _fixes(
    names: Sequence[str],
    points: Sequence[int],
    seats: Iterable[int],
    gap: int,
    meant: Callable[[str], Iterable[str]],
) -> str:
    """Which of those seats' totals would close the gap, if `meant` as something else."""
    return alternatives(
        _("{name}'s {typed} may be {points}").format(
            name=names[seat], typed=points[seat], points=points[seat] - gap
        )
        for seat in seats
        if str(points[seat] - gap) in meant(str(points[seat]))
    )


class _Miscount:
    def __init__(
        self,
        names: Sequence[str],
        points: Sequence[int],
        counted: Sequence[int],
        cards: Sequence[int],
    ) -> None:
        self.players = len(points)
        self.gap = sum(points) - ROUND_POINTS
        self.counted = counted
        self.names = [names[seat] for seat in counted]
        self.points = [points[seat] for seat in counted]
        self.cards = cards

    def causes(self, running: Sequence[int] | None) -> Iterator[str]:
        before = [running[seat] for seat in self.counted] if running else [0] * len(self.points)
        yield from self._running_totals(before)
        yield from self._one_card(PAPAYOO_POINTS)
        yield from self._retyped(_swapped_digits, _("Two digits may be swapped: {fixes}."))
        if abs(self.gap) <= 20:
            yield from self._one_card(abs(self.gap))
        yield from self._six_for_nine()
        yield from self._one_running_total(before)
        yield from self._retyped(_one_digit_more_or_less, _("A key may have slipped: {fixes}."))
        if abs(self.gap) in (10, 100) and self._fixable:
            yield _("A carry may have gone wrong: someone's addition is {gap} out.").format(
                gap=abs(self.gap)
            )

    def _running_totals(self, before: Sequence[int]) -> Iterator[str]:
        this_round = [now - then for now, then in zip(self.points, before, strict=True)]
        if self._possible(self.cards, this_round):
            yield _("These look like running totals. The round itself would be {scores}.").format(
                scores=", ".join(f"{n} {p}" for n, p in zip(self.names, this_round, strict=True))
            )
        elif self.gap > 0 and self.gap % ROUND_POINTS == 0:
            yield _(
                "These add up to {rounds} rounds: they may be running totals, "
                "or a whole sheet's final totals."
            ).format(rounds=1 + self.gap // ROUND_POINTS)

    def _one_running_total(self, before: Sequence[int]) -> Iterator[str]:
        for seat in self._fixable:
            if before[seat] == self.gap:
                yield _(
                    "{name}'s {typed} may be a running total, which would make {points} this round."
                ).format(
                    name=self.names[seat],
                    typed=self.points[seat],
                    points=self.points[seat] - self.gap,
                )

    def _one_card(self, card: int) -> Iterator[str]:
        for counted_as, sentence in _slips(card).items():
            if self._fits(card, counted_as):
                yield sentence

    def _six_for_nine(self) -> Iterator[str]:
        if self._fits(6, counted_as=(9,)):
            yield _("Payoo 6 may have been read as a 9.")
        elif self._fits(9, counted_as=(6,)):
            yield _("Payoo 9 may have been read as a 6.")
        yield from self._retyped(_turned_digits, _("A 6 and a 9 may be mixed up: {fixes}."))

    def _retyped(self, meant: Callable[[str], Iterable[str]], sentence: str) -> Iterator[str]:
        if fixes := _fixes(self.names, self.points, self._fixable, self.gap, meant):
            yield sentence.format(fixes=fixes)

    @cached_property
    def _fixable(self) -> list[int]:
        """The seats whose total alone could be the wrong one."""
        return [
            seat
            for seat, typed in enumerate(self.points)
            if self._possible(
                self.cards, [*self.points[:seat], typed - self.gap, *self.points[seat + 1 :]]
            )
        ]

    def _fits(self, card: int, counted_as: tuple[int, ...]) -> bool:
        """Whether the totals are what one card, counted that way, would have given."""
        if card not in self.cards:
            return False
        as_counted = [*(other for other in self.cards if other != card), *counted_as]
        return self._possible(as_counted, self.points) and bool(self._fixable)

    def _possible(self, cards: Sequence[int], totals: Sequence[int]) -> bool:
        return can_share(cards, totals, self.players, tricks_in_round(self.players))


def _swapped_digits(typed: str) -> Iterator[str]:
    for i in range(len(typed) - 1):
        yield typed[:i] + typed[i + 1] + typed[i] + typed[i + 2 :]


def _turned_digits(typed: str) -> Iterator[str]:
    for i, digit in enumerate(typed):
        if digit in "69":
            yield typed[:i] + ("9" if digit == "6" else "6") + typed[i + 1 :]


def _one_digit_more_or_less(typed: str) -> Iterator[str]:
    for i in range(len(typed) + 1):
        yield typed[:i] + typed[i + 1 :]
        if typed != "0":
            yield from (typed[:i] + digit + typed[i:] for digit in "0123456789")
