"""The club's records as tables for spreadsheets. Column names are never translated."""

import datetime as dt
from collections.abc import Iterator, Sequence

from papayoo_league.club.people import roster
from papayoo_league.club.results.ratings import RatingLine
from papayoo_league.club.results.standings import DECIMALS, Standings
from papayoo_league.i18n import _, rounded
from papayoo_league.rules.dates import check_dates
from papayoo_league.rules.table import places
from papayoo_league.sheets.writing import Cell, Grid
from papayoo_league.storage import plain_sessions
from papayoo_league.storage.models import Session
from papayoo_league.storage.plain_sessions import PlainSession
from papayoo_league.storage.transaction import Transaction


def of_standings(standings: Standings) -> Grid:
    header = ("rank", "player_id", "name", "sessions", "wins", "rounds", "points", "score")
    rows = [
        (
            line.rank,
            line.player_id,
            line.name,
            line.sessions,
            rounded(line.wins, DECIMALS),
            line.rounds,
            line.points,
            rounded(line.score, DECIMALS),
        )
        for line in standings.lines
    ]
    return Grid(standings.title, header, rows)


def of_ratings(lines: Sequence[RatingLine]) -> Grid:
    header = ("rank", "player_id", "name", "rating", "uncertainty", "rounds", "provisional")
    rows = [
        (
            line.rank,
            line.player_id,
            line.name,
            rounded(line.rating, 1),
            rounded(line.uncertainty, 1),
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
            totals = [p + extra for p, extra in zip(so_far.totals, one.penalties, strict=True)]
            ranks = places(totals) if so_far.counted else [None] * len(totals)
            for player, *own in zip(one.players, so_far.totals, one.penalties, ranks, strict=True):
                yield (one.date, one.id, names[player], *own, so_far.counted, *_marks(one))

    return Grid(_("Sessions"), (*header, "status", "friendly"), rows())


def rounds(tx: Transaction, first: dt.date | None = None, last: dt.date | None = None) -> Grid:
    """A row for each player and round, which `import` reads back.

    Final totals have no round, and `rounds` says how many they stand for. A penalty is on the
    player's last row of the session.
    """
    header = ("date", "session", "round", "player", "points", "status", "friendly")
    names, played = roster.all_names(tx), _played(tx, first, last)

    def rows() -> Iterator[Sequence[Cell]]:
        for one in played:
            marks, weight = _marks(one), _weight(one)
            count = one.progress.dealt if one.bare_totals else None
            entries = [(None, one.bare_totals)] if count else [*enumerate(one.rounds, 1)]
            for entry, (number, points) in enumerate(entries, 1):
                for seat, player in enumerate(one.players):
                    penalty = one.penalties[seat] if entry == len(entries) else 0
                    yield (
                        *(
                            one.date,
                            one.id,
                            number,
                            names[player],
                            points[seat] if points else None,
                        ),
                        *(*marks, points is None, count, weight, penalty or None),
                    )

    return Grid(_("Rounds"), (*header, "annulled", "rounds", "weight", "penalty"), rows())


def _played(tx: Transaction, first: dt.date | None, last: dt.date | None) -> list[PlainSession]:
    check_dates(first, last)
    dated = Session.date.between(first or dt.date.min, last or dt.date.max)
    return [one for one in plain_sessions.where(tx, dated) if one.rounds or one.bare_totals]


def _marks(session: PlainSession) -> tuple[str, bool]:
    return session.status, session.friendly


def _weight(session: PlainSession) -> str | None:
    """The share of its length that a session lasted, in words: Excel would take 3/4 for a date."""
    length = session.length
    done = length.planned - length.remaining(session.progress)
    return None if done == length.whole else f"{done} of {length.whole}"
