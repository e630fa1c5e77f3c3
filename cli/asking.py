"""Questions. They are asked only on a terminal, and never while the database is locked."""

import sys
from collections.abc import Callable, Mapping
from typing import TypeVar

from papayoo_league.confirmations import ON_PAPER, Answers
from papayoo_league.errors import NeedsConfirmation, Refusal
from papayoo_league.i18n import _

from . import output, refusals, streams

T = TypeVar("T")

_YES = ("y", "yes", "o", "oui")
_MISTYPED_TOTALS = ("wrong_total", "impossible_totals", "invalid_score", "blank_score")
_NO = ("", "n", "no", "non")


def on_terminal() -> bool:
    return sys.stdin is not None and streams.is_terminal(sys.stdin)


def cancelled() -> Refusal:
    return Refusal("cancelled", _("Cancelled. Nothing was changed."))


def ask(question: str) -> str:
    try:
        output.tell(question, end=" ")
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
    return keys[answer]


def until_settled(action: Callable[[], T], answers: Answers) -> T:
    """Run `action` again after each question that it raises. Without a terminal, refuse."""
    while True:
        try:
            return action()
        except NeedsConfirmation as doubt:
            if not on_terminal():
                raise
            _settle(doubt, answers)
        except Refusal as refusal:
            if not answers.paper_totals or refusal.code not in _MISTYPED_TOTALS:
                raise
            refusals.explain(refusal)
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
