"""Joins the runs of an export's games, which are read apart because their players differ."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from papayoo_league.rules.games import Line, dealt
from papayoo_league.rules.sessions import Length
from papayoo_league.rules.table import MAX_ROUNDS

from .results import SheetSession


def joined(sessions: Sequence[SheetSession]) -> list[SheetSession]:
    """A run has its game's label. In 1.1.0's exports it has its own, and names the one before."""
    games: dict[int, SheetSession] = {}
    game_of: dict[object, int] = {}
    # Labels rise with a game's runs, though their dates may not.
    for at, run in sorted(enumerate(sessions), key=lambda one: _order(one[1])):
        label = run.setup and (run.label if run.first_round > 1 else run.setup.continues)
        # Exports put end to end may repeat a label, and a game seldom spans two dates.
        found = game_of.get((run.date, label), game_of.get(label)) if label else None
        if found is not None and _goes_with(games[found], run):
            games[found] = _extended(games[found], run)
        elif found is not None and run.status == "void":
            games[at] = _whole(run)
            game_of[run.date, run.label] = game_of[run.label] = found
            continue
        else:
            games[found := at] = _whole(run)
        game_of[run.date, run.label] = game_of[run.label] = found
    return [games[at] for at in sorted(games)]


def _order(run: SheetSession) -> tuple[int, str]:
    return len(run.label or ""), run.label or ""


def _goes_with(game: SheetSession, run: SheetSession) -> bool:
    """A part that counted otherwise than the rest stays a session of its own."""
    is_alike = game.friendly == run.friendly and "void" not in (game.status, run.status)
    fits = dealt((*game.lines, *run.lines)) <= MAX_ROUNDS
    return fits and (is_alike or game.label == run.label)


def _whole(run: SheetSession) -> SheetSession:
    """In 1.1.0 a later part's length was what remained, and its weight told the game's."""
    if not (run.setup and run.weight and any(run.setup.length)):
        return run
    whole = max(run.weight[1], run.setup.length.planned)
    length = Length(whole, None) if run.setup.length.rounds else Length(None, whole)
    return replace(run, setup=run.setup._replace(length=length))


def _extended(game: SheetSession, run: SheetSession) -> SheetSession:
    players = tuple(dict.fromkeys([*game.players, *run.players]))
    seat_of = [players.index(name) for name in run.players]
    lines = (Line(tuple(seat_of[s] for s in one.seats), *one[1:]) for one in run.lines)
    given = Counter[str]()
    for part in (game, run):
        given.update(dict(zip(part.players, part.penalties or (), strict=False)))
    return replace(
        game,
        players=players,
        lines=(*game.lines, *lines),
        status=run.status,
        penalties=tuple(given[name] for name in players) if given else None,
        setup=_whole(run).setup,
    )
