"""A digest of all that each page of past results is made from, to publish it only if it changed.

The other pages show ranks or ratings as they are now, so any night can change them.
"""

import datetime as dt
from collections import defaultdict
from hashlib import blake2b

from sqlalchemy import select

from papayoo_league.club.results import archives
from papayoo_league.storage.models import Player, Result, Rotation, Seat, Session, Stamps
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync.records import Kind
from papayoo_league.web.public import pages


def by_path(tx: Transaction, first: dt.date, frame: object) -> dict[str, str]:
    """Score sheets are published from `first` on. `frame` stands for what every page has."""
    sessions, of_tournaments = _sessions(tx, first)
    dates, months = archives.nights(tx), archives.months(tx)
    made_of: dict[str, object] = {}
    for earlier, date, later in zip([None, *dates], dates, [*dates[1:], None], strict=False):
        if date < first and date not in of_tournaments:
            made_of[f"nights/{date}"] = earlier, sessions[date], later
        elif date not in of_tournaments:
            made_of |= {f"sessions/{own}": facts for own, facts in sessions[date].items()}
    for month in months:
        theirs = [date for date in sessions if month.first <= date <= month.last]
        if month.first >= first and month.last < tx.tonight and of_tournaments.isdisjoint(theirs):
            whole = _digest(first, [one.first for one in months], [sessions[x] for x in theirs])
            made_of |= dict.fromkeys(pages.month_paths(month), whole)
    return {path: _digest(frame, facts) for path, facts in made_of.items()}


def _digest(*facts: object) -> str:
    return blake2b(repr(facts).encode(), digest_size=8).hexdigest()


def _sessions(
    tx: Transaction, first: dt.date
) -> tuple[dict[dt.date, dict[int, object]], set[dt.date]]:
    """By night and by id, and the nights that had a tournament, whose pages depend on far more."""
    execute, facts = tx.connection().execute, defaultdict[int, list[object]](list)
    named = {one.id: tuple(one) for one in execute(select(Player.id, Player.name, Player.guest))}
    for own, player in execute(
        select(Seat.session_id, Seat.player_id).order_by(*Seat.__table__.primary_key)
    ):
        facts[own].append(named[player])
    # Only score sheets show ratings, which a change to any earlier game can move.
    rated = select(Result.session_id, Result.rating_before, Result.rating, Result.expected)
    for own, *figures in execute(rated.where(Result.date >= first).order_by(Result.player_id)):
        facts[own].append(figures)
    stamped = (Stamps.kind == Kind.SESSION) & (Stamps.row_id == Session.id)
    query = select(
        Session.id, Session.date, Rotation.tournament_id, Rotation.number, Stamps.uid, Stamps.stamps
    )
    query = (
        query.select_from(Session)
        .outerjoin(Rotation)
        .join(Stamps, stamped)
        .order_by(Session.date, Session.turn)
    )
    found, of_tournaments = defaultdict[dt.date, dict[int, object]](dict), set()
    for own, date, event, *marks in execute(query):
        found[date][own] = marks, facts[own]
        of_tournaments |= {date} if event else set()
    return found, of_tournaments
