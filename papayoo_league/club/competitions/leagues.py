"""Leagues: named date ranges over the club's sessions, each with its own scoring rules."""

import datetime as dt
import re
from dataclasses import dataclass, fields, replace

from sqlalchemy import func, select

from papayoo_league.club import history, lookup
from papayoo_league.club.competitions import scoring_rules
from papayoo_league.club.competitions.scoring_rules import Keep, RuleSettings, given, setting
from papayoo_league.club.history import State
from papayoo_league.club.lookup import Ref
from papayoo_league.club.play import live, sessions
from papayoo_league.club.results import final_tables, standings
from papayoo_league.club.results.standings import Standings
from papayoo_league.errors import Conflict
from papayoo_league.i18n import N_, _, listing, ngettext
from papayoo_league.rules.dates import check_dates
from papayoo_league.rules.sessions import UNFINISHED
from papayoo_league.rules.standings import Rules
from papayoo_league.storage.models import League, Merge, Session
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True, kw_only=True)
class LeagueSettings(RuleSettings):
    """Each is a column of `League`. A range with no first or last day is open at that end."""

    first_day: dt.date | Keep | None = setting(N_("From"))
    last_day: dt.date | Keep | None = setting(N_("To"))
    counts_tournaments: bool | Keep = setting(N_("Counts tournaments"))


@dataclass(frozen=True)
class LeagueCard:
    id: int
    name: str
    first_day: dt.date | None
    last_day: dt.date | None
    rules: Rules
    counts_tournaments: bool
    closed: bool


def create(tx: Transaction, name: str, settings: LeagueSettings | None = None) -> LeagueCard:
    league = League(**scoring_rules.DEFAULT_RULES, counts_tournaments=False, closed=False)
    scoring_rules.set_name(tx, league, name)
    _apply(league, settings or LeagueSettings())
    tx.add(league)
    tx.flush()
    history.log(tx, "league_created", None, _state(league))
    return _card(league)


def preview(tx: Transaction, name: str, settings: LeagueSettings) -> Standings:
    """The table that a league with these settings would have today. Nothing is stored."""
    league = League(**scoring_rules.DEFAULT_RULES, name=name, counts_tournaments=False)
    _apply(league, settings)
    return standings.of_league(tx, league)


def next_season(tx: Transaction, ref: Ref) -> LeagueCard:
    """A proposal for the league that follows this one, with the same rules. It is not stored."""
    card = show(tx, ref)
    first, last = card.first_day, card.last_day
    is_a_year = first and last and 180 < (last - first).days < 366
    if first and last and is_a_year:
        first, last = _a_year_later(first), _a_year_later(last)
    else:
        start = last + dt.timedelta(days=1) if last else tx.tonight
        first, last = start, start + (last - first) if first and last else None
    name = re.sub(r"\b(19|20)\d\d\b", lambda year: str(int(year[0]) + 1), card.name)
    name = name if is_a_year and name != card.name else ""
    return replace(card, name=name, first_day=first, last_day=last, closed=False)


def _a_year_later(date: dt.date) -> dt.date:
    leap_day = (date.month, date.day) == (2, 29)
    return date.replace(year=date.year + 1, day=date.day - leap_day)


def show(tx: Transaction, ref: Ref) -> LeagueCard:
    return _card(lookup.competition(tx, League, ref))


def search(tx: Transaction, *, on: dt.date | None = None) -> list[LeagueCard]:
    """All leagues, or those that cover a date, in the order in which they were created."""
    return [
        _card(league)
        for league in tx.scalars(select(League).order_by(League.id))
        if on is None or (league.first_day or on) <= on <= (league.last_day or on)
    ]


def edit(
    tx: Transaction, ref: Ref, settings: LeagueSettings, name: str | None = None
) -> LeagueCard:
    """Change what is given. A closed league can only be renamed."""
    league = lookup.competition(tx, League, ref)
    if given(settings):
        _check_open(league)
    with history.logging(tx, "league_edited", _state, league):
        if name is not None:
            scoring_rules.set_name(tx, league, name)
        _apply(league, settings)
    return _card(league)


def close(tx: Transaction, ref: Ref) -> LeagueCard:
    """Store its table for good. Unfinished sessions end as they stand."""
    league = lookup.competition(tx, League, ref)
    if league.closed:
        return _card(league)
    if league.last_day is None or league.last_day > tx.tonight:
        _ask_about_its_end(tx, league)
    query = select(Session).where(league.covers(), Session.status.in_(UNFINISHED))
    if unfinished := tx.scalars(query.order_by(Session.id)).all():
        tx.answers.confirm(
            "unfinished",
            ngettext(
                "{count} session is unfinished. Closing the league ends it as it stands.",
                "{count} sessions are unfinished. Closing the league ends them as they stand.",
                len(unfinished),
            ).format(count=len(unfinished)),
            button=_("End them, and close the league"),
            sessions=[session.id for session in unfinished],
            hints=[live.in_words(session) for session in unfinished],
        )
    for session in unfinished:
        sessions.cut_short(tx, session)
    with history.logging(tx, "league_closed", _state, league):
        league.closed = True
        store_table(tx, league)
    if champions := [x.name for x in standings.of_league(tx, league).lines if x.rank == 1]:
        sentence = ngettext(
            "{league} is closed. {names} is the champion.",
            "{league} is closed. {names} are the champions.",
            len(champions),
        )
        tx.note(sentence.format(league=league.name, names=listing(champions)))
    return _card(league)


def store_table(tx: Transaction, league: League) -> None:
    ranking = standings.league_ranking(tx, league)
    league.final_table = final_tables.written(ranking)
    league.guests_at_close = sorted({*ranking.guests} - {*tx.scalars(select(Merge.duplicate_id))})


def _ask_about_its_end(tx: Transaction, league: League) -> None:
    warning = _("Its dates are not over, and sessions within them will be refused.")
    choices = {
        "tonight": _("Make tonight its last night, and close it"),
        "keep": _("Close it with these dates"),
    }
    if league.first_day and league.first_day > tx.tonight:
        del choices["tonight"]
    if tx.answers.choose("not_over", warning, choices) == "tonight":
        # Sessions that are dated ahead stay in it.
        latest = tx.scalar(select(func.max(Session.date)).where(league.covers()))
        edit(tx, league.id, LeagueSettings(last_day=max(tx.tonight, latest or tx.tonight)))


def reopen(tx: Transaction, ref: Ref) -> LeagueCard:
    league = lookup.competition(tx, League, ref)
    with history.logging(tx, "league_reopened", _state, league):
        league.closed = False
    ended = select(Session.id).where(league.covers(), Session.cut_short_from.is_not(None))
    if ids := tx.scalars(ended.order_by(Session.id)).all():
        sentence = _("Sessions that were cut short stay so until each is reopened: {ids}.")
        tx.note(sentence.format(ids=listing(ids)))
    return _card(league)


def delete(tx: Transaction, ref: Ref) -> LeagueCard:
    """Remove a league that was made by mistake. Its sessions stay."""
    league = lookup.competition(tx, League, ref)
    _check_open(league)
    history.log(tx, "league_deleted", _state(league), None)
    tx.delete(league)
    return _card(league)


def _apply(league: League, settings: LeagueSettings) -> None:
    scoring_rules.apply(league, settings)
    check_dates(league.first_day, league.last_day)


def _check_open(league: League) -> None:
    if league.closed:
        raise Conflict(
            "league_closed",
            _("The league {name} is closed. Reopen it to change it.").format(name=league.name),
            league=league.name,
            league_id=league.id,
        )


def _state(league: League) -> State:
    return scoring_rules.state(league, LeagueSettings, "closed")


def _card(league: League) -> LeagueCard:
    return LeagueCard(**{one.name: getattr(league, one.name) for one in fields(LeagueCard)})
