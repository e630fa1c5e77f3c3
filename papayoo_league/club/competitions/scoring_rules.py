"""What leagues and tournaments share: a name, and scoring rules."""

import datetime as dt
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from sqlalchemy import select

from papayoo_league.club.history import State
from papayoo_league.errors import Conflict
from papayoo_league.i18n import _
from papayoo_league.rules.limits import check_range, one_of
from papayoo_league.rules.names import clean_name, name_key
from papayoo_league.rules.scoring import Scoring
from papayoo_league.rules.standings import MAX_SESSIONS, TieBreak
from papayoo_league.storage.models import Competition
from papayoo_league.storage.transaction import Transaction

DEFAULT_RULES: dict[str, Any] = {"scoring": Scoring.PAR, "min_sessions": 0, "tie_breaks": []}


class RuleSettings(TypedDict, total=False):
    scoring: str
    best: int | None
    min_sessions: int
    tie_breaks: Sequence[str]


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
