"""Checking score sheets that are stored, here or in another copy, against the game's rules."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Any

from sqlalchemy import ColumnElement, Row, Text, cast, select

from papayoo_league.errors import Conflict, Refusal
from papayoo_league.i18n import _, ngettext
from papayoo_league.rules.cards import Suit
from papayoo_league.rules.rounds import score_round
from papayoo_league.rules.sessions import Status
from papayoo_league.rules.totals import check_players, check_sum, check_totals
from papayoo_league.rules.tricks import score_tricks
from papayoo_league.storage.bulk import in_batches
from papayoo_league.storage.models import Penalty, Player, Round, Seat, Session
from papayoo_league.storage.transaction import Transaction

MAX_LISTED = 100

_Row = Row[*tuple[Any, ...]]

# What a value that was edited by another program raises, on its way through the rules.
MALFORMED = (ValueError, TypeError, LookupError, AttributeError)


@dataclass(frozen=True)
class Finding:
    code: str
    detail: str
    session_id: int | None = None
    round: int | None = None


def check_sessions(tx: Transaction, ids: Collection[int]) -> None:
    """Refuse if any of these breaks the rules."""
    batches = (faults_in_sessions(tx, Session.id.in_(some)) for some in in_batches(ids))
    if faults := [fault for batch in batches for fault in batch]:
        raise failed("invalid_records", faults)


def failed(code: str, findings: Sequence[Finding]) -> Conflict:
    count, listed = len(findings), findings[:MAX_LISTED]
    if code == "invalid_records":
        detail = ngettext(
            "{count} record breaks the rules. Correct it, or restore a backup.",
            "{count} records break the rules. Correct them, or restore a backup.",
            count,
        )
    else:
        detail = ngettext(
            "The rounds are valid, but {count} stored result differs from what they give.",
            "The rounds are valid, but {count} stored results differ from what they give.",
            count,
        )
    hints = [finding.detail for finding in listed]
    if count > len(listed):
        hints.append(_("Only the first {limit} are listed.").format(limit=MAX_LISTED))
    differences = [vars(finding) for finding in listed]
    return Conflict(
        code, detail.format(count=count), count=count, differences=differences, hints=hints
    )


def faults_in_sessions(tx: Transaction, which: ColumnElement[bool]) -> Iterator[Finding]:
    # JSON is read as text, so that a value that does not parse is a finding like any other.
    seats = _by_session(
        tx, which, Seat.session_id, Seat.position, Seat.player_id, Player.name, join=Player
    )
    stored = (cast(one, Text) for one in (Round.seats, Round.points, Round.piles, Round.tricks))
    lines = _by_session(
        tx, which, Round.session_id, Round.number, Round.totals_of, Round.dealer, Round.die, *stored
    )
    penalties = _by_session(tx, which, Penalty.session_id, Penalty.player_id)
    sessions = select(Session.id, Session.status, cast(Session.seated, Text)).order_by(Session.id)
    for key, status, seated in tx.connection().execute(sessions.where(which)).all():
        names = [seat.name for seat in seats[key]]
        try:
            _check_shape(seats[key], lines[key], penalties[key])
            # A void sheet may be there only for a penalty.
            if (at_table := _named(names, seated)) or status != Status.VOID:
                check_players(at_table)
        except (Refusal, *MALFORMED) as error:
            yield _finding(error, key, None)
            continue
        for _key, number, totals_of, dealer, die, sat, *played in lines[key]:
            try:
                _check_line(_named(names, sat), totals_of, dealer, die, *played)
            except (Refusal, *MALFORMED) as error:
                yield _finding(error, key, number)


@lru_cache(maxsize=256)
def _seating(stored: str) -> Sequence[int]:
    return _whole_numbers(stored)


def _named(names: list[str], stored: str) -> list[str]:
    by_seat = dict(enumerate(names))
    return [by_seat[seat] for seat in _seating(stored)]


def _by_session(
    tx: Transaction, which: ColumnElement[bool], *columns: Any, join: Any = None
) -> dict[int, list[_Row]]:
    query = (
        select(*columns).join_from(columns[0].class_, Session).where(which).order_by(*columns[:2])
    )
    rows = defaultdict(list)
    for row in tx.connection().execute(query.join_from(Seat, join) if join else query):
        rows[row[0]].append(row)
    return rows


def _check_shape(seats: list[_Row], lines: list[_Row], penalties: list[_Row]) -> None:
    if [seat.position for seat in seats] != list(range(len(seats))):
        raise Refusal("missing_seat", _("A seat is missing."))
    due = accumulate((line.totals_of or 1 for line in lines), initial=1)
    if any(line.number != number for line, number in zip(lines, due, strict=False)):
        raise Refusal("missing_round", _("A round is missing."))
    if {given.player_id for given in penalties} - {seat.player_id for seat in seats}:
        raise Refusal("stray_penalty", _("Someone who was not at the table has a penalty."))


def _check_line(
    names: list[str],
    totals_of: int | None,
    dealer: int,
    die: str | None,
    points: str | None,
    piles: str | None,
    tricks: str | None,
) -> None:
    if not 0 <= dealer < len(names):
        raise Refusal("unknown_dealer", _("The dealer is not at the table."))
    if points is None and totals_of is None:
        check_players(names)
        return
    numbers, suit = _whole_numbers(points or ""), Suit(die) if die else None
    if totals_of is not None:
        check_sum(names, numbers, totals_of)
        return
    check_totals(names, numbers)
    if tricks:
        scored = score_tricks(names, json.loads(tricks), suit, dealer)
    elif piles:
        pairs = zip(numbers, json.loads(piles), strict=True)
        scored = score_round(names, [n if pile is None else pile for n, pile in pairs], suit)
    else:
        return
    if list(scored.points) != numbers:
        raise Refusal("cards_differ", _("The points are not those of the cards recorded."))


def _whole_numbers(stored: str) -> list[int]:
    numbers: list[int] = json.loads(stored)
    if set(map(type, numbers)) - {int}:
        raise TypeError(stored)
    return numbers


def _finding(error: Exception, session_id: int, number: int | None) -> Finding:
    if not isinstance(error, Refusal):
        error = Refusal("unreadable_record", _("What is stored cannot be read as scores."))
    pattern = _("Session {id}, round {number}: {detail}") if number else _("Session {id}: {detail}")
    detail = pattern.format(id=session_id, number=number, detail=error.detail)
    return Finding(error.code, detail, session_id, number)
