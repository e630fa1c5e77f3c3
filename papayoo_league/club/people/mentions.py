"""The texts in which someone may have typed a player's name: finding them, and rewriting them."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from sqlalchemy import Text, cast, or_, select, update
from sqlalchemy.orm.attributes import flag_modified

from papayoo_league.rules.names import MAX_NAME_LENGTH, MAX_REASON_LENGTH, name_key
from papayoo_league.storage.models import (
    Base,
    Competition,
    Entrant,
    HistoryEntry,
    League,
    Penalty,
    Player,
    StoredConflict,
    Token,
    Tournament,
)
from papayoo_league.storage.transaction import Transaction

_WIPED = "…"
# The columns, and the keys of JSON at any depth, that hold typed text.
_TYPED = (
    "name",
    "aliases",
    "reason",
    "file",
    "group",
    "groups",
    "groups_apart",
    "groups_public",
    "categories",
    "divisions",
)
_JSON = ("before", "after", "details", "members")


class Mentions:
    """Every row that holds typed text. Of the history, that leaves out nearly all the rounds."""

    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        states = (cast(state, Text) for state in (HistoryEntry.before, HistoryEntry.after))
        has_text = or_(
            HistoryEntry.session_id.is_(None),
            HistoryEntry.reason.is_not(None),
            *(state.like('%"reason"%') for state in states),
        )
        self.entries = tx.scalars(select(HistoryEntry).where(has_text)).all()
        self.tokens = tx.scalars(select(Token)).all()
        self.conflicts = tx.scalars(select(StoredConflict)).all()
        self._penalties = tx.scalars(select(Penalty)).all()
        self._actors = tx.scalars(select(HistoryEntry.actor).distinct()).all()
        titled: list[Any] = [tx.club, *tx.scalars(select(League)), *tx.scalars(select(Tournament))]
        grouped = tx.scalars(select(Entrant).where(Entrant.groups.is_not(None))).all()
        self._rows: list[Base] = [*titled, *grouped, *self.tokens, *self._penalties]
        self._rows += [*self.entries, *self.conflicts]
        self.titles = {row.name for row in titled}
        """The present names of the club, its leagues and its tournaments."""
        self._names = self.titles | {token.name for token in self.tokens}
        self._names |= {group for entrant in grouped for group in entrant.groups or ()}
        self._names |= {group for row in titled if isinstance(row, League) for group in row.groups}

    def texts(self) -> set[str]:
        found = set(self._actors)

        def collect(text: str) -> str:
            found.add(text)
            return text

        self._change_all(collect)
        return found

    def rewrite(self, replacements: Mapping[str, str]) -> None:
        """Names stay short enough, and different from each other."""
        taken = {name_key(name) for name in self._names if name}
        fitted = {old: new[:MAX_REASON_LENGTH] for old, new in replacements.items()}
        for old in sorted(self._names & fitted.keys()):
            new = fitted[old][: MAX_NAME_LENGTH - 5].rstrip()
            while name_key(new) in taken:
                new += "*"
            fitted[old] = new
            taken.add(name_key(new))
        self._change_all(lambda text: fitted.get(text, text))
        for actor in fitted.keys() & self._actors:
            self._tx.execute(
                update(HistoryEntry).filter_by(actor=actor).values(actor=fitted[actor])
            )

    def wipe_penalties(self, players: Collection[int]) -> None:
        """Why a player was penalised is about them, whether or not it names them."""

        def theirs(state: Any) -> list[dict[str, Any]]:
            return [
                one for one in _dicts(state) if one.get("player_id") in players and "reason" in one
            ]

        reasons = {one.reason for one in self._penalties if one.player_id in players}
        for penalty in self._penalties:
            penalty.reason = _WIPED if penalty.player_id in players else penalty.reason
        for entry in self.entries:
            before, after = theirs(entry.before), theirs(entry.after)
            if "penalty" in entry.action and before != after and entry.reason:
                entry.reason = _WIPED
            for penalty_state in (*before, *after):
                reasons.add(penalty_state["reason"])
                penalty_state["reason"] = _WIPED
                flag_modified(entry, "before")
                flag_modified(entry, "after")
        for conflict in self.conflicts:
            conflict.details = _changed(conflict.details, lambda t: _WIPED if t in reasons else t)

    def _change_all(self, change: Callable[[str], str]) -> None:
        for row in self._rows:
            for column in {*_TYPED, *_JSON}.intersection(row.__table__.c.keys()):
                old = getattr(row, column)
                if (new := _changed(old, change, column)) != old:
                    setattr(row, column, new)
                    if isinstance(row, Competition):
                        row.key = name_key(row.name)


def _changed(value: Any, change: Callable[[str], str], key: str = "") -> Any:
    if isinstance(value, list):
        return [_changed(item, change, key) for item in value]
    # A conflict holds the other copy's version of a player, whose names are that player's own.
    if isinstance(value, dict) and value.get("kind") != Player.__tablename__:
        return {inner: _changed(item, change, inner) for inner, item in value.items()}
    return change(value) if key in _TYPED and isinstance(value, str) else value


def _dicts(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from _dicts(item)
