"""Bringing a spreadsheet's sessions into the club."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from sqlalchemy import func, select

from papayoo_league.club import closed_leagues, history
from papayoo_league.i18n import _, day, ngettext
from papayoo_league.rules.games import dealt
from papayoo_league.rules.names import name_key, printable
from papayoo_league.spreadsheets.files.cells import notes_on
from papayoo_league.spreadsheets.reading.results import Sheet, SheetSession
from papayoo_league.storage import results_table
from papayoo_league.storage.models import (
    HistoryEntry,
    Import,
    ImportedSession,
    Player,
    PlayerName,
    Session,
)
from papayoo_league.storage.transaction import Transaction
from papayoo_league.transfers import (
    import_differences,
    import_matching,
    import_names,
    import_storing,
    import_tournaments,
)
from papayoo_league.transfers.import_differences import Unapplied
from papayoo_league.transfers.import_matching import Likeness
from papayoo_league.transfers.import_names import LookAlike

_MAX_FILE_NAME = 200


@dataclass(frozen=True)
class Imported:
    """What an import added. There is no `id` when that was nothing."""

    id: Annotated[int | None, "To undo it by; null when nothing was stored"]
    file: Annotated[str, "The file's name"]
    sessions: Annotated[int, "Sessions added"]
    rounds: Annotated[int, "Rounds added, counting those that final totals stand for"]
    first: Annotated[dt.date | None, "The earliest date added"]
    last: Annotated[dt.date | None, "The latest date added"]
    extended: Annotated[tuple[int, ...], "Stored sessions that were given more rounds"]
    known: Annotated[int, "Sessions of the file that the club already had"]
    left_out: Annotated[tuple[Likeness, ...], "Not added: nearly the same as a stored session"]
    twins: Annotated[
        tuple[Likeness, ...],
        "An imported session of another date or table has the same points. With the same players "
        "too, it is also in `left_out`, and was not added",
    ]
    not_applied: Annotated[
        tuple[Unapplied, ...],
        "What the file says of a stored session or player that the club has otherwise",
    ]
    new_players: Annotated[tuple[str, ...], "Players added"]
    matched_players: Annotated[
        tuple[str, ...], "Names in the sessions added that were taken for the club's own players"
    ]
    look_alikes: Annotated[tuple[LookAlike, ...], "Possible duplicates"]
    reading: Annotated[tuple[str, ...], "How the file was read, in sentences"]


def store(
    tx: Transaction,
    sheet: Sheet,
    file: str,
    *,
    add_differing: bool = False,
    same_players: Sequence[tuple[str, str]] = (),
) -> Imported:
    """Add what the club does not have yet of a sheet that `read_scores` has checked.

    A session that is mostly, but not quite, one that the club has is left out and reported,
    unless `add_differing` says that it is another session after all. `same_players` pairs a new
    name with whoever it stands for.
    """
    file = printable(file)[:_MAX_FILE_NAME]
    aliases = import_names.aliases_from(tx, sheet, same_players)
    sheet = import_names.renamed(sheet, aliases)
    ids, renamed = import_names.recognise(tx, sheet.sessions)
    matches = import_matching.match(tx, sheet.sessions, ids)
    left_out = {} if add_differing else matches.differing
    same = matches.known | matches.grown
    session_ids = same | matches.runs | left_out  # By position in the file, as are the next.
    adding = [at for at in range(len(sheet.sessions)) if at not in session_ids]
    new = [sheet.sessions[at] for at in adding]
    grown = {key: sheet.sessions[at] for at, key in matches.grown.items()}
    rounds = sum(dealt(one.lines) for one in [*new, *grown.values()])
    rounds -= sum(dealt(matches.stored[key].lines) for key in grown)
    rounds += sum(map(len, matches.filled.values()))
    dates = [one.date for one in new] + [matches.stored[key].date for key in grown]
    named = dict.fromkeys(name for one in [*new, *grown.values()] for name in one.players)
    names, matched = [n for n in named if n not in ids], [n for n in named if n in ids]
    ids |= import_names.anonymised(tx, names, sheet.sessions, session_ids)
    names = [name for name in names if name not in ids]
    look_alikes = import_names.look_alikes(tx, names, new)

    import_id, events = None, []
    if dates:
        new_ids = _add_players(tx, names, sheet.guests)
        alias_count = sum(name in ids for name in aliases.values())
        ids |= new_ids
        import_id = _begin(tx, file, len(new), rounds, list(new_ids.values()), alias_count)
        import_names.keep_aliases(tx, aliases, ids, new_ids)
        added = import_storing.add(tx, import_id, new, ids)
        session_ids |= zip(adding, added, strict=True)
        events = import_tournaments.add(tx, dict(zip(added, new, strict=True)), ids)
        for at, key in matches.grown.items():
            import_storing.grow(tx, import_id, key, grown[key], ids, matches.filled.get(at, ()))
        theirs = select(ImportedSession.session_id).filter_by(import_id=import_id)
        import_tournaments.settle(tx, import_tournaments.holding(tx, Session.id.in_(theirs)))
        closed_leagues.check_none_covers(tx, Session.id.in_(theirs))
        results_table.recount(tx, min(dates), max(dates))

    unchanged = {key: one for key, one in matches.stored.items() if key not in grown}
    not_applied = (
        *import_differences.of_sessions(tx, sheet.sessions, same, ids, unchanged),
        *import_differences.of_guests(tx, sheet, session_ids, ids),
    )

    def likenesses(pairs: Mapping[int, int]) -> tuple[Likeness, ...]:
        found = ((sheet.sessions[position], stored) for position, stored in pairs.items())
        return tuple(Likeness(one.sheet, one.line, one.date, stored) for one, stored in found)

    return Imported(
        id=import_id,
        file=file,
        sessions=len(new),
        rounds=rounds,
        first=min(dates, default=None),
        last=max(dates, default=None),
        extended=tuple(grown),
        known=len(matches.known) + len(matches.runs),
        left_out=likenesses(left_out),
        twins=likenesses(matches.twins),
        not_applied=not_applied,
        new_players=tuple(sorted(names, key=name_key)),
        matched_players=tuple(sorted(matched, key=name_key)),
        look_alikes=look_alikes,
        reading=(*sheet.notes, *renamed, *_remarks(tx, new), *events, *_on_stored(matches)),
    )


def _add_players(
    tx: Transaction, names: Sequence[str], guests: Mapping[str, bool]
) -> dict[str, int]:
    players = {name: Player(name=name, guest=guests.get(name, False)) for name in names}
    tx.add_all(PlayerName(key=name_key(n), name=n, player=player) for n, player in players.items())
    tx.flush()
    return {name: player.id for name, player in players.items()}


def _begin(
    tx: Transaction, file: str, sessions: int, rounds: int, players: list[int], aliases: int
) -> int:
    state = {"file": file, "sessions": sessions, "round_count": rounds}
    if aliases:
        state["alias_count"] = aliases
    history.log(tx, "sheet_imported", None, state)
    made = Import(history_id=tx.scalar(select(func.max(HistoryEntry.id))), new_players=players)
    tx.add(made)
    tx.flush()
    return made.id


def _remarks(tx: Transaction, sessions: Sequence[SheetSession]) -> list[str]:
    remarks = []
    if count := sum(
        one.status == "open" and not import_storing.stays_open(one) for one in sessions
    ):
        pattern = ngettext(
            "{count} session is marked open in the file, and was imported as finished.",
            "{count} sessions are marked open in the file, and were imported as finished.",
            count,
        )
        remarks.append(pattern.format(count=count))
    unfinished = [one.place for one in sessions if import_storing.stays_open(one)]
    void = [one.place for one in sessions if one.status == "void"]
    tomorrow = tx.tonight + dt.timedelta(days=1)
    future = sorted({one.date for one in sessions if one.date > tomorrow})
    lists = {
        _("Sessions are unfinished in the file, and stay open: {items}."): unfinished,
        _("Sessions are marked void in the file, and count nowhere: {items}."): void,
        _("Some dates are in the future: {items}."): [day(date) for date in future],
    }
    return remarks + notes_on(lists)


def _on_stored(matches: import_matching.Matches) -> list[str]:
    filled = [matches.grown[at] for at in matches.filled]
    remarks = {
        _("Annulled rounds are filled in from the file, in these sessions: {items}."): filled,
        _(
            "The club has the same final totals for these sessions, and keeps them without "
            "their rounds: {items}."
        ): matches.kept_as_totals,
    }
    return notes_on(remarks)
