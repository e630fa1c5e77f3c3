"""The club's players as a table for spreadsheets. Column names are never translated."""

from papayoo_league.club.people import players
from papayoo_league.i18n import _
from papayoo_league.sheets.writing import Grid
from papayoo_league.storage.transaction import Transaction


def export(tx: Transaction) -> Grid:
    rows = [
        (one.id, one.name, one.guest, one.active, " / ".join(one.aliases))
        for one in players.search(tx)
    ]
    return Grid(_("Players"), ("player_id", "name", "guest", "active", "aliases"), rows)
