"""Validating incoming records, by the rules for those that are typed here."""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import exc

from papayoo_league.club.competitions import curtain, leagues, tournaments
from papayoo_league.club.play import penalties
from papayoo_league.club.play.sessions import Plan
from papayoo_league.club.play.stored_sheets import MALFORMED
from papayoo_league.club.results import final_tables
from papayoo_league.errors import Refusal, Unavailable
from papayoo_league.i18n import _
from papayoo_league.rules import dates, limits
from papayoo_league.rules.knockouts import FINAL, KNOCKOUT, MOST_ADVANCING, MOST_STAGES
from papayoo_league.rules.limits import MAX_ROUNDS
from papayoo_league.rules.names import MAX_NAME_LENGTH, clean_name, clean_text
from papayoo_league.rules.standings import PODIUM, TieBreak
from papayoo_league.storage.models import League, Tournament
from papayoo_league.sync import records
from papayoo_league.sync.records import Fields, Kind
from papayoo_league.sync.versions import Version


@contextmanager
def refusing(source: str) -> Iterator[None]:
    """Whatever in the block breaks a rule, or cannot be read, refuses the whole sync."""
    sentence = _("{file} holds records that break the rules, so nothing was taken from it.")
    advice = _("Verify the records on that copy, and put them right there.")
    try:
        yield
    except Unavailable:
        raise
    except (Refusal, exc.IntegrityError, exc.DataError, RecursionError, *MALFORMED) as error:
        causes = (error.hints or [error.detail]) if isinstance(error, Refusal) else []
        detail = sentence.format(file=source)
        raise Refusal("invalid_records", detail, hints=[*causes, advice]) from error


def check(version: Version) -> None:
    """All but a session's scores and cards, which `verify` has the checks for."""
    fields = version.fields
    if version.kind is Kind.CLUB:
        ZoneInfo(fields["timezone"])
        clean_text(fields.get("name", ""), MAX_NAME_LENGTH)
        if "curtain" in fields:
            limits.check_range(_("Rank"), curtain.read(fields["curtain"]).revealed, 0, PODIUM)
    elif version.kind is Kind.ROTATION:
        _check_stage(fields.get("terms", {}))
    elif version.kind is Kind.PLAYER:
        for name in (fields["name"], *fields.get("names", ())):
            clean_name(name)
    elif version.kind in (Kind.LEAGUE, Kind.TOURNAMENT):
        _check_competition(version.kind, fields)
    elif version.kind is Kind.ENTRANT:
        for group in fields.get("groups", ()):
            clean_name(group)
    elif version.kind is Kind.SESSION:
        _check_session(fields)
    if "date" in fields:
        _date(fields["date"])


def _date(text: Any) -> dt.date | None:
    date = dt.date.fromisoformat(text) if text else None
    if date:
        limits.check_range(_("The year"), date.year, dates.FIRST_YEAR, dates.LAST_YEAR)
    return date


def _check_competition(kind: Kind, fields: Fields) -> None:
    clean_name(fields["name"])
    row = records.as_rows(kind, 0, fields)[kind][0]
    _check_table(row["final_table"] or [])
    if kind is Kind.LEAGUE:
        league = League(**row)
        leagues.apply(league, leagues.LeagueSettings())
        for group in league.groups:
            clean_name(group)
        if not all(isinstance(one["players"], list) for one in league.members or ()):
            raise TypeError(league.members)
        days = fields.get("dates", {})
        dates.check_dates(_date(days.get("first_day")), _date(days.get("last_day")))
    else:
        tournaments.apply(Tournament(**row), tournaments.TournamentSettings())


def _check_stage(terms: Fields) -> None:
    limits.check_range(_("Rotation"), terms.get("stage", 0), 0, MOST_STAGES)
    if "advance" in terms:
        limits.check_range(_("Rank"), terms["advance"], 1, MOST_ADVANCING)
        limits.check_table_size(terms["table_size"])


def _check_table(table: final_tables.Stored) -> None:
    for rank, own, decided_by in final_tables.read(table).now:
        figures = (rank or 0, own.sessions, own.wins, own.rounds, own.points, own.missed)
        if not all(isinstance(figure, int | float) for figure in figures):
            raise TypeError(figures)
        if decided_by not in (None, FINAL, KNOCKOUT, *TieBreak):
            raise ValueError(decided_by)


def _check_session(fields: Fields) -> None:
    length = records.length_of(fields)
    Plan(length.rounds, length.until).length(len(fields["players"]))
    limits.check_range(_("Rounds"), records.progress_of(fields).dealt, 0, MAX_ROUNDS)
    for _seat, points, reason in records.penalties_of(fields):
        penalties.checked_reason(points, reason)
