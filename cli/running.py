"""Running a use case from a command: the database, the questions, and the result or refusal."""

import getpass
import json
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from papayoo_league.club.access.policy import Role
from papayoo_league.confirmations import ON_PAPER, Answers
from papayoo_league.errors import Refusal
from papayoo_league.i18n import N_, _
from papayoo_league.rules.names import printable

from . import asking, output, streams
from .framework import settings

if TYPE_CHECKING:
    from papayoo_league.storage.database import Database
    from papayoo_league.storage.transaction import Transaction

T = TypeVar("T")

# Refusals speak of the club's records in any setting. These add what to type here.
_ADVICE = {
    "needs_confirmation": N_("To take it as typed, add --yes."),
    ON_PAPER: N_("Add --totals with those totals, or --yes if it has not."),
    "papayoo_needed": N_("Add --papayoo with spades, hearts, diamonds or clubs."),
    "ambiguous_session": N_("Add --session with one of these numbers."),
    "no_live_session": N_(
        "Add --session ID. To start one: papayoo-league record Ana=62 Ben=0 Chloé=188"
    ),
    "plan_conflict": N_("Add --new, or see: papayoo-league session edit --help"),
    "rounds_needed": N_("Add --rounds with that number."),
    "faulty_sheet": N_(
        "Correct the file. To annul faulty rounds and take the rest, add --annul-faulty."
    ),
    "insecure_url": N_("To send it all the same, add --insecure."),
    "token_needed": N_("Add --token, or set PAPAYOO_TOKEN."),
    "wrong_figures": N_("To put them right: papayoo-league verify --rebuild"),
    "tournament_finished": N_('To do so: papayoo-league tournament reopen "{tournament}"'),
    "tables_out": N_("To take back a draw that was not played: papayoo-league tournament cancel"),
    "session_closed": N_("To do so: papayoo-league session reopen {session_id}"),
    "league_closed": N_('To do so: papayoo-league league reopen "{league}"'),
}


def database() -> "Database":
    """The club's database, opened once for the command."""
    from papayoo_league.storage.database import Database

    ctx = click.get_current_context().find_root()
    if "database" not in ctx.meta:
        ctx.meta["database"] = Database(settings().db)
        ctx.call_on_close(ctx.meta["database"].close)
    opened: Database = ctx.meta["database"]
    return opened


def answers() -> Answers:
    """What the user has answered so far in this command."""
    meta = click.get_current_context().meta
    given: Answers = meta.setdefault("answers", Answers(yes_to_all=settings().yes))
    return given


def read(use_case: "Callable[[Transaction], T]", *, at_length: bool = False) -> T:
    """Whatever goes through the whole history is read `at_length`, so that no table waits."""
    club = database()
    with (club.reading_at_length if at_length else club.reading)(Role.ADMIN) as tx:
        result = use_case(tx)
    _pass_on(tx.notes)
    return result


def write(
    use_case: "Callable[[Transaction], T]", *, creates: bool = False, dry_run: bool = False
) -> T:
    """Run a change, asking its questions. With `creates`, it may be the club's very first."""
    club = database()
    if creates and not club.exists():
        # Try it on an empty club first, so that a refusal or a dry run leaves no file behind.
        result, notes = _attempt(club.in_memory(), use_case, dry_run=True)
        if not dry_run:
            create()
    if not (creates and dry_run) or club.exists():
        result, notes = _attempt(club, use_case, dry_run=dry_run)
    if not dry_run:
        streams.work_is_stored()
    _pass_on([*notes, *([_("Dry run: nothing was stored.")] if dry_run else [])])
    return result


def create() -> None:
    if database().create():
        output.tell(_("Created a new club in {path}.").format(path=database().location))


def with_questions(action: Callable[[], T]) -> T:
    """Run `action`, asking its questions. The answers hold for the rest of the command."""
    return asking.until_settled(action, answers())


def _attempt(
    club: "Database", use_case: "Callable[[Transaction], T]", *, dry_run: bool
) -> tuple[T, list[str]]:
    from papayoo_league.club import aftermath

    def change() -> tuple[T, list[str]]:
        with club.writing(actor(), answers(), role=Role.ADMIN, dry_run=dry_run) as tx:
            return aftermath.carry_out(tx, use_case), tx.notes

    return with_questions(change)


def actor() -> str:
    try:
        return printable(getpass.getuser())
    except (KeyError, OSError, ImportError):
        return "command line"


def _pass_on(notes: list[str]) -> None:
    if notes:
        output.tell(*notes)


def present(result: T, view: Callable[[T], Iterable[str]]) -> None:
    """Print a use case's result: its document with `--json`, and otherwise its view."""
    if settings().json:
        from papayoo_league.presentation import documents

        print_json(documents.of(result))
    else:
        output.show(view(result))


def print_json(document: dict[str, Any]) -> None:
    is_utf8 = (sys.stdout.encoding or "").lower() == "utf-8"
    output.show([json.dumps(document, indent=2, ensure_ascii=not is_utf8)])


def explain(refusal: Refusal) -> None:
    output.tell(printable(refusal.detail), *(f"  - {printable(hint)}" for hint in refusal.hints))


def report(refusal: Refusal) -> None:
    """Tell the user why the command was refused."""
    explain(refusal)
    advice = _ADVICE.get(refusal.facts.get("question", "")) or _ADVICE.get(refusal.code)
    if advice and refusal.facts.get("can_reopen", True):
        output.tell(_(advice).format(**refusal.facts))
    if settings().json:
        from papayoo_league.presentation import documents

        print_json(documents.problem(refusal))
