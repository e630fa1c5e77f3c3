"""Notices of what no longer fits a tournament's latest draw, each with its remedy."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from sqlalchemy import select

from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import qualifying
from papayoo_league.club.play import seatings
from papayoo_league.club.results.standings import StandingLine
from papayoo_league.i18n import _, listing
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.rules.tournaments import Draw
from papayoo_league.storage.models import Rotation, Session, Tournament
from papayoo_league.storage.transaction import Transaction

CODES = ("stale_final", "constraint", "no_seat", "open_again")


@dataclass(frozen=True)
class Notice:
    code: Annotated[str, "What kind of thing no longer fits", {"enum": CODES}]
    detail: Annotated[str, "The same in words, with its remedy"]
    redraw: Annotated[bool, "Whether drawing again would put it right"] = False
    player_id: int | None = None


def of(tx: Transaction, tournament: Tournament) -> list[Notice]:
    drawn = seatings.rotations_of(tx, tournament)
    if not drawn:
        return []
    latest = drawn[-1]
    tables = [s for s in seatings.sessions_of(tx, latest) if s.status != Status.VOID]
    unplayed = not tournament.finished and not any(session.lines for session in tables)
    found = list(_stale_final(tx, tournament, latest, tables, unplayed)) if latest.final else []
    found += _open_again(tx, tournament, latest)
    if not tournament.finished and policy.allows(tx.role, Action.SEE_CONSTRAINTS):
        found += _breaches(tournament, latest, tables, unplayed)
        found += () if latest.final else _without_a_seat(tx, tournament, latest, unplayed)
    return found


def mention(tx: Transaction) -> None:
    """Note what the transaction's changes have made stale."""
    for tournament_id, corrected in tx.stale_draws.items():
        if not (tournament := tx.get(Tournament, tournament_id)):
            continue
        for notice in of(tx, tournament):
            if notice.code != "no_seat":
                tx.note(notice.detail)
        if corrected and tournament.draw == Draw.SWISS and not tournament.finished:
            latest = seatings.line(tx, seatings.rotations_of(tx, tournament)[-1])
            if latest.unplayed and not latest.final:
                sentence = _(
                    "Rotation {number} was drawn from the standings before this change. "
                    "It can still be drawn again."
                )
                tx.note(sentence.format(number=latest.number))


def _stale_final(
    tx: Transaction, tournament: Tournament, final: Rotation, tables: list[Session], unplayed: bool
) -> Iterator[Notice]:
    seated = {player.id for session in tables for player in session.took_part}
    ranked = [line for _entrant, line in qualifying.in_standing_order(tx, tournament) if line.rank]
    places = {line.player_id: line.rank or 0 for line in ranked}
    top = ranked[: qualifying.seats_in(tx, final)]
    worst = max((places.get(player, 0) for player in seated), default=0)
    has_room = unplayed and len(seated) < len(top)
    owed = [x for x in top if x.player_id not in seated and (has_room or (x.rank or 0) < worst)]
    if not (owed and tables):
        return
    cut = top[-1].rank or 0
    below = [x for x in ranked if x.player_id in seated and (x.rank or 0) > cut]
    said = [_("The final of {name} no longer seats the best players.").format(name=tournament.name)]
    said.append(_("Qualified, with no seat: {names}.").format(names=_with_ranks(owed)))
    if below:
        said.append(_("Seated, but not qualified: {names}.").format(names=_with_ranks(below)))
    if unplayed:
        said.append(_("Draw the final again."))
    else:
        said.append(_("It stands, unless its rounds are undone and it is drawn again."))
    yield Notice("stale_final", " ".join(said), redraw=unplayed)


def _open_again(tx: Transaction, tournament: Tournament, latest: Rotation) -> Iterator[Notice]:
    """Tables that were reopened after the tournament had gone on from them."""
    theirs = (
        select(Session.table_number, Rotation.number)
        .join(Rotation)
        .filter_by(tournament_id=tournament.id)
    )
    for table, number in tx.execute(
        theirs.where(Session.status.in_(UNFINISHED)).order_by(Session.id)
    ):
        if tournament.finished or number != latest.number:
            sentence = _(
                "Table {table} of rotation {number} is open again. Enter its result, or finish it."
            )
            yield Notice("open_again", sentence.format(table=table, number=number))


def _with_ranks(lines: list[StandingLine]) -> str:
    return listing(f"{line.name} ({line.rank})" for line in lines)


def _breaches(
    tournament: Tournament, latest: Rotation, tables: list[Session], unplayed: bool
) -> Iterator[Notice]:
    for session in tables:
        if session.status not in UNFINISHED or session.lines:
            continue
        for seat, player in enumerate(session.at_table):
            if doubt := qualifying.breach(
                tournament, player, session, session.at_table[seat + 1 :]
            ):
                if not latest.final:
                    remedy = _("Draw again, or swap two seats.")
                    yield Notice("constraint", f"{doubt} {remedy}", redraw=unplayed)
                elif qualifying.breach(tournament, player, session, ()):
                    remedy = _("Play the final at that table.")
                    yield Notice("constraint", f"{doubt} {remedy}")


def _without_a_seat(
    tx: Transaction, tournament: Tournament, latest: Rotation, unplayed: bool
) -> Iterator[Notice]:
    """Those who left their table or came late. Unless they are withdrawn, they are drawn next."""
    seated = {p for session in seatings.tables(tx, latest).values() for p in session.at_table}
    for entrant in tournament.field:
        if entrant.player not in seated:
            sentence = _("{name} has no seat in this rotation, and will be in the next draw.")
            detail = sentence.format(name=entrant.player.name)
            yield Notice("no_seat", detail, redraw=unplayed, player_id=entrant.player_id)
