"""`session` and its subcommands."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from papayoo_league.club.competitions import join_and_leave
from papayoo_league.club.people import roster
from papayoo_league.club.play import corrections, live, penalties, sessions
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.i18n import N_, _
from papayoo_league.rules.sessions import Status
from papayoo_league.storage.transaction import Transaction

from .. import options, running
from ..framework import date_option, flag, group, option, player_option, players_argument, together
from ..views import sheet as sheet_view

session = group(
    "session",
    N_("Start, show, finish and repair sessions. With no ID or --table, the live one is meant."),
    "session show 12",
    "session leave Dev",
)


def _arguments(usage: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return together(players_argument("words", nargs=-1, metavar=usage), options.session)


def _change(
    session_id: int | None, use_case: Callable[[Transaction, int], ScoreSheet], *seated: str | None
) -> None:
    """With no session given, the players named as `seated` tell which table is meant."""

    def on_session(tx: Transaction) -> ScoreSheet:
        if session_id is not None:
            return use_case(tx, session_id)
        players = roster.lookup_all(tx, [name for name in seated if name])
        return use_case(tx, live.being_played(tx, players))

    running.present(running.write(on_session), sheet_view.lines)


def _only_id(session_id: int | None, words: Sequence[str]) -> int | None:
    return options.session_and_words(session_id, words, 0, 0)[0]


def _required(session_id: int | None, words: Sequence[str]) -> int:
    if (chosen := _only_id(session_id, words)) is None:
        raise click.UsageError(_("Say which session."))
    return chosen


@session.subcommand(
    N_("Seat players clockwise, and start their session."),
    "session start Ana Ben Chloé Dev --rounds each",
)
@players_argument("names", nargs=-1, required=True, metavar="NAME...")
@options.plan
@options.dealer
def start(names: Sequence[str], dealer: str | None, **typed: Any) -> None:
    plan = options.take_plan(typed)
    sheet = running.write(lambda tx: sessions.start(tx, names, plan, dealer), creates=True)
    running.present(sheet, sheet_view.lines)


@session.subcommand(
    N_("List sessions in played order."),
    "session list --date 2026-03-14",
    "session list --player Ana --status open",
)
@date_option("--date", help=N_("Of this night only."))
@options.dates
@player_option("--player", help=N_("Of this player only."))
@option("--status", type=click.Choice([s.value for s in Status]), help=N_("In this state only."))
def list_command(**which: Any) -> None:
    found = running.read(lambda tx: sessions.find(tx, **which))
    running.present_list(found, sessions.load, sheet_view.overview)


@session.subcommand(N_("Show a session's score sheet."), "session show 12")
@_arguments("[ID]")
@option("--round", "number", type=int, metavar="N", help=N_("Also show this round's cards."))
def show(words: Sequence[str], session_id: int | None, number: int | None) -> None:
    chosen = _only_id(session_id, words)
    sheet = running.read(
        lambda tx: sessions.show(tx, live.latest(tx) if chosen is None else chosen)
    )
    running.present(sheet, lambda shown: sheet_view.lines(shown, number))


@session.subcommand(
    N_("Change a session's date, length or friendly mark."),
    "session edit 12 --date 2026-03-13",
    "session edit --rounds 6",
)
@_arguments("[ID]")
@options.plan
@options.reason
def edit(words: Sequence[str], session_id: int | None, reason: str | None, **typed: Any) -> None:
    plan = options.take_plan(typed)
    _change(_only_id(session_id, words), lambda tx, id_: sessions.edit(tx, id_, plan, reason))


@session.subcommand(
    N_("Put a session that was typed late in its place in the night, which the ratings follow."),
    "session move 14 --before 12",
    "session move 12 --last",
)
@_arguments("ID")
@option("--before", type=int, metavar="ID", help=N_("It was played before this session."))
@flag("--last", help=N_("It was the last of its night."))
@options.reason
def move(
    words: Sequence[str], session_id: int | None, before: int | None, last: bool, reason: str | None
) -> None:
    chosen = _required(session_id, words)
    if last == (before is not None):
        raise click.UsageError(_("Give either --before or --last."))
    night = running.write(lambda tx: sessions.move(tx, chosen, before, reason))
    running.present(night, sheet_view.overview)


@session.subcommand(
    N_("End a session early. It gives its win if at least half was played."),
    "session finish 12",
)
@_arguments("[ID]")
@options.reason
def finish(words: Sequence[str], session_id: int | None, reason: str | None) -> None:
    _change(_only_id(session_id, words), lambda tx, id_: sessions.finish(tx, id_, reason))


@session.subcommand(
    N_("Let a finished session play on, or a void one count again."),
    "session reopen 12",
)
@_arguments("ID")
@options.reason
def reopen(words: Sequence[str], session_id: int | None, reason: str | None) -> None:
    _change(_required(session_id, words), lambda tx, id_: sessions.reopen(tx, id_, reason))


@session.subcommand(
    N_("Keep a session on record, but count it nowhere."),
    'session void 12 --reason "entered twice"',
)
@_arguments("[ID]")
@options.reason
def void(words: Sequence[str], session_id: int | None, reason: str | None) -> None:
    _change(_only_id(session_id, words), lambda tx, id_: sessions.void(tx, id_, reason))


_so_far = option(
    "--totals",
    metavar="N,N,N...",
    callback=lambda _context, _option, typed: (typed or "").replace(",", " ").split(),
    help=N_("For a table that scores on paper: each player's total so far, clockwise."),
)


@session.subcommand(
    N_("Play on without someone. They stay on the sheet, with what they played."),
    "session leave Dev",
    "session leave Dev --totals 120,200,100,80",
)
@_arguments("[ID] NAME...")
@_so_far
def leave(words: Sequence[str], session_id: int | None, totals: Sequence[str]) -> None:
    chosen, names = options.session_and_words(session_id, words, 1)
    left = running.write(lambda tx: join_and_leave.leave(tx, chosen, names, totals))
    running.present(left, sheet_view.lines)


@session.subcommand(
    N_("Seat a latecomer for the remaining rounds, or someone who comes back."),
    "session join Zoë --after Ben",
)
@_arguments("[ID] NAME...")
@player_option("--after", help=N_("Sit to the left of this player, instead of last."))
@_so_far
def join(
    words: Sequence[str], session_id: int | None, after: str | None, totals: Sequence[str]
) -> None:
    chosen, names = options.session_and_words(session_id, words, 1)
    _change(chosen, lambda tx, id_: join_and_leave.join(tx, id_, names, after, totals), after)


@session.subcommand(
    N_("Exchange two players' scores, which were in each other's columns."),
    "session swap 12 Ana Ben",
    "session swap 12 Ana Ben --round 3",
)
@_arguments("[ID] NAME NAME")
@option("--round", "number", type=int, metavar="N", help=N_("In this round only."))
@options.reason
def swap(
    words: Sequence[str], session_id: int | None, number: int | None, reason: str | None
) -> None:
    chosen, (one, other) = options.session_and_words(session_id, words, 2, 2)
    _change(
        chosen, lambda tx, id_: corrections.swap(tx, id_, one, other, number, reason), one, other
    )


@session.subcommand(
    N_("Give a seat and its scores to the person who really sat there."),
    'session replace 12 Marie "Marie L."',
)
@_arguments("[ID] WRONG RIGHT")
@options.reason
def replace(words: Sequence[str], session_id: int | None, reason: str | None) -> None:
    chosen, (wrong, right) = options.session_and_words(session_id, words, 2, 2)
    _change(chosen, lambda tx, id_: join_and_leave.replace(tx, id_, wrong, right, reason), wrong)


@session.subcommand(
    N_("Give a penalty, or cancel one. It counts outside the 250, and not in ratings."),
    'session penalty 12 Ben 20 --reason "revoke in round 3"',
    "session penalty 12 --cancel 1",
)
@_arguments("[ID] NAME POINTS")
@option("--cancel", type=int, metavar="N", help=N_("Cancel the penalty with this number."))
@options.reason
def penalty(
    words: Sequence[str], session_id: int | None, cancel: int | None, reason: str | None
) -> None:
    if cancel is not None:
        chosen = _only_id(session_id, words)
        _change(chosen, lambda tx, id_: penalties.cancel(tx, id_, cancel, reason))
        return
    chosen, (name, typed) = options.session_and_words(session_id, words, 2, 2)
    points = click.INT(typed)
    _change(chosen, lambda tx, id_: penalties.give(tx, id_, name, points, reason or ""), name)
