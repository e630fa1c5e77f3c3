"""Leagues: named date ranges over the club's sessions, each with its own scoring rules."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any

from sqlalchemy import func, select

from papayoo_league.club import history, lookup
from papayoo_league.club.access import visibility
from papayoo_league.club.competitions import groups, scoring_rules
from papayoo_league.club.competitions.scoring_rules import Keep, RuleSettings, given, setting
from papayoo_league.club.history import State
from papayoo_league.club.lookup import Ref
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import live, sessions
from papayoo_league.club.results import final_tables, memberships, standings
from papayoo_league.club.results.standings import Standings
from papayoo_league.errors import Conflict, Refusal
from papayoo_league.i18n import N_, _, listing, ngettext
from papayoo_league.rules.dates import Weekday, check_dates
from papayoo_league.rules.divisions import MOST_DIVISIONS, USUAL_PROMOTIONS, Going
from papayoo_league.rules.limits import check_range, one_of
from papayoo_league.rules.names import list_order, name_key
from papayoo_league.rules.scoring import Scoring
from papayoo_league.rules.seasons import MOST_PLACES, MOST_POINTS
from papayoo_league.rules.sessions import UNFINISHED
from papayoo_league.rules.standings import MAX_SESSIONS, Rules
from papayoo_league.rules.tournaments import TeamScore
from papayoo_league.storage.models import League, Merge, Player, Session
from papayoo_league.storage.selections import Selection
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True, kw_only=True)
class LeagueSettings(RuleSettings):
    """Each is a column of `League`. A range with no first or last day is open at that end."""

    first_day: dt.date | Keep | None = setting(N_("From"))
    last_day: dt.date | Keep | None = setting(N_("To"))
    weekdays: Sequence[str] | Keep = setting(N_("Weekdays"))
    counts_tournaments: bool | Keep = setting(N_("Counts tournaments"))
    min_nights: int | Keep | None = setting(N_("Nights to qualify"))
    scale: Sequence[int] | Keep = setting(N_("Scale"))
    presence: int | Keep | None = setting(N_("Points for coming"))
    best_nights: int | Keep | None = setting(N_("Best nights"))
    divisions: Sequence[str] | Keep = setting(N_("Divisions"))
    promotions: int | Keep = setting(N_("Players who go up and down"))


OF_THE_CHALLENGE = ("scale", "presence", "best_nights")
_DEFAULTS = scoring_rules.DEFAULT_RULES | {
    "scoring": Scoring.CHALLENGE,
    "counts_tournaments": False,
    "closed": False,
    "promotions": USUAL_PROMOTIONS,
}


@dataclass(frozen=True)
class MemberLine:
    player_id: Annotated[int, "The player"]
    name: Annotated[str, "The player's name"]


@dataclass(frozen=True)
class GroupLine:
    name: Annotated[str, "The group"]
    players: Annotated[tuple[MemberLine, ...], "Those who were put in it, in alphabetical order"]
    public: Annotated[bool, "Whether it needs no token to be seen"]
    team: Annotated[bool, "False for a category or a division"]


@dataclass(frozen=True)
class LeagueCard:
    id: int
    name: str
    first_day: dt.date | None
    last_day: dt.date | None
    rules: Rules
    counts_tournaments: bool
    closed: bool
    weekdays: tuple[Weekday, ...]
    divisions: tuple[str, ...]
    promotions: int
    groups: tuple[GroupLine, ...]
    team_score: TeamScore
    team_best: int | None


def create(
    tx: Transaction, name: str, settings: LeagueSettings | None = None, after: Ref | None = None
) -> LeagueCard:
    """One that comes `after` another starts from what `proposal` gives for it."""
    league = _drafted(tx, settings or LeagueSettings(), after)
    scoring_rules.set_name(tx, league, name)
    tx.add(league)
    tx.flush()
    history.log(tx, "league_created", None, _state(league))
    return _card(tx, league)


def preview(
    tx: Transaction,
    name: str,
    settings: LeagueSettings,
    after: Ref | None = None,
    of: Ref | None = None,
) -> Standings:
    """Today's table with these settings: `of` that league, or of a new one. Nothing is stored."""
    if of is None:
        league = _drafted(tx, settings, after)
    else:
        league = League(**lookup.competition(tx, League, of).values())
        apply(league, settings)
    league.name = name
    return standings.of_league(tx, league)


def proposal(tx: Transaction, after: Ref | None = None) -> LeagueCard:
    """A new league as it would be with nothing said. Nothing is stored."""
    return replace(_card(tx, _drafted(tx, LeagueSettings(), after)), id=0)


def _drafted(tx: Transaction, settings: LeagueSettings, after: Ref | None) -> League:
    league = League(**_DEFAULTS, name="") if after is None else _next_season(tx, after)
    # A number of best sessions asks for a scoring of sessions.
    if after is None and given(settings).get("best"):
        league.scoring = Scoring.PAR
    apply(league, settings)
    return league


def _next_season(tx: Transaction, ref: Ref) -> League:
    """With the same rules and groups, and the divisions as its table would leave them."""
    old = lookup.competition(tx, League, ref)
    kept = (*scoring_rules.labels(LeagueSettings), "groups_public", "categories")
    league = League(**{key: getattr(old, key) for key in kept}, closed=False)
    first, last = old.first_day, old.last_day
    is_a_year = first and last and 180 < (last - first).days < 366
    if first and last and is_a_year:
        league.first_day, league.last_day = _a_year_later(first), _a_year_later(last)
    else:
        league.first_day = last + dt.timedelta(days=1) if last else tx.tonight
        league.last_day = league.first_day + (last - first) if first and last else None
    name = re.sub(r"\b(19|20)\d\d\b", lambda year: str(int(year[0]) + 1), old.name)
    league.name = name if is_a_year and name != old.name else ""
    members, order = memberships.of(tx, old), old.divisions or []
    for line in standings.of_league(tx, old).lines:
        if line.division:
            at = order.index(line.division) + (line.going is Going.DOWN) - (line.going is Going.UP)
            for division in order:
                members[division].discard(line.player_id)
            members[order[at]].add(line.player_id)
    groups.set_members(league, members)
    return league


def _a_year_later(date: dt.date) -> dt.date:
    leap_day = (date.month, date.day) == (2, 29)
    return date.replace(year=date.year + 1, day=date.day - leap_day)


def show(tx: Transaction, ref: Ref) -> LeagueCard:
    return _card(tx, lookup.competition(tx, League, ref))


def search(tx: Transaction, *, on: dt.date | None = None) -> list[LeagueCard]:
    """All leagues, or those that cover a date, in the order in which they were created."""
    return [
        _card(tx, league)
        for league in tx.scalars(select(League).order_by(League.id))
        if on is None or (league.first_day or on) <= on <= (league.last_day or on)
    ]


def names(tx: Transaction) -> list[tuple[int, str]]:
    """Each league's id and name, the latest first."""
    query = select(League.id, League.name).order_by(League.id.desc())
    return [(row.id, row.name) for row in tx.execute(query)]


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
        apply(league, settings)
    return _card(tx, league)


def edit_group(
    tx: Transaction, ref: Ref, group: str, players: Sequence[PlayerRef] = (), **change: Any
) -> LeagueCard:
    """A closed league's can only be made public or private."""
    league = lookup.competition(tx, League, ref)
    if players or change.get("team") is not None:
        _check_open(league)
    groups.edit(tx, league, group, players, **change)
    return _card(tx, league)


def close(tx: Transaction, ref: Ref) -> LeagueCard:
    """Store its table for good. Unfinished sessions end as they stand."""
    league = lookup.competition(tx, League, ref)
    if league.closed:
        return _card(tx, league)
    if league.last_day is None or league.last_day > tx.tonight:
        _ask_about_its_end(tx, league)
    query = select(Session).where(Selection.of(league).sessions, Session.status.in_(UNFINISHED))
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
    return _card(tx, league)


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
        latest = tx.scalar(select(func.max(Session.date)).where(Selection.of(league).sessions))
        edit(tx, league.id, LeagueSettings(last_day=max(tx.tonight, latest or tx.tonight)))


def reopen(tx: Transaction, ref: Ref) -> LeagueCard:
    league = lookup.competition(tx, League, ref)
    with history.logging(tx, "league_reopened", _state, league):
        league.closed = False
    ended = select(Session.id).where(
        Selection.of(league).sessions, Session.cut_short_from.is_not(None)
    )
    if ids := tx.scalars(ended.order_by(Session.id)).all():
        sentence = _("Sessions that were cut short stay so until each is reopened: {ids}.")
        tx.note(sentence.format(ids=listing(ids)))
    return _card(tx, league)


def delete(tx: Transaction, ref: Ref) -> LeagueCard:
    """Remove a league that was made by mistake. Its sessions stay."""
    league = lookup.competition(tx, League, ref)
    _check_open(league)
    history.log(tx, "league_deleted", _state(league), None)
    tx.delete(league)
    return _card(tx, league)


def apply(league: League, settings: LeagueSettings) -> None:
    """Give the league these settings, and check all that it then has."""
    if not isinstance(settings.divisions, Keep):
        spelt = (groups.spelt(league, name) for name in settings.divisions)
        settings = replace(settings, divisions=list({name_key(x): x for x in spelt}.values()))
    scoring_rules.apply(league, settings)
    check_dates(league.first_day, league.last_day)
    asked, is_challenge = given(settings), league.scoring == Scoring.CHALLENGE
    if is_challenge and asked.get("best"):
        sentence = _("The challenge counts the best nights, not the best sessions.")
        raise Refusal("invalid_setting", sentence)
    if not is_challenge and any(map(asked.get, OF_THE_CHALLENGE)):
        sentence = _(
            "A scale, points for coming and best nights need the challenge as the scoring."
        )
        raise Refusal("invalid_setting", sentence)
    weekdays = {one_of(Weekday, typed) for typed in league.weekdays or ()}
    league.weekdays = [one.value for one in Weekday if one in weekdays] or None
    league.scale = scale = list(league.scale or ()) or None
    league.divisions = list(league.divisions or ()) or None
    if scale and (scale != sorted(scale, reverse=True) or not scale[0]):
        sentence = _("A scale gives the first place's points first, and goes down from there.")
        raise Refusal("invalid_setting", sentence)
    for what, values, lowest, highest in (
        (_("A scale's points"), scale or (), 0, MOST_POINTS),
        (_("The number of places in a scale"), [len(scale or ())], 0, MOST_PLACES),
        (_("The points for coming"), [league.presence], 0, MOST_POINTS),
        (_("The number of best nights"), [league.best_nights], 1, MAX_SESSIONS),
        (_("The minimum of nights"), [league.min_nights], 0, MAX_SESSIONS),
        (_("The number of divisions"), [len(league.divisions or ())], 0, MOST_DIVISIONS),
        (_("The number who go up and down"), [league.promotions], 0, MOST_PLACES),
    ):
        for value in values:
            if value is not None:
                check_range(what, value, lowest, highest)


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


def _card(tx: Transaction, league: League) -> LeagueCard:
    members, divisions = memberships.of(tx, league), tuple(league.divisions or ())
    known = visibility.players(tx, tx.scalars(select(Player)).all()) if members else []
    known.sort(key=lambda player: list_order(player.name))
    lines = (
        GroupLine(
            name,
            tuple(
                MemberLine(player.id, player.name) for player in known if player.id in members[name]
            ),
            name in (*divisions, *(league.groups_public or ())),
            name not in (*divisions, *(league.categories or ())),
        )
        for name in visibility.groups(tx, league)
    )
    own = {one.name: getattr(league, one.name) for one in fields(LeagueCard)}
    own |= {"weekdays": tuple(map(Weekday, league.weekdays or ())), "divisions": divisions}
    own |= {"groups": tuple(lines), "team_score": TeamScore(league.team_score)}
    return LeagueCard(**own)
