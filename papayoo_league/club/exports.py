"""The club's records as tables for spreadsheets. Column names are never translated."""

from papayoo_league.club.standings import DECIMALS, Standings
from papayoo_league.i18n import rounded
from papayoo_league.sheets.writing import Grid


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
