"""The club's records as tables for spreadsheets. Column names are never translated."""

import datetime as dt
from collections.abc import Iterator, Sequence

from sqlalchemy import select
from sqlalchemy.orm import contains_eager

from papayoo_league.club.people import roster
from papayoo_league.club.results.ratings import RatingLine
from papayoo_league.club.results.standings import DECIMALS, NightResult, StandingLine, Standings
from papayoo_league.club.results.teams import TeamStandings
from papayoo_league.i18n import _, rounded, short_number
from papayoo_league.rules import games
from papayoo_league.rules.dates import check_dates
from papayoo_league.rules.scoring import Scoring
from papayoo_league.spreadsheets.writing import Cell, Grid
from papayoo_league.storage import plain_sessions
from papayoo_league.storage.models import Player, Rotation, Session, Tournament
from papayoo_league.storage.plain_sessions import PlainSession
from papayoo_league.storage.transaction import Transaction


def of_standings(standings: Standings, *, for_people: bool = False) -> Grid:
    """A table that was asked for night by night has a column for each."""
    lines, keys = standings.lines, ["rank", "player_id", "name"]
    if for_people:
        keys.insert(1, "movement")
        keys += (
            key for key in ("guest", "division", "nights") if any(getattr(x, key) for x in lines)
        )
    keys += ("sessions", "wins", "rounds", "points", "score")
    keys += ["final_total", "decided_by"] * standings.decided_by_a_final
    keys += ["stage", "stage_total"] * any(line.stage for line in lines)

    def points(night: NightResult) -> Cell:
        if night.rank is None and standings.scoring is Scoring.CHALLENGE:
            return None
        # Not round brackets, which a spreadsheet reads as a minus.
        is_marked = for_people and not night.counted
        return f"[{short_number(night.points)}]" if is_marked else rounded(night.points, DECIMALS)

    def row(line: StandingLine) -> list[Cell]:
        cells = vars(line) | {
            key: rounded(getattr(line, key), DECIMALS) for key in ("wins", "score")
        }
        scores = {night.date: points(night) for night in line.by_night}
        return [*map(cells.get, keys), *map(scores.get, standings.dates)]

    return Grid(standings.title, (*keys, *map(str, standings.dates)), list(map(row, lines)))


def of_teams(teams: TeamStandings) -> Grid:
    rows = [(x.rank, x.name, rounded(x.score, DECIMALS), ", ".join(x.players)) for x in teams.items]
    return Grid(teams.title, ("rank", "team", "score", "players"), rows)


def of_ratings(lines: Sequence[RatingLine], *, whole: bool = False) -> Grid:
    header = ("rank", "player_id", "name", "rating", "uncertainty", "rounds", "provisional")
    rows = [
        (
            line.rank,
            line.player_id,
            line.name,
            rounded(line.rating, 0 if whole else 1),
            rounded(line.uncertainty, 0 if whole else 1),
            line.rounds,
            line.provisional,
        )
        for line in lines
    ]
    return Grid(_("Ratings"), header, rows)


def sessions(tx: Transaction, first: dt.date | None = None, last: dt.date | None = None) -> Grid:
    """A row for each player and session. The place allows for penalties; the points do not."""
    header = ("date", "session", "player", "points", "penalty", "place", "rounds")
    names, played = roster.all_names(tx), _played(tx, first, last)

    def rows() -> Iterator[Sequence[Cell]]:
        for one in played:
            so_far = one.progress
            places = games.places(so_far, one.penalties)
            for seat in games.clockwise(len(one.players), one.lines[-1].seats, one.lines):
                own = so_far.totals[seat], one.penalties[seat], places[seat], so_far.rounds[seat]
                yield (one.date, one.id, names[one.players[seat]], *own, one.status, one.friendly)

    return Grid(_("Sessions"), (*header, "status", "friendly"), rows())


def rounds(tx: Transaction, first: dt.date | None = None, last: dt.date | None = None) -> Grid:
    """A row for each player and line that they sat for, which `import` reads back.

    For a line of totals, `rounds` says how many it stands for, and `round` the first of them unless
    that is 1. A penalty is on its player's last row, or on a row of its own if they have none.
    """
    header = (
        *("date", "session", "round", "player", "points", "status", "friendly"),
        *("annulled", "rounds", "weight", "penalty"),
        *("planned_rounds", "until", "continues", "tournament", "rotation", "table", "final"),
        "guest",
    )
    names, played = roster.all_names(tx), _played(tx, first, last)
    guests = set(tx.scalars(select(Player.id).where(Player.guest)))
    events = select(Rotation).join(Tournament).options(contains_eager(Rotation.tournament))
    drawn = {one.id: one for one in tx.scalars(events)}
    # Only a club that has held a knockout gets its column.
    staged = ["stage"] * any(rotation.stage for rotation in drawn.values())

    def rows() -> Iterator[Sequence[Cell]]:
        for one in played:
            rotation = drawn.get(one.rotation_id or 0)
            weight, setup = _weight(one), _setup(one, rotation)
            stage = [rotation.stage or None if rotation else None for _column in staged]
            for seat, number, score, annulled, count, penalty in _cells(one):
                player = one.players[seat]
                yield (
                    *(one.date, one.id, number, names[player], score, one.status, one.friendly),
                    *(annulled, count, weight, penalty or None, *setup, player in guests, *stage),
                )

    return Grid(_("Rounds"), (*header, *staged), rows())


def _cells(session: PlainSession) -> Iterator[tuple[int, Cell, Cell, bool, Cell, int]]:
    """For each row: its seat, and its `round`, `points`, `annulled`, `rounds` and `penalty`."""
    last = {seat: line for line in session.lines for seat in line.seats}
    number = 1
    for line in session.lines:
        shown = None if line.totals_of and number == 1 else number
        for at, seat in enumerate(line.seats):
            penalty = session.penalties[seat] * (last[seat] is line)
            points = line.points[at] if line.points else None
            yield seat, shown, points, points is None, line.totals_of, penalty
        number += line.rounds
    for seat, penalty in enumerate(session.penalties):
        if penalty and seat not in last:
            yield seat, None, None, False, None, penalty


def _setup(session: PlainSession, rotation: Rotation | None) -> Sequence[Cell]:
    """Its cells from `planned_rounds` to `final`."""
    drawn: Sequence[Cell] = (None,) * 4
    if rotation and rotation.tournament:
        drawn = (rotation.tournament.name, rotation.number, session.table_number, rotation.final)
    return (*session.length, None, *drawn)


def _played(tx: Transaction, first: dt.date | None, last: dt.date | None) -> list[PlainSession]:
    check_dates(first, last)
    dated = Session.date.between(first or dt.date.min, last or dt.date.max)
    return [one for one in plain_sessions.where(tx, dated) if one.lines]


def _weight(session: PlainSession) -> str | None:
    """The share played, in words: Excel would take 3/4 for a date."""
    share = session.share_played
    return "{} of {}".format(*share) if share else None
