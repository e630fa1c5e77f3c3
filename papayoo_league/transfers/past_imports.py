"""Listing imports, and undoing one as a whole."""

import datetime as dt
from dataclasses import dataclass
from typing import Annotated, Any

from sqlalchemy import Column, ColumnElement, delete, func, select, update

from papayoo_league.club import closed_leagues, history
from papayoo_league.club.play import changes
from papayoo_league.errors import NotFound
from papayoo_league.i18n import _, ngettext
from papayoo_league.rules.names import name_key
from papayoo_league.spreadsheets.files.cells import some
from papayoo_league.storage import results_table
from papayoo_league.storage.bulk import in_batches
from papayoo_league.storage.models import (
    Base,
    HistoryEntry,
    Import,
    ImportedSession,
    Player,
    PlayerName,
    Seat,
    Session,
)
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import tracking
from papayoo_league.sync.records import Kind
from papayoo_league.transfers import import_names, import_storing, import_tournaments


@dataclass(frozen=True)
class PastImport:
    id: Annotated[int, "The import"]
    at: Annotated[dt.datetime, "When, in the club's time zone"]
    actor: Annotated[str, "The token's name, or the login name at the command line"]
    file: Annotated[str, "The file's name"]
    sessions: Annotated[int, "Sessions that it added"]
    rounds: Annotated[int, "Rounds that it added"]


@dataclass(frozen=True)
class Undone(PastImport):
    removed_players: Annotated[tuple[str, ...], "Those whom only it had brought"]


def search(tx: Transaction) -> list[PastImport]:
    """The imports that have not been undone, oldest first."""
    return [_card(tx, made) for made in tx.scalars(select(Import).order_by(Import.id))]


def show(tx: Transaction, import_id: int) -> PastImport:
    return _card(tx, _get(tx, import_id))


def undo(tx: Transaction, import_id: int) -> Undone:
    """Remove what an import added, with the players and tournaments that only it brought."""
    made = _get(tx, import_id)
    card = _card(tx, made)
    theirs = select(ImportedSession.session_id).filter_by(import_id=made.id)
    concerned = Session.id.in_(theirs)
    closed_leagues.check_none_covers(tx, concerned)
    _confirm_if_changed(tx, made)
    first, last = tx.execute(
        select(func.min(Session.date), func.max(Session.date)).where(concerned)
    ).one()

    tournaments = import_tournaments.holding(tx, concerned)
    _take_back_rounds(tx, made)
    _remove_sessions(tx, list(tx.scalars(theirs)))
    import_tournaments.settle(tx, tournaments)
    if first:
        results_table.recount(tx, first, last)
    removed = _remove_players(tx, made)
    import_names.take_back_aliases(tx, made)
    history.log(tx, "import_undone", made.entry.after, None)
    tx.delete(made)
    return Undone(**vars(card), removed_players=tuple(sorted(removed, key=name_key)))


def _get(tx: Transaction, import_id: int) -> Import:
    made = tx.by_id(Import, import_id)
    if made is None:
        detail = _("There is no import {id}, or it was already undone.").format(id=import_id)
        raise NotFound("not_found", detail)
    return made


def _card(tx: Transaction, made: Import) -> PastImport:
    entry, facts = made.entry, made.entry.after or {}
    at = tx.local(entry.at)
    return PastImport(
        made.id, at, entry.actor, facts["file"], facts["sessions"], facts["round_count"]
    )


def _confirm_if_changed(tx: Transaction, made: Import) -> None:
    theirs = select(ImportedSession.session_id).filter_by(import_id=made.id)
    since = HistoryEntry.id > made.history_id
    edited = select(HistoryEntry.session_id).where(since, HistoryEntry.session_id.in_(theirs))
    grown = select(ImportedSession.session_id).where(
        ImportedSession.import_id > made.id, ImportedSession.session_id.in_(theirs)
    )
    if sessions := sorted(tx.scalars(grown.union(edited))):
        tx.answers.confirm(
            "changed_sessions",
            ngettext(
                "Session {ids} was changed after this import. Undoing it loses that change.",
                "Sessions {ids} were changed after this import. Undoing it loses those changes.",
                len(sessions),
            ).format(ids=some(sessions)),
            button=_("Undo the import all the same"),
            sessions=sessions,
        )


def _take_back_rounds(tx: Transaction, made: Import) -> None:
    """Where the import only added rounds. Those that later imports added after them go too."""
    query = select(ImportedSession.session_id).where(
        ImportedSession.import_id == made.id, ImportedSession.grown_from.is_not(None)
    )
    for session_id in tx.scalars(query).all():
        tracking.watch(tx, Kind.SESSION, [session_id])
        since = (ImportedSession.session_id == session_id) & (ImportedSession.import_id >= made.id)
        steps = select(ImportedSession.grown_from).where(since)
        for grown_from in tx.scalars(steps.order_by(ImportedSession.import_id.desc())).all():
            import_storing.shrink(tx, changes.get(tx, session_id), grown_from or {})
        tx.execute(delete(ImportedSession).where(since))
    tx.flush()


def _remove_sessions(tx: Transaction, ids: list[int]) -> None:
    execute = tx.connection().execute
    tracking.notice(tx, Kind.SESSION, ids)
    for some_ids in in_batches(ids):
        for column in _referring_to(Session):
            change = update(column.table).values({column: None})
            execute(
                (change if column.nullable else delete(column.table)).where(column.in_(some_ids))
            )
        execute(delete(Session).where(Session.id.in_(some_ids)))


def _remove_players(tx: Transaction, made: Import) -> list[str]:
    unused = dict(tx.execute(select(Player.id, Player.name).where(*_unused())).all())
    leaving = {player: unused[player] for player in made.new_players if player in unused}
    _confirm_if_edited(tx, made, leaving)
    tracking.notice(tx, Kind.PLAYER, leaving)
    for player in leaving:
        tx.connection().execute(delete(PlayerName).filter_by(player_id=player))
        tx.connection().execute(delete(Player).filter_by(id=player))
    _hand_on(tx, made, set(made.new_players) - leaving.keys())
    return list(leaving.values())


def _unused() -> list[ColumnElement[bool]]:
    """The SQL condition that no table refers to the player, except for their own names."""
    return [
        ~select(column).where(column == Player.id).exists()
        for column in _referring_to(Player)
        if column.table is not PlayerName.__table__
    ]


def _referring_to(model: type[Base]) -> list[Column[Any]]:
    tables = reversed(Base.metadata.sorted_tables)
    keys = (key for table in tables for key in table.foreign_keys)
    return [key.parent for key in keys if key.column.table is model.__table__]


def _confirm_if_edited(tx: Transaction, made: Import, leaving: dict[int, str]) -> None:
    since = select(HistoryEntry.after).where(
        HistoryEntry.id > made.history_id,
        HistoryEntry.action.in_(("player_edited", "player_renamed")),
    )
    edited = {after["player_id"] for after in tx.scalars(since) if after}
    if names := [name for player, name in leaving.items() if player in edited]:
        tx.answers.confirm(
            "changed_players",
            ngettext(
                "{names} was edited after this import, and would be removed with it.",
                "{names} were edited after this import, and would be removed with it.",
                len(names),
            ).format(names=some(names)),
            button=_("Undo the import all the same"),
            players=names,
        )


def _hand_on(tx: Transaction, made: Import, staying: set[int]) -> None:
    """Pass players kept for another import's sessions to it, so that its undo removes them."""
    for other in tx.scalars(select(Import).where(Import.id != made.id)).all():
        theirs = select(ImportedSession.session_id).filter_by(import_id=other.id)
        seated = select(Seat.player_id).where(Seat.session_id.in_(theirs)).distinct()
        if handed := staying.intersection(tx.scalars(seated)):
            other.new_players = sorted({*other.new_players, *handed})
            staying -= handed
