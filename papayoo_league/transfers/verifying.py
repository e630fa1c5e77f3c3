"""Checking all that is stored: each round against the rules, and each derived result."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from sqlalchemy import func, select, true

from papayoo_league.club import history
from papayoo_league.club.people import roster
from papayoo_league.club.play.stored_sheets import Finding, failed, faults_in_sessions
from papayoo_league.i18n import _
from papayoo_league.rules.names import name_key
from papayoo_league.storage import failures, integrity, plain_sessions, results_table
from papayoo_league.storage.models import Merge, Player, PlayerName, Result, Round, Session
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class Verified:
    """What `verify` checked. `rebuilt` counts the derived rows that it corrected."""

    sessions: Annotated[int, "Sessions checked"]
    rounds: Annotated[int, "Rounds checked"]
    results: Annotated[int, "Derived results compared, one for each player and session"]
    rebuilt: Annotated[int, "How many of those were wrong, and were put right"]


def verify(tx: Transaction, *, rebuild: bool = False) -> Verified:
    """Refuse with a list of all that is wrong. `rebuild` puts derived results right instead."""
    with integrity.unreadable_as_damaged(tx):
        _check_the_file(tx)
        faults = [*_faults_in_players(tx), *faults_in_sessions(tx, true())]
    # Results that follow from faulty rounds are not worth comparing.
    if faults:
        raise failed("invalid_records", faults)
    integrity.read_through(tx)
    if differences := list(_differences(tx)):
        if not rebuild:
            raise failed("wrong_figures", differences)
        results_table.recount(tx)
        history.log(tx, "results_rebuilt", None, {"rows": len(differences)})
    count = select(func.count())
    queries = (
        count.select_from(Session),
        count.where(Round.totals_of.is_(None)),
        count.select_from(Result),
    )
    sessions, rounds, rows = (tx.execute(query).scalar_one() for query in queries)
    return Verified(sessions, rounds, rows, len(differences))


def _check_the_file(tx: Transaction) -> None:
    """Check a SQLite file's integrity. PostgreSQL looks after its own."""
    execute = tx.connection().exec_driver_sql
    if tx.location.url is None and execute("PRAGMA integrity_check(1)").scalar() != "ok":
        raise failures.failure("database_damaged", tx.location)


def _faults_in_players(tx: Transaction) -> Iterator[Finding]:
    owners = dict(tx.execute(select(PlayerName.key, PlayerName.player_id)).all())
    members = select(Player.id, Player.name).where(Player.id.not_in(select(Merge.duplicate_id)))
    for player, name in tx.execute(members.order_by(Player.id)):
        if owners.get(name_key(name)) != player:
            sentence = _("Player {id} cannot be found by their name, {name}.")
            yield Finding("unlisted_name", sentence.format(id=player, name=name))


def _differences(tx: Transaction) -> Iterator[Finding]:
    names = roster.all_names(tx)
    table = Result.__table__
    columns = table.columns.keys()
    stored = {tuple(row[:3]): row for row in tx.connection().execute(select(table))}

    def finding(code: str, sentence: str, player: int, session_id: int, **more: str) -> Finding:
        return Finding(code, sentence.format(id=session_id, name=names[player], **more), session_id)

    for due in results_table.derive(plain_sessions.where(tx, true()), {}):
        player, session_id = due["player_id"], due["session_id"]
        row = stored.pop((player, due["date"], session_id), None)
        if row is None:
            sentence = _("Session {id}: {name}'s result is missing.")
            yield finding("missing_result", sentence, player, session_id)
        elif wrong := [
            (c, value) for c, value in zip(columns, row, strict=True) if value != due[c]
        ]:
            column, value = wrong[0]
            sentence = _("Session {id}: {name}'s “{column}” is stored as {stored}, not {due}.")
            facts = {"column": column, "stored": str(value), "due": str(due[column])}
            yield finding("wrong_result", sentence, player, session_id, **facts)
    for player, _date, session_id in stored:
        sentence = _("Session {id}: {name} has a result that no round gives.")
        yield finding("stray_result", sentence, player, session_id)
