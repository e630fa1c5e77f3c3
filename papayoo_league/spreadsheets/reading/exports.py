"""What only `export rounds` files have: extra columns, and games whose players changed.

Such a game is read as runs of rounds with the same players, which `joined` puts together.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.games import Line, dealt
from papayoo_league.rules.knockouts import MOST_STAGES
from papayoo_league.rules.limits import MAX_ROUNDS
from papayoo_league.rules.rounds import MAX_SCORE
from papayoo_league.rules.seating import MAX_FIELD, MAX_ROTATIONS
from papayoo_league.rules.sessions import MAX_THRESHOLD, Length
from papayoo_league.spreadsheets.files.cells import score
from papayoo_league.spreadsheets.reading.entries import Entry, When, name_in
from papayoo_league.spreadsheets.reading.results import Setup, SheetSession, TournamentTable
from papayoo_league.spreadsheets.reading.table_splitting import Score
from papayoo_league.spreadsheets.reading.tables import Table
from papayoo_league.spreadsheets.reading.words import folded

_SETUP = (
    "planned rounds",
    "until",
    "continues",
    "tournament",
    "rotation",
    "table",
    "final",
    "stage",
)
_MAX_LABEL = 999_999_999


class ExportColumns:
    """Gathers penalties by line, guests by name and setups by session."""

    def __init__(self, table: Table) -> None:
        self._table = table
        headings = [folded(cell) for cell in table.header.cells]
        wanted = ("penalty", "guest", *_SETUP)
        if _SETUP[0] not in headings:  # An older export, to which a club may have added its own.
            headings = [word if word == "penalty" else "" for word in headings]
        self.used = [headings.index(word) if word in headings else -1 for word in wanted]
        self._penalty_at, self._guest_at, *setup_at = self.used
        self._setup_cells = itemgetter(*setup_at)
        self._above: object = None
        self._penalties: dict[int, int] = {}
        self._unseated: dict[When, list[Score]] = {}
        self.guests: dict[str, bool] = {}
        self.setups: dict[When, Setup] = {}
        self._guest_cells: set[tuple[str, str]] = set()

    def take(self, line: int, row: list[str], when: When, name: str) -> None:
        if (cell := row[self._penalty_at]) and (penalty := score(cell)):
            if isinstance(penalty, int) and 0 < penalty <= MAX_SCORE:
                self._penalties[line] = penalty
            else:
                self._table.refuse_cell(line, cell, _("“{text}” is not a penalty's points."))
        if (cell := row[self._guest_at]) and (name, cell) not in self._guest_cells:
            self._guest_cells.add((name, cell))
            self.guests[name] = self._table.is_yes(line, cell) or self.guests.get(name, False)
        cells = self._setup_cells(row)
        if (when, cells) != self._above:
            self._above = (when, cells)
            setup = self._setup(line, *cells)
            if setup and self.setups.setdefault(when, setup) != setup:
                message = _("This row gives its session another length, game or tournament table.")
                self._table.refuse_cell(line, "", message)

    def take_penalty(self, line: int, row: list[str], when: When, name: str) -> bool:
        """Take a row with no round and no points, if it has a penalty."""
        if row[self._penalty_at]:
            self.take(line, row, when, name)
            self._unseated.setdefault(when, []).append((line, name, 0))
        return bool(row[self._penalty_at])

    def complete(self, entry: Entry, scores: list[Score]) -> None:
        scores = [*scores, *self._unseated.pop(entry.when, ())]
        entry.setup, given = self.setups.get(entry.when), self._penalties
        entry.penalties = tuple([(name, given[line]) for line, name, _v in scores if line in given])

    def _setup(self, line: int, rounds: str, until: str, continues: str, *at: str) -> Setup | None:
        earlier = self._number(line, continues, _MAX_LABEL)
        setup = Setup(
            Length(
                self._number(line, rounds, MAX_ROUNDS), self._number(line, until, MAX_THRESHOLD)
            ),
            str(earlier) if earlier else None,
            self._drawn(line, *at) if at[0].strip() else None,
        )
        if all(setup.length):
            message = _("A session has planned rounds or a threshold, not both.")
            self._table.refuse_cell(line, "", message)
        return setup if any(setup.length) or any(setup[1:]) else None

    def _drawn(
        self, line: int, name: str, rotation: str, table: str, final: str, stage: str
    ) -> TournamentTable | None:
        try:
            name = name_in(name, self._table.state.sheet, exported=True)
        except Refusal as refusal:
            self._table.refuse(line, refusal)
        is_final, to_come = self._table.is_yes(line, final), self._number(line, stage, MOST_STAGES)
        most = MAX_ROTATIONS + MOST_STAGES * bool(is_final or to_come)
        number = self._number(line, rotation, most)
        seated_at = self._number(line, table, MAX_FIELD)
        if score(rotation) is None or score(table) is None:
            message = _("A session of “{text}” needs its rotation and its table.")
            self._table.refuse_cell(line, name, message)
        if not (number and seated_at):
            return None
        return TournamentTable(name, number, seated_at, is_final, to_come)

    def _number(self, line: int, cell: str, most: int) -> int | None:
        value = score(cell)
        if value is None or (isinstance(value, int) and 1 <= value <= most):
            return value
        message = _("“{text}” is not a whole number from 1 to {most}.")
        self._table.refuse_cell(line, cell, message.format(text="{text}", most=most))
        return None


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
        else:
            games[at] = _whole(run)
            if found is None or run.status != "void":  # A game goes on past a void part.
                found = at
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
