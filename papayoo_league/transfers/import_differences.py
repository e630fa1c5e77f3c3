"""What a file says of its sessions and players that the club, after the import, has otherwise."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Annotated

from sqlalchemy import select

from papayoo_league.club.people import roster
from papayoo_league.i18n import N_, _, day, listing, ngettext
from papayoo_league.rules.games import Line
from papayoo_league.rules.sessions import Status
from papayoo_league.spreadsheets.reading.results import Sheet, SheetSession
from papayoo_league.storage import plain_sessions
from papayoo_league.storage.models import Player, Rotation, Session, Tournament
from papayoo_league.storage.plain_sessions import PlainSession
from papayoo_league.storage.transaction import Transaction
from papayoo_league.transfers.import_matching import SOMEONE, Likeness, identities

SUBJECTS = {
    "date": N_("Date"),
    "players": N_("Players"),
    "points": N_("Points"),
    "status": N_("Status"),
    "friendly": N_("Friendly"),
    "penalties": N_("Penalties"),
    "length": N_("Length"),
    "weight": N_("Share played"),
    "tournament": N_("Tournament"),
    "guest": N_("Guest"),
}

_Figures = dict[int, int] | None
"""By seat. An annulled round has none."""
_Found = Iterator[tuple[str, str, str]]
"""Each subject that differs, with the file's value and the club's in words."""


@dataclass(frozen=True)
class Unapplied(Likeness):
    """Something that the file says and that was not applied. `subject` is in `SUBJECTS`."""

    subject: Annotated[str, "What differs", {"enum": SUBJECTS}]
    in_file: Annotated[str, "What the file has, in words"]
    in_club: Annotated[str, "What the club has and keeps, in words"]

    @property
    def label(self) -> str:
        return _(SUBJECTS[self.subject])


def of_sessions(
    tx: Transaction,
    sessions: Sequence[SheetSession],
    pairs: Mapping[int, int],
    ids: Mapping[str, int],
    loaded: Mapping[int, PlainSession],
) -> list[Unapplied]:
    """`pairs` maps positions in the file to sessions, of which some are already `loaded`."""
    stored = dict(loaded)
    if missing := set(pairs.values()) - stored.keys():
        around = Session.id.between(min(missing), max(missing))
        stored |= {one.id: one for one in plain_sessions.where(tx, around) if one.id in missing}
    comparer = _Comparer(tx, ids)
    return [
        _difference(sessions[at], pairs[at], *found)
        for at in sorted(pairs)
        for found in comparer.differences(sessions[at], stored[pairs[at]])
    ]


def of_guests(
    tx: Transaction, sheet: Sheet, pairs: Mapping[int, int], ids: Mapping[str, int]
) -> Iterator[Unapplied]:
    """Players who are guests on one side only, each at their first session in the file."""
    guests = set(tx.scalars(select(Player.id).where(Player.guest)))
    differing = {n for n, guest in sheet.guests.items() if n in ids and guest != (ids[n] in guests)}
    for at, one in enumerate(sheet.sessions):
        for name in filter(differing.__contains__, one.players):
            differing.remove(name)
            words = [_("{name} is a guest"), _("{name} is a member")]
            in_file, in_club = words if sheet.guests[name] else reversed(words)
            yield _difference(
                one, pairs[at], "guest", in_file.format(name=name), in_club.format(name=name)
            )


def _difference(session: SheetSession, session_id: int, *found: str) -> Unapplied:
    return Unapplied(session.sheet, session.line, session.date, session_id, *found)


class _Comparer:
    def __init__(self, tx: Transaction, ids: Mapping[str, int]) -> None:
        self._who = identities(tx)
        self._ids = {name: self._who(player) for name, player in ids.items()}
        self._names = roster.all_names(tx)
        drawn = select(Rotation.id, Tournament.name).join(Tournament)
        self._tournaments: dict[int | None, str] = dict(tx.execute(drawn).all())

    def differences(self, in_file: SheetSession, stored: PlainSession) -> _Found:
        if in_file.date != stored.date:
            yield "date", day(in_file.date), day(stored.date)
        yield from self._by_player(in_file, stored)
        yield from _marks(in_file, stored)
        if setup := in_file.setup:
            if any(setup.length) and setup.length != stored.length:
                yield "length", _length(*setup.length), _length(*stored.length)
            # Not by name: it may have been renamed, and leagues only ask whether there is one.
            tournament = self._tournaments.get(stored.rotation_id)
            if bool(setup.drawn) != bool(tournament):
                named = setup.drawn.tournament if setup.drawn else None
                yield "tournament", named or _("nothing"), tournament or _("nothing")

    def _by_player(self, in_file: SheetSession, stored: PlainSession) -> _Found:
        ours = [self._ids.get(name, SOMEONE) for name in in_file.players]
        theirs = list(map(self._who, stored.players))
        # The club's later rounds, and whoever came for them, only show that the file is older.
        by_line = all(
            one.totals_of == its.totals_of
            for one, its in zip(in_file.lines, stored.lines, strict=False)
        )
        lines = stored.lines[: len(in_file.lines)] if by_line else stored.lines
        if sorted(_sat(ours, in_file.lines)) != sorted(_sat(theirs, lines)):
            yield "players", listing(in_file.players), listing(self._seated(stored))
            ours, theirs = [SOMEONE] * len(ours), [SOMEONE] * len(theirs)  # Only points are left.

        def differ(one: _Figures, other: _Figures) -> bool:
            if ours == theirs and one == other:
                return False  # Nearly always so, and a long history has many rounds to compare.
            return _by_player(ours, one) != _by_player(theirs, other)

        def in_words(one: _Figures, other: _Figures) -> tuple[str, str]:
            return _scores(in_file.players, one), _scores(self._seated(stored), other)

        if by_line:
            rounds = zip_longest(
                *(map(_figures, its) for its in (in_file.lines, lines)), fillvalue={}
            )
            for number, (one, other) in enumerate(rounds, 1):
                if differ(one, other):
                    first, second = in_words(one, other)
                    if not in_file.lines[number - 1].totals_of:
                        first = _("round {number}, {scores}").format(number=number, scores=first)
                    yield "points", first, second
                    break
        else:
            totals = _above_zero(in_file.progress.totals), _above_zero(stored.progress.totals)
            if differ(*totals):
                yield "points", *in_words(*totals)
        later = {*_sat(range(len(theirs)), stored.lines)} - {*_sat(range(len(theirs)), lines)}
        penalties = (0 if seat in later else own for seat, own in enumerate(stored.penalties))
        given = _above_zero(in_file.penalties or ()), _above_zero(penalties)
        if (in_file.exported or in_file.penalties) and differ(*given):
            yield "penalties", *in_words(*given)

    def _seated(self, stored: PlainSession) -> list[str]:
        return [self._names[player] for player in stored.players]


def _marks(in_file: SheetSession, stored: PlainSession) -> _Found:
    """A club's own sheet says nothing by leaving a mark out, nor an older file by being open."""
    is_older = (
        len(in_file.lines) < len(stored.lines) and in_file.progress.dealt < stored.progress.dealt
    )
    status = Status(in_file.status)
    said = in_file.exported or status != Status.FINISHED
    played_on = is_older and status == Status.OPEN and stored.status != Status.VOID
    if said and status != stored.status and not played_on:
        yield "status", status.in_words, Status(stored.status).in_words
    if (in_file.exported or in_file.friendly) and in_file.friendly != stored.friendly:
        yield "friendly", _yes_or_no(in_file.friendly), _yes_or_no(stored.friendly)
    if in_file.weight and not (in_file.setup or is_older):
        weight, share = in_file.weight, stored.share_played
        if (weight if weight[0] != weight[1] else None) != share:
            yield "weight", _share(weight), _share(share)


def _sat(players: Sequence[int], lines: Iterable[Line]) -> list[int]:
    return [players[seat] for seat in {seat for line in lines for seat in line.seats}]


def _figures(line: Line) -> _Figures:
    return dict(zip(line.seats, line.points, strict=True)) if line.points else None


def _above_zero(figures: Iterable[int]) -> _Figures:
    return {seat: figure for seat, figure in enumerate(figures) if figure}


def _by_player(players: Sequence[int], figures: _Figures) -> list[tuple[int, int]] | None:
    return None if figures is None else sorted((players[s], own) for s, own in figures.items())


def _scores(names: Sequence[str], figures: _Figures) -> str:
    if figures is None:
        return _("annulled")
    return ", ".join(f"{names[seat]} {own}" for seat, own in figures.items()) or _("nothing")


def _length(rounds: int | None, until: int | None) -> str:
    if rounds:
        return ngettext("{count} round", "{count} rounds", rounds).format(count=rounds)
    return _("up to {points} points").format(points=until)


def _share(share: tuple[int, int] | None) -> str:
    return "{}/{}".format(*share) if share else "1"


def _yes_or_no(mark: bool) -> str:
    return _("yes") if mark else _("no")
