"""First seatings that respect the constraints, or the reason why there is none."""

from collections.abc import Iterable, Mapping
from operator import add
from typing import Any, NoReturn

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, listing, ngettext
from papayoo_league.rules.seating.field import DrawField
from papayoo_league.rules.seating.model import Dice, Draft, Matrix, Tables
from papayoo_league.rules.seating.tabu import FORBIDDEN

# Budgets, counted in tables considered.
_TO_DECIDE = 1_000_000
_TO_EXPLAIN = 1_000_000
_TO_FOLLOW_A_WISH = 5_000
# What trying to seat one player costs, on top of the tables.
_OVERHEAD = 10

_MAX_NAMES = 12


class _Undecided(Exception):
    """The budget ran out before a seating was found or ruled out."""


class Usher:
    """Seats a field within its constraints. Building one refuses those that cannot be met."""

    def __init__(self, field: DrawField) -> None:
        self.field = field
        self._check_each_constraint()
        self._order = self._hardest_first()
        self._budget = _TO_DECIDE
        try:
            places = self._place(self._order, {})
        except _Undecided:
            self._refuse(
                _(
                    "No seating was found that keeps so many players apart."
                    " Lift some of the constraints on {names}, or use more tables."
                ),
                [player for player in self._order if field.apart[player]],
                reason="too_constrained",
            )
        if places is None:
            self._explain()
        self._fallback = places

    def seat(self, wish: Tables, prices: Matrix, dice: Dice) -> Draft:
        """A rotation close to `wish`. Those it leaves out join the company that costs least."""
        if self._order and not wish:
            # Backtracking is blind to prices, and alone would seat the same people together.
            wish = self._fill(self.field.pinned, {}, prices, dice)
        wished = self._number_tables(wish)
        self._budget = _TO_FOLLOW_A_WISH + len(self._order) * (len(self.field.sizes) + _OVERHEAD)
        try:
            places = self._place(self._order, wished) or self._fallback
        except _Undecided:
            places = self._fallback
        return self._fill(places, wished, prices, dice)

    def _fill(
        self, places: Mapping[int, int], wished: Mapping[int, int], prices: Matrix, dice: Dice
    ) -> Draft:
        """Seat those with a place, then those whose wished table has room, then the others."""
        sizes = self.field.sizes
        draft: Draft = [[] for _size in sizes]
        for player, number in places.items():
            draft[number].append(player)
        standing = []
        for player in dice.shuffled(range(self.field.count)):
            if player in places:
                continue
            if player in wished and len(draft[wished[player]]) < sizes[wished[player]]:
                draft[wished[player]].append(player)
            else:
                standing.append(player)
        for table, size in zip(draft, sizes, strict=True):
            price, counted = [0] * self.field.count, 0
            while len(table) < size:
                for player in table[counted:]:
                    price = list(map(add, price, prices[player]))
                    for other in self.field.apart[player]:
                        price[other] = FORBIDDEN
                counted = len(table)
                table.append(min(standing, key=price.__getitem__))
                standing.remove(table[-1])
        return draft

    def _number_tables(self, wish: Tables) -> dict[int, int]:
        """Each player's table, once groups are matched with tables by their pins, then by size."""
        sizes, pinned = self.field.sizes, self.field.pinned
        free = sorted(range(len(sizes)), key=lambda number: -sizes[number])
        numbered, others = [], []
        for group in sorted(wish, key=len, reverse=True):
            pins = [pinned[player] for player in group if pinned.get(player) in free]
            if pins:
                free.remove(pins[0])
                numbered.append((pins[0], group))
            else:
                others.append(group)
        numbered += zip(free, others, strict=False)
        return {player: number for number, group in numbered for player in group}

    def _hardest_first(self) -> list[int]:
        """The constrained players: pinned ones, then whoever must avoid most of those before."""
        apart, pinned = self.field.apart, self.field.pinned
        barred = {each: 0 for each in range(self.field.count) if apart[each] or each in pinned}
        order = []
        while barred:
            player = max(barred, key=lambda each: (each in pinned, barred[each], len(apart[each])))
            order.append(player)
            del barred[player]
            for other in apart[player] & barred.keys():
                barred[other] += 1
        return order

    def _place(self, players: list[int], wished: Mapping[int, int]) -> dict[int, int] | None:
        """A table for each of these players, by backtracking, or None if there is no way."""
        tables: list[list[int]] = [[] for _size in self.field.sizes]
        untried: list[list[int]] = []
        chosen: list[int] = []
        while len(chosen) < len(players):
            player = players[len(chosen)]
            if len(untried) == len(chosen):
                untried.append(self._open_to(player, tables, wished.get(player)))
            if untried[-1]:
                chosen.append(untried[-1].pop(0))
                tables[chosen[-1]].append(player)
            elif chosen:
                untried.pop()
                tables[chosen.pop()].pop()
            else:
                return None
        return dict(zip(players, chosen, strict=True))

    def _open_to(self, player: int, tables: list[list[int]], wished: int | None) -> list[int]:
        """The tables that could take the player: the wished one, then the emptiest."""
        self._budget -= len(tables) + _OVERHEAD
        if self._budget < 0:
            raise _Undecided
        field = self.field
        numbers = [field.pinned[player]] if player in field.pinned else range(len(tables))
        open_tables, empty_sizes = [], set()
        for number in sorted(numbers, key=lambda each: (each != wished, len(tables[each]))):
            table, size = tables[number], field.sizes[number]
            if not table:
                # Pins are placed first, so empty tables of one size are all alike.
                if size in empty_sizes:
                    continue
                empty_sizes.add(size)
            if len(table) < size and field.apart[player].isdisjoint(table):
                open_tables.append(number)
        return open_tables

    def _check_each_constraint(self) -> None:
        field = self.field
        for player, others in enumerate(field.apart):
            if player in others:
                self._refuse(
                    _("It takes two different players to be kept apart, not {names} twice."),
                    [player],
                    reason="same_player",
                )
        for number in sorted(set(field.pinned.values())):
            staying = [player for player, pin in field.pinned.items() if pin == number]
            if not 0 <= number < len(field.sizes):
                self._refuse(
                    ngettext(
                        "{names} must stay at table {table}, but there is only {tables} table.",
                        "{names} must stay at table {table}, but the tables are 1 to {tables}.",
                        len(field.sizes),
                    ),
                    staying,
                    reason="no_such_table",
                    table=number + 1,
                    tables=len(field.sizes),
                )
            if len(staying) > field.sizes[number]:
                self._refuse(
                    _("{names} must all stay at table {table}, which only seats {seats}."),
                    staying,
                    reason="table_full",
                    table=number + 1,
                    seats=field.sizes[number],
                )
            for player in staying:
                if clashing := field.apart[player].intersection(staying):
                    self._refuse(
                        _("{names} must be kept apart, but both must stay at table {table}."),
                        [player, min(clashing)],
                        reason="pinned_together",
                        table=number + 1,
                    )

    def _explain(self) -> NoReturn:
        """Name only the players without whom the others could be seated."""
        culprits = self._order
        self._budget = _TO_EXPLAIN
        for player in reversed(self._order):
            without = [other for other in culprits if other != player]
            try:
                if self._place(without, {}) is None:
                    culprits = without
            except _Undecided:
                break
        tables = len(self.field.sizes)
        if any(player in self.field.pinned for player in culprits) and tables > 1:
            detail = _(
                "{names} cannot be both kept apart and kept at their tables as asked."
                " Lift one of these constraints, or use more tables."
            )
        else:
            detail = ngettext(
                "{names} cannot be kept apart as asked with only {tables} table.",
                "{names} cannot be kept apart as asked with only {tables} tables.",
                tables,
            )
        self._refuse(detail, culprits, reason="too_few_tables", tables=tables)

    def _refuse(self, detail: str, players: Iterable[int], **facts: Any) -> NoReturn:
        ids = sorted(self.field.ids[player] for player in players)
        names = [self.field.constraints.name(player) for player in ids]
        if (others := len(names) - _MAX_NAMES) > 0:
            names[_MAX_NAMES:] = [
                ngettext("{count} other", "{count} others", others).format(count=others)
            ]
        detail = detail.format(names=listing(names), **facts)
        raise Refusal("draw_impossible", detail, player_ids=ids, **facts)
