"""Options and arguments that several commands share."""

import datetime as dt
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, Literal

import click

from papayoo_league.club.play import table_numbers
from papayoo_league.club.play.sessions import Plan
from papayoo_league.club.results.standings import Scope
from papayoo_league.i18n import N_, _
from papayoo_league.rules.standings import TieBreak
from papayoo_league.rules.tournaments import TeamScore

from . import running
from .framework import (
    date_option,
    file_option,
    flag,
    given,
    option,
    player_option,
    players_argument,
    settings,
    together,
)


def _rounds(typed: str) -> int | Literal["each"]:
    if typed.lower() in ("each", "chacun"):
        return "each"
    if typed.isdecimal() and len(typed) < 10:
        return int(typed)
    raise click.BadParameter(_("Give a number of rounds, or each."))


table_or_session = together(
    option("--table", type=int, metavar="N", help=N_("Which of the room's tables.")),
    option("--session", "session_id", type=int, metavar="ID", help=N_("Or which session.")),
)


def session(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command a `session_id`, from either option."""

    @wraps(command)
    def with_id(session_id: int | None, table: int | None, **others: Any) -> None:
        if table is not None and session_id is not None:
            raise click.UsageError(_("Give only one of --session and --table."))
        if table is not None:
            session_id = running.read(lambda tx: table_numbers.session_at(tx, table).id)
        command(session_id=session_id, **others)

    return table_or_session(with_id)


reason = option("--reason", metavar="TEXT", help=N_("Why, for the history."))
dry_run = flag("--dry-run", help=N_("Check and show it, but store nothing."))
dealer = player_option("--dealer", help=N_("Who deals, if not the next in turn."))
seed = option("--seed", type=int, metavar="S", help=N_("The same seed gives the same draw."))
redraw = flag("--redraw", help=N_("Replace the last seating, in which nothing was played yet."))
different = flag(
    "--different", help=N_("Replace it with other seats, changing the seed if need be.")
)
table_size = option(
    "--table-size", type=int, metavar="K", help=N_("The fewest tables of at most K players (4).")
)

plan = together(
    option(
        "--rounds",
        type=_rounds,
        metavar="N|each",
        help=N_("How many rounds the session lasts: 4 by default, or one for each player."),
    ),
    option("--until", type=int, metavar="POINTS", help=N_("Play until someone has that many.")),
    date_option("--date", help=N_("The session's date, if not tonight.")),
    option("--friendly/--counted", default=None, help=N_("A friendly session counts nowhere.")),
)

round_details = together(
    option("--papayoo", metavar="SUIT", help=N_("The suit that the die showed.")),
    dealer,
    file_option(
        "--tricks",
        help=N_("A log of play: a trick a line, the leader's card first. - is standard input."),
    ),
    flag(
        "--annul", help=N_("The round cannot be scored: it keeps its number, but counts nowhere.")
    ),
    flag("--totals", help=N_("These are a whole sheet's final totals.")),
)

dates = together(
    date_option("--from", "first", help=N_("From this date on.")),
    date_option("--to", "last", help=N_("Up to this date, included.")),
)

scope = together(
    option(
        "--league", metavar="NAME", help=N_("Of this league, or current. With --to, as it stood.")
    ),
    option("--tournament", metavar="NAME", help=N_("Of this tournament.")),
    option("--group", metavar="GROUP", help=N_("Of this group of the league or the tournament.")),
    dates,
    flag("--tonight", help=N_("Of tonight only.")),
    date_option("--date", help=N_("Of that night only.")),
    flag("--by-night", help=N_("With a column for each night of the league.")),
)

teams = flag("--teams", "by_team", help=N_("A row for each group of the league or the tournament."))

as_they_stood = date_option("--to", "last", help=N_("As they stood after that night."))

rules = together(
    option(
        "--best", type=int, metavar="N", help=N_("Count each player's best N sessions (0: all).")
    ),
    option("--min-sessions", type=int, metavar="N", help=N_("Sessions needed to be ranked.")),
    option(
        "--tie-break",
        "--tie-breaks",
        "tie_breaks",
        multiple=True,
        metavar="|".join([*TieBreak, "none"]),
        help=N_("What parts equal scores. Give several, in order."),
    ),
    option(
        "--team-score",
        type=click.Choice([way.value for way in TeamScore]),
        help=N_("A team scores the sum of its players' scores, the default, or their mean."),
    ),
    option("--team-best", type=int, metavar="K", help=N_("Count each team's best K (0: all).")),
)

group_changes = together(
    click.argument("group"),
    players_argument("players", nargs=-1, metavar="[PLAYER]..."),
    flag("--remove", help=N_("Take them out of it instead.")),
    option("--public/--private", default=None, help=N_("Whether strangers see it, and its table.")),
    option("--team/--category", default=None, help=N_("Whether it is in the teams' table.")),
)


def take_plan(options: dict[str, Any]) -> Plan:
    """Remove the `plan` options from a command's, and return them as one."""
    return Plan(*(options.pop(key) for key in ("rounds", "until", "date", "friendly")))


def scope_of(
    league: str | None,
    tournament: str | None,
    first: dt.date | None,
    last: dt.date | None,
    tonight: bool,
    date: dt.date | None,
    group: str | None,
    by_night: bool,
) -> Scope:
    dated = first or (last and league is None)
    if sum(map(bool, (league is not None, tournament is not None, tonight, dated, date))) > 1:
        raise click.UsageError(_("Choose one of --league, --tournament, --tonight or dates."))
    return Scope(league, tournament, tonight, first or date, last or date, group, by_night=by_night)


def rule_settings(typed: dict[str, Any]) -> dict[str, Any]:
    """The given options, with those of `rules` as the use cases take them."""
    chosen = given(**typed)
    chosen |= {key: None for key in ("best", "team_best", "best_nights") if chosen.get(key) == 0}
    for key in {"tie_breaks", "weekdays"} & chosen.keys():
        words = [word.strip() for one in chosen[key] for word in one.split(",")]
        chosen[key] = [word for word in words if word not in ("none", "all")]
    return chosen


def session_and_words(
    session_id: int | None, words: Sequence[str], fewest: int, most: int | None = None
) -> tuple[int | None, Sequence[str]]:
    """A session's id may come first among the arguments, as well as after `--session`."""
    if session_id is None and len(words) > fewest and words[0].isdecimal() and len(words[0]) < 20:
        session_id, words = _session_meant(int(words[0])), words[1:]
    if not fewest <= len(words) <= (len(words) if most is None else most):
        raise click.UsageError(_("There are too many or too few arguments."))
    return session_id, words


def _session_meant(number: int) -> int:
    """At the night's prompt people think in tables, whose numbers are not their sessions'."""
    if not settings().at_prompt:
        return number
    return running.with_questions(
        lambda answers: running.read(lambda tx: table_numbers.table_or_session(tx, number, answers))
    )
