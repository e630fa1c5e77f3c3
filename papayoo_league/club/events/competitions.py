"""What leagues and tournaments share: a name, and scoring rules."""

import datetime as dt
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, TypedDict, TypeVar

from sqlalchemy import select

from papayoo_league.club.history_words import State
from papayoo_league.errors import Conflict, NotFound, Refusal
from papayoo_league.i18n import _, alternatives, day, listing
from papayoo_league.rules.names import clean_name, name_key, printable
from papayoo_league.rules.scoring import Scoring
from papayoo_league.rules.standings import MAX_SESSIONS, TieBreak
from papayoo_league.storage.models import Competition, League
from papayoo_league.storage.transaction import Transaction

C = TypeVar("C", bound=Competition)
Ref = int | str
"""An id, or a name as it was typed."""

DEFAULT_RULES: dict[str, Any] = {"scoring": Scoring.PAR, "min_sessions": 0, "tie_breaks": []}


class RuleSettings(TypedDict, total=False):
    scoring: str
    best: int | None
    min_sessions: int
    tie_breaks: Sequence[str]


def get(tx: Transaction, table: type[C], ref: Ref) -> C:
    if isinstance(ref, int):
        found = tx.by_id(table, ref)
    else:
        ref = clean_name(ref)
        found = tx.scalar(select(table).filter_by(key=name_key(ref)))
    if found is None:
        missing = (
            _("There is no league {name}.")
            if table is League
            else _("There is no tournament {name}.")
        )
        names = tx.scalars(select(table.name).order_by(table.id.desc()).limit(8)).all()
        hints = [_("The latest are {names}.").format(names=listing(names))] if names else []
        raise NotFound("not_found", missing.format(name=ref), hints=hints)
    return found


def set_name(tx: Transaction, competition: Competition, typed: str) -> None:
    name = clean_name(typed)
    owner = tx.scalar(select(type(competition)).filter_by(key=name_key(name)))
    if owner not in (None, competition):
        raise Conflict("name_taken", _("The name {name} is already taken.").format(name=name))
    competition.name, competition.key = name, name_key(name)


def apply(competition: Competition, settings: Mapping[str, Any]) -> None:
    """Set the given columns, and check the scoring rules that result."""
    for key, value in settings.items():
        setattr(competition, key, value)
    competition.scoring = one_of(Scoring, competition.scoring)
    competition.tie_breaks = list(
        dict.fromkeys(one_of(TieBreak, t) for t in competition.tie_breaks)
    )
    if competition.best is not None:
        check_range(_("The number of best sessions"), competition.best, 1, MAX_SESSIONS)
    check_range(_("The minimum of sessions"), competition.min_sessions, 0, MAX_SESSIONS)


def state(competition: Competition, *keys: str) -> State:
    """For the history: the name, the rules, and these other columns."""
    values = {key: getattr(competition, key) for key in ("name", *DEFAULT_RULES, "best", *keys)}
    return {k: v.isoformat() if isinstance(v, dt.date) else v for k, v in values.items()}


def one_of(choices: type[StrEnum], typed: str) -> str:
    try:
        return choices(typed).value
    except ValueError:
        raise Refusal(
            "invalid_setting",
            _("“{typed}” is not one of {choices}.").format(
                typed=printable(typed[:40]), choices=alternatives(choices)
            ),
        ) from None


def check_range(what: str, value: int, lowest: int, highest: int) -> None:
    if not lowest <= value <= highest:
        raise Refusal(
            "invalid_setting",
            _("{what} must be from {lowest} to {highest}.").format(
                what=what, lowest=lowest, highest=highest
            ),
        )


def check_dates(first: dt.date | None, last: dt.date | None) -> None:
    if first and last and last < first:
        raise Refusal(
            "invalid_dates",
            _("The dates are the wrong way round: {first} is after {last}.").format(
                first=day(first), last=day(last)
            ),
        )
