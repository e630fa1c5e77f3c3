"""Questions and refusals. A question is asked only on a terminal, and never under the lock."""

import sys
from collections.abc import Callable, Mapping
from typing import TypeVar

from papayoo_league.confirmations import ON_PAPER, Answers
from papayoo_league.errors import NeedsConfirmation, Refusal
from papayoo_league.i18n import N_, _
from papayoo_league.rules.names import printable

from . import output, streams, waiting
from .framework import settings

T = TypeVar("T")

_YES = ("y", "yes", "o", "oui")
_MISTYPED_TOTALS = ("wrong_total", "impossible_totals", "invalid_score", "blank_score")
_NO = ("", "n", "no", "non")

# Refusals speak of the club's records in any setting. These add what to type here.
_ADVICE = {
    "papayoo_needed": N_("Add --papayoo with spades, hearts, diamonds or clubs."),
    "ambiguous_session": N_("Add --table or --session, with one of these numbers."),
    "no_live_session": N_(
        "Add --session ID. To start one: papayoo-league record Ana=62 Ben=0 Chloé=188"
    ),
    "plan_conflict": N_("Add --new, or see: papayoo-league session edit --help"),
    "rounds_needed": N_("Add --rounds with that number."),
    "faulty_sheet": N_(
        "Correct the file. To annul faulty rounds and take the rest, add --annul-faulty."
    ),
    "unknown_layout": N_("To say what a column holds, add --column, as in --column Who=player."),
    "insecure_url": N_("To send it all the same, add --insecure."),
    "token_needed": N_("Add --token, or set PAPAYOO_TOKEN."),
    "wrong_figures": N_("To put them right: papayoo-league verify --rebuild"),
    "tournament_finished": N_('To do so: papayoo-league tournament reopen "{tournament}"'),
    "tables_out": N_("To take back a draw that was not played: papayoo-league tournament cancel"),
    "session_closed": N_("To do so: papayoo-league session reopen {session_id}"),
    "league_closed": N_('To do so: papayoo-league league reopen "{league}"'),
}


def on_terminal() -> bool:
    return sys.stdin is not None and streams.is_terminal(sys.stdin)


def reads_lines() -> bool:
    """Whether standard input is taken a line at a time: typed, or piped to the night's prompt."""
    return on_terminal() or settings().at_prompt


def cancelled() -> Refusal:
    return Refusal("cancelled", _("Cancelled. Nothing was changed."))


def ask(question: str) -> str:
    try:
        output.tell(question, end=" ")
        with waiting.aside():
            return input().strip()
    except (KeyboardInterrupt, EOFError):
        output.tell("")
        raise cancelled() from None


def agrees(question: str) -> bool:
    while (answer := ask(_("{question} [y/N]").format(question=question)).lower()) not in _YES:
        if answer in _NO:
            return False
    return True


def choose(question: str, choices: Mapping[str, str]) -> str:
    """The key of the choice whose number is typed. No answer cancels."""
    keys = {str(number): key for number, key in enumerate(choices, 1)}
    output.tell(question, *(f"  {number}. {choices[key]}" for number, key in keys.items()))
    while (answer := ask(_("Its number:"))) not in keys:
        if not answer:
            raise cancelled()
        output.tell(_("Type one of the numbers above, or nothing to cancel."))
    return keys[answer]


def until_accepted(ask_once: Callable[[], T]) -> T:
    """Ask again for as long as the answer is refused, each time saying why."""
    while True:
        try:
            return ask_once()
        except Refusal as refusal:
            if refusal.code == "cancelled":
                raise
            explain(refusal)


def until_settled(action: Callable[[Answers], T], answers: Answers) -> T:
    """Run `action` again after each question that it raises. Without a terminal, refuse."""
    while True:
        try:
            return action(answers)
        except NeedsConfirmation as doubt:
            if not on_terminal():
                raise
            _settle(doubt, answers)
        except Refusal as refusal:
            if not answers.paper_totals or refusal.code not in _MISTYPED_TOTALS:
                raise
            explain(refusal)
            answers.paper_totals = []


def _settle(doubt: NeedsConfirmation, answers: Answers) -> None:
    """Ask about `doubt` and note the answer, or cancel."""
    if doubt.question == ON_PAPER:
        _ask_about_paper(doubt, answers)
        return
    if choices := doubt.facts.get("choices"):
        answer = choose(" ".join([doubt.detail, *doubt.hints]), choices)
        answers.confirmed.add(f"{doubt.question}:{answer}")
        return
    output.tell(doubt.detail, *(f"  {hint}" for hint in doubt.hints))
    if meant := doubt.facts.get("meant"):
        pairs = ", ".join(f"{typed} = {name}" for typed, name in meant.items())
        if agrees(_("Is it for that table ({pairs})?").format(pairs=pairs)):
            answers.meant |= meant
            return
    output.tell(*doubt.meaning_of_yes)
    name, suggestions = doubt.facts.get("name"), doubt.facts.get("suggestions", ())
    for suggestion in suggestions:
        if agrees(_("Did you mean {name}?").format(name=suggestion)):
            answers.meant[str(name)] = suggestion
            return
    question = _("Add {name} as a new player?") if suggestions else _("Go ahead anyway?")
    if not agrees(question.format(name=name)):
        raise cancelled()
    answers.confirmed.add(doubt.question)


def _ask_about_paper(doubt: NeedsConfirmation, answers: Answers) -> None:
    """Enter alone is no answer, since either one changes the results."""
    while (answer := ask(_("{question} [y/n]").format(question=doubt.detail)).lower()) not in _YES:
        if answer and answer in _NO:
            answers.confirmed.add(doubt.question)
            return
    output.tell(_("Each player's total so far:"))
    heading = "  " + _("{heading}:")
    answers.paper_totals = [ask(heading.format(heading=name)) for name in doubt.facts["players"]]


def explain(refusal: Refusal) -> None:
    output.tell(printable(refusal.detail), *(f"  - {printable(hint)}" for hint in refusal.hints))


def report(refusal: Refusal) -> None:
    """Tell the user why the command was refused."""
    explain(refusal)
    if isinstance(refusal, NeedsConfirmation):
        output.tell(*_how_to_answer(refusal))
    elif refusal.code in _ADVICE and refusal.facts.get("can_reopen", True):
        output.tell(_(_ADVICE[refusal.code]).format(**refusal.facts))
    if settings().json:
        output.show_json(refusal.as_problem())


def _how_to_answer(doubt: NeedsConfirmation) -> list[str]:
    if choices := doubt.facts.get("choices"):
        options = output.facts([(f"  --answer {key}", choices[key]) for key in choices])
        return [_("Add one of these. --yes takes the first."), *options]
    if doubt.question == ON_PAPER:
        return [_("Add --totals with those totals, or --yes if it has not.")]
    return [*doubt.meaning_of_yes, _("To take it as typed, add --yes.")]
