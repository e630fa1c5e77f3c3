"""Reads the Papayoo plays of a BG Stats export or `.bgsplay` file as final totals."""

import datetime as dt
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, day
from papayoo_league.rules.dates import is_in_range
from papayoo_league.rules.games import Line
from papayoo_league.rules.names import name_key
from papayoo_league.rules.totals import check_session_totals
from papayoo_league.spreadsheets.files import limits
from papayoo_league.spreadsheets.files.cells import (
    LONGEST_WORDING,
    is_after_midnight,
    quoted,
    score,
)
from papayoo_league.spreadsheets.questions import Repeated, TwoReadings, check_accents
from papayoo_league.spreadsheets.reading.dates import Nights
from papayoo_league.spreadsheets.reading.entries import Names, unreadable_score
from papayoo_league.spreadsheets.reading.overrides import Overrides
from papayoo_league.spreadsheets.reading.report import Fault, Place, Report
from papayoo_league.spreadsheets.reading.results import Sheet, SheetSession
from papayoo_league.spreadsheets.text import decode

_JSON_OBJECT = re.compile(rb'[\xef\xbb\xbf\xfe\xff\0\s]*\{[\0\s]*"')
_BEFORE_A_SIGN = re.compile(r"(?<=[\d ])(?=[-+])")


class _Seat(NamedTuple):
    name: str | None  # None for the anonymous player.
    score: str
    player_id: object


class _Play(NamedTuple):
    moment: dt.datetime
    ignored: bool
    rounds: int | None
    seats: list[_Seat]

    @property
    def place(self) -> Place:
        return Place(f"{day(self.moment.date())} {self.moment:%H:%M}", 0)


def is_log(data: bytes) -> bool:
    """Whether the file is from BG Stats, even if it is cut short."""
    if len(data) > limits.MAX_BYTES or not _JSON_OBJECT.match(data):
        return False
    narrow = data.replace(b"\0", b"")  # It may have been saved again as UTF-16.
    return b'"gameRefId"' in narrow or (b'"games"' in narrow and b'"players"' in narrow)


def read(data: bytes, overrides: Overrides, known: Iterable[str] = ()) -> Sheet:
    report = Report(annul_faulty=overrides.annul_faulty)
    report.note(_("The file is from BG Stats. Its plays of Papayoo were read as final totals."))
    plays = sorted(_load(data, overrides.encoding), key=lambda play: play.moment)
    if not plays:
        raise Refusal("unknown_layout", _("This BG Stats file has no play of Papayoo."))
    if overrides.layout or overrides.columns or overrides.running_totals:
        message = _("A BG Stats file has no layout, columns or running totals to state.")
        raise Refusal("invalid_setting", message)
    names, sessions = Names(report), []
    for play in _told_apart(plays, overrides.repeated, report):
        if reason := _reason_to_leave_out(play):
            report.note_item(reason, play.place)
            continue
        try:
            sessions.append(_session(play, names, report))
        except Refusal as refusal:
            report.add(Fault(play.place, refusal))
    check_accents(data, overrides.encoding, names.written, known)
    report.refuse_if_faulty()
    return Sheet(names.respelt(sessions), report.notes(), {})


def _told_apart(plays: list[_Play], repeated: str | None, report: Report) -> list[_Play]:
    """With the app's players who share a name numbered, if they met or are said to be several."""
    ids: dict[str, dict[object, str]] = defaultdict(dict)
    met = set()
    for play in plays:
        if _reason_to_leave_out(play):
            continue
        named = {seat.player_id: seat.name or "" for seat in play.seats}
        keys = [name_key(name[:LONGEST_WORDING]) for name in named.values()]
        for key, player in zip(keys, named, strict=True):
            ids[key][player] = named[player]
            met |= {key} if keys.count(key) > 1 else set()
    numbered: dict[object, str] = {}
    for key, own in ids.items():
        name, *others = map(quoted, own.values())
        if not others:
            continue
        if key not in met and repeated is None:
            detail = _("BG Stats has {count} players called {name}. Are they different people?")
            choices = {
                Repeated.NAMESAKES: _("Different people"),
                Repeated.ONCE: _("The same person"),
            }
            raise TwoReadings(
                "ambiguous_players",
                detail.format(count=len(own), name=name),
                "repeated",
                {answer.value: words for answer, words in choices.items()},
            )
        if key in met or repeated == Repeated.NAMESAKES:
            numbered |= {player: f"{name} ({n})" for n, player in enumerate(own, 1) if n > 1}
            report.note_item(
                _("Players who share a name in BG Stats were numbered: {items}."), name
            )
        else:
            pattern = _("Players who share a name in BG Stats were taken as one: {items}.")
            report.note_item(pattern, name)
    return [
        play._replace(
            seats=[s._replace(name=numbered.get(s.player_id, s.name)) for s in play.seats]
        )
        for play in plays
    ]


def players(data: bytes, encoding: str | None) -> list[str]:
    """Whoever is named in a play of Papayoo that is not ignored. Namesakes come twice."""
    seats = (seat for play in _load(data, encoding) if not play.ignored for seat in play.seats)
    return list({seat.player_id: seat.name for seat in seats if seat.name}.values())


def _load(data: bytes, encoding: str | None) -> list[_Play]:
    try:
        return list(_plays(json.loads(decode(data, encoding).text, strict=False)))
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError, OverflowError):
        message = _("This BG Stats file is damaged. Export it again.")
        raise Refusal("unreadable_file", message) from None


def _plays(log: dict[str, Any]) -> Iterator[_Play]:
    papayoo = {game["id"] for game in log["games"] if "papayoo" in name_key(game["name"][:200])}
    players = {player["id"]: player for player in log.get("players", ())}
    seen = set()
    for index, play in enumerate(log["plays"]):
        key = play.get("uuid") or index
        if play["gameRefId"] not in papayoo or key in seen:
            continue
        seen.add(key)
        seats = []
        for seat in sorted(play.get("playerScores") or (), key=lambda s: s.get("seatOrder") or 0):
            player, points = players[seat["playerRefId"]], seat.get("score")
            name = None if player.get("isAnonymous") else player["name"].strip()
            seats.append(_Seat(name, "" if points is None else str(points).strip(), player["id"]))
        moment = dt.datetime.fromisoformat(play["playDate"]).replace(tzinfo=None)
        # Entered on a later day, a play after midnight was already moved back to its evening.
        entered = str(play.get("entryDate") or "")[:10]
        if entered > str(moment.date()) and is_after_midnight(moment):
            moment += dt.timedelta(days=1)
        rounds = max(0, int(str(play.get("rounds") or 0))) or None
        yield _Play(moment, bool(play.get("ignored")), rounds, seats)


def _reason_to_leave_out(play: _Play) -> str | None:
    if play.ignored:
        return _("Plays marked as ignored were left out: {items}.")
    if not play.seats or not all(seat.score for seat in play.seats):
        return _("Plays in which someone has no score were left out: {items}.")
    if all(score(seat.score) == 0 for seat in play.seats):
        return _("Plays in which nobody took a point were left out: {items}.")
    if any(seat.name is None for seat in play.seats):
        return _("Plays with an anonymous player were left out: {items}.")
    return None


def _session(play: _Play, names: Names, report: Report) -> SheetSession:
    sheet, date = play.place.sheet, play.moment.date()
    players = tuple(names.read(seat.name or "", sheet, exported=True) for seat in play.seats)
    totals = tuple(map(_points, players, (seat.score for seat in play.seats)))
    if max(totals) <= 0 and any(totals):
        report.note(_("The scores are written as negatives, and were read as points."))
        totals = tuple(-points for points in totals)
    rounds = check_session_totals(players, totals, play.rounds)
    if is_in_range(date.year):
        time = play.moment - dt.datetime.combine(date, dt.time())
        date += dt.timedelta(days=Nights(dt.UTC, report).shift(date, time, None))
    if not is_in_range(date.year):
        message = _("“{text}” is not a date with a day, a month and a year.")
        raise Refusal("unreadable_date", message.format(text=quoted(str(play.moment))))
    return SheetSession(
        date, None, sheet, 0, players, (Line(tuple(range(len(players))), totals, rounds),)
    )


def _points(name: str, written: str) -> int:
    """BG Stats keeps a score as it was typed, such as `72+75`, or `72+75+` in mid-sum."""
    if len(written) > 10 * LONGEST_WORDING:
        raise unreadable_score(name, written)
    total = 0
    for term in _BEFORE_A_SIGN.split(written.rstrip("+-= ").lstrip("+ ")):
        value = score("".join(term.split()))
        if not isinstance(value, int):
            raise unreadable_score(name, written)
        total += value
    return total
