"""Counts made the slow and obvious way, sharing no code with the seating package."""

from itertools import combinations, permutations


def tables_of(rotations):
    return [table for rotation in rotations for table in rotation]


def players_of(rotations):
    return sorted({player for table in tables_of(rotations) for player in table})


def meetings(rotations):
    """For each pair of players, the number of tables they shared."""
    seated = {player: set() for player in players_of(rotations)}
    for number, table in enumerate(tables_of(rotations)):
        for player in table:
            seated[player].add(number)
    return [len(one & other) for one, other in combinations(seated.values(), 2)]


def repeats(rotations):
    return sum(count - 1 for count in meetings(rotations) if count)


def repeated_neighbours(rotations):
    pairs = [(t[seat - 1], t[seat]) for t in tables_of(rotations) for seat in range(len(t))]
    return len(pairs) - len(set(pairs))


def turns_at(size, rotations):
    tables = [table for table in tables_of(rotations) if len(table) == size]
    return [sum(player in table for table in tables) for player in players_of(rotations)]


def groups(rotation):
    return {frozenset(table) for table in rotation}


def seatings(players, sizes):
    """Every way to share a few players between numbered tables."""
    if not sizes:
        yield ()
        return
    for table in combinations(players, sizes[0]):
        for rest in seatings([each for each in players if each not in table], sizes[1:]):
            yield (table, *rest)


def orders(table):
    return [(table[0], *rest) for rest in permutations(table[1:])]


def respects(rotation, constraints):
    number = {player: n for n, table in enumerate(rotation, 1) for player in table}
    return all(number[player] == pin for player, pin in constraints.pinned.items()) and all(
        number[one] != number[other] for one, other in constraints.apart
    )


def assert_everyone_seated(rotation, players, sizes):
    assert sorted(player for table in rotation for player in table) == sorted(players)
    assert [len(table) for table in rotation] == list(sizes)
