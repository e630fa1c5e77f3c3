"""The settings that leagues and tournaments share: a name, and scoring rules."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from enum import Enum
from typing import Any

from sqlalchemy import select

from papayoo_league.club.history import State
from papayoo_league.errors import Conflict
from papayoo_league.i18n import N_, _
from papayoo_league.rules.limits import check_range, one_of
from papayoo_league.rules.names import clean_name, name_key
from papayoo_league.rules.scoring import Scoring
from papayoo_league.rules.standings import MAX_SESSIONS, TieBreak
from papayoo_league.rules.tournaments import TeamScore
from papayoo_league.storage.models import Competition
from papayoo_league.storage.transaction import Transaction

DEFAULT_RULES: dict[str, Any] = {"min_sessions": 0, "tie_breaks": [], "team_score": TeamScore.SUM}


class Keep(Enum):
    """The value of a setting that was not given."""

    KEEP = "keep"


def setting(label: str) -> Any:
    """A dataclass field that may be left out. `label`, marked with `N_`, is its name for users."""
    return field(default=Keep.KEEP, metadata={"label": label})


def given(settings: Any) -> dict[str, Any]:
    return {name: value for name, value in vars(settings).items() if value is not Keep.KEEP}


def labels(kind: type[Any]) -> dict[str, str]:
    return {one.name: one.metadata["label"] for one in fields(kind)}


@dataclass(frozen=True, kw_only=True)
class RuleSettings:
    """How a league or a tournament ranks. With no `best`, every session counts."""

    scoring: str | Keep = setting(N_("Scoring"))
    best: int | Keep | None = setting(N_("Best sessions"))
    min_sessions: int | Keep = setting(N_("Sessions to qualify"))
    tie_breaks: Sequence[str] | Keep = setting(N_("Tie-breaks"))
    team_score: str | Keep = setting(N_("A team's score"))
    team_best: int | Keep | None = setting(N_("Players who count for a team"))


def set_name(tx: Transaction, competition: Competition, typed: str) -> None:
    name = clean_name(typed)
    owner = tx.scalar(select(type(competition)).filter_by(key=name_key(name)))
    if owner not in (None, competition):
        raise Conflict("name_taken", _("The name {name} is already taken.").format(name=name))
    competition.name, competition.key = name, name_key(name)


def apply(competition: Competition, settings: RuleSettings) -> None:
    """Set the given columns, and check the scoring rules that result."""
    for key, value in given(settings).items():
        setattr(competition, key, value)
    competition.scoring = one_of(Scoring, competition.scoring)
    competition.tie_breaks = list(
        dict.fromkeys(one_of(TieBreak, t) for t in competition.tie_breaks)
    )
    if competition.best is not None:
        check_range(_("The number of best sessions"), competition.best, 1, MAX_SESSIONS)
    check_range(_("The minimum of sessions"), competition.min_sessions, 0, MAX_SESSIONS)
    competition.team_score = one_of(TeamScore, competition.team_score)
    if competition.team_best is not None:
        what = _("The number of players who count for a team")
        check_range(what, competition.team_best, 1, MAX_SESSIONS)


def state(competition: Competition, settings: type[RuleSettings], *others: str) -> State:
    """For the history: the name, each of the `settings`, and these other columns."""
    values = {key: getattr(competition, key) for key in ("name", *labels(settings), *others)}
    return {k: v.isoformat() if isinstance(v, dt.date) else v for k, v in values.items()}
