"""The user's answers to the questions that a change raises."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from papayoo_league.errors import NeedsConfirmation
from papayoo_league.i18n import _

ON_PAPER = "on_paper"
"""The question of whether a table has played rounds that are not recorded. Yes says it has not."""


@dataclass
class Answers:
    """The questions that the user has answered so far.

    A change holds the club's lock, so it never waits for an answer. It is refused with
    `NeedsConfirmation`; the caller asks, notes the answer here and tries again.
    """

    yes_to_all: bool = False
    confirmed: set[str] = field(default_factory=set)
    chosen: Collection[str] = ()
    """The keys of choices, given before their question was asked."""
    meant: dict[str, str] = field(default_factory=dict)
    """For a mistyped name, the name that was meant."""
    paper_totals: list[str] = field(default_factory=list)
    """What a table has scored on paper, where a change of players asked."""

    def confirm(self, question: str, detail: str, /, **facts: Any) -> None:
        """Go on if `question` was answered yes, and refuse otherwise."""
        if not self.is_confirmed(question):
            raise NeedsConfirmation(question, detail, **facts)

    def is_confirmed(self, question: str) -> bool:
        return self.yes_to_all or question in self.confirmed

    def choose(
        self, question: str, detail: str, choices: Mapping[str, str], /, **facts: Any
    ) -> str:
        """The key of the choice that was made. A plain yes takes the first: the safe one."""
        for key in choices:
            if key in self.chosen or f"{question}:{key}" in self.confirmed:
                return key
        if self.chosen:  # A mistyped choice must not be taken for the first.
            facts["hints"] = [_("The answer given is not one of the choices.")]
        elif self.is_confirmed(question):
            return next(iter(choices))
        raise NeedsConfirmation(question, detail, choices=dict(choices), **facts)
