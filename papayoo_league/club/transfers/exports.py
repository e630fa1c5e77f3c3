"""The club's records as tables for spreadsheets. Column names are never translated."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence

from sqlalchemy import select

from papayoo_league.club.people import roster
from papayoo_league.club.results.ratings import RatingLine
from papayoo_league.club.results.standings import DECIMALS, Standings
from papayoo_league.i18n import _, rounded
from papayoo_league.rules.dates import check_dates
from papayoo_league.rules.table import places
from papayoo_league.sheets.writing import Cell, Grid
from papayoo_league.storage import plain_sessions
from papayoo_league.storage.models import Player, Rotation, Session, Tournament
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
    if standings.decided_by_a_final:
        decided = zip(rows, standings.lines, strict=True)
        longer = [(*row, line.final_total, line.decided_by) for row, line in decided]
        return Grid(standings.title, (*header, "final_total", "decided_by"), longer)
    return Grid(standings.title, header, rows)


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
    header = (
        *("date", "session", "round", "player", "points", "status", "friendly"),
        *("annulled", "rounds", "weight", "penalty"),
        *("planned_rounds", "until", "continues", "tournament", "rotation", "table", "final"),
        "guest",
    )
    names, played = roster.all_names(tx), _played(tx, first, last)
    guests = set(tx.scalars(select(Player.id).where(Player.guest)))
    setup_of = _setups(tx)

    def rows() -> Iterator[Sequence[Cell]]:
        for one in played:
            marks, weight, setup = _marks(one), _weight(one), setup_of(one)
            count = one.progress.dealt if one.bare_totals else None
            entries = [(None, one.bare_totals)] if count else [*enumerate(one.rounds, 1)]
            for entry, (number, points) in enumerate(entries, 1):
                for seat, player in enumerate(one.players):
                    score = points[seat] if points else None
                    penalty = one.penalties[seat] if entry == len(entries) else 0
                    yield (
                        *(one.date, one.id, number, names[player], score, *marks),
                        *(points is None, count, weight, penalty or None),
                        *(*setup, player in guests),
                    )

    return Grid(_("Rounds"), header, rows())


def _setups(tx: Transaction) -> Callable[[PlainSession], Sequence[Cell]]:
    """A function from a session to its cells, from `planned_rounds` to `final`."""
    query = select(Rotation.id, Tournament.name, Rotation.number, Rotation.final).join(Tournament)
    rotations = {row.id: row for row in tx.execute(query)}
    no_rows = ~Session.rounds.any() & Session.bare_totals.is_(None)
    unplayed = dict(tx.execute(select(Session.id, Session.continues_id).where(no_rows)).all())

    def cells(session: PlainSession) -> Sequence[Cell]:
        earlier = session.continues_id
        while earlier in unplayed:  # It is not in the file, and must not cut the game in two.
            earlier = unplayed[earlier]
        drawn: Sequence[Cell] = (None,) * 4
        if rotation := rotations.get(session.rotation_id):
            drawn = (rotation.name, rotation.number, session.table_number, rotation.final)
        return (session.length.rounds, session.length.until, earlier, *drawn)

    return cells


def _played(tx: Transaction, first: dt.date | None, last: dt.date | None) -> list[PlainSession]:
    check_dates(first, last)
    dated = Session.date.between(first or dt.date.min, last or dt.date.max)
    return [one for one in plain_sessions.where(tx, dated) if one.rounds or one.bare_totals]


def _marks(session: PlainSession) -> tuple[str, bool]:
    return session.status, session.friendly


def _weight(session: PlainSession) -> str | None:
    """The share played, in words: Excel would take 3/4 for a date."""
    share = session.share_played
    return "{} of {}".format(*share) if share else None
