"""Notices of what no longer fits a tournament's latest draw, each with its remedy."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated

from sqlalchemy import select

from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import constraints, qualifying
from papayoo_league.club.play import seatings, seats
from papayoo_league.club.results import standings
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
    found: list[Notice] = []
    for at, (last, stage) in enumerate(pairwise(drawn), 1):
        # An imported stage does not say how many went through.
        if stage.knockout and (last.advance or not last.knockout) and not tx.hidden_since:
            found += _stale_stage(tx, tournament, drawn[:at], stage)
    found += _open_again(tx, tournament, latest)
    if not tournament.finished and policy.allows(tx.role, Action.SEE_CONSTRAINTS):
        found += _breaches(tx, tournament, latest, tables, unplayed)
        found += () if latest.knockout else _without_a_seat(tx, tournament, latest, unplayed)
    return found


def mention(tx: Transaction) -> None:
    """Note what the transaction's changes have made stale."""
    for tournament_id, corrected in tx.stale_draws.items():
        if not (tournament := tx.get(Tournament, tournament_id)):
            continue
        for notice in of(tx, tournament):
            if notice.code != "no_seat":
                tx.note(notice.detail)
        if corrected:
            _mention_a_level_final(tx, tournament)
        if corrected and tournament.draw == Draw.SWISS and not tournament.finished:
            latest = seatings.line(tx, seatings.rotations_of(tx, tournament)[-1])
            if latest.unplayed and not latest.knockout:
                sentence = _(
                    "Rotation {number} was drawn from the standings before this change. "
                    "It can still be drawn again."
                )
                tx.note(sentence.format(number=latest.number))


def _mention_a_level_final(tx: Transaction, tournament: Tournament) -> None:
    """An earlier result then decides the title."""
    lines = standings.of_tournament(tx, tournament).lines
    finalists = [line for line in lines if line.final_total is not None]
    if behind := [
        x.name for x in finalists if x.final_total == lines[0].final_total and x.rank != 1
    ]:
        sentence = _("The final ended level, so the earlier results put {name} ahead of {others}.")
        tx.note(sentence.format(name=lines[0].name, others=listing(behind)))


def _stale_stage(
    tx: Transaction, tournament: Tournament, before: Sequence[Rotation], stage: Rotation
) -> Iterator[Notice]:
    """Where players were level for a seat, whoever was given it has qualified."""
    tables = seatings.standing(tx, stage).values()
    seated = {player.id for session in tables for player in session.took_part}
    unplayed = not tournament.finished and not any(session.lines for session in tables)
    count, also = (qualifying.seats_in(tx, stage), set()) if unplayed else (len(seated), seated)

    def as_seated(tied: Sequence[int], most: int) -> list[int]:
        return sorted(tied, key=lambda player: player not in seated)[:most]

    qualified = qualifying.qualifiers(tx, tournament, before, count, as_seated, also)
    ranks = qualifying.ranks(tx, tournament, before)
    owed = [player for player in qualified if player not in seated]
    below = [player for player in ranks if player in seated and player not in qualified]
    if not (tables and owed and (below or unplayed)):
        return
    name_of = {one.player_id: one.player.name for one in tournament.entrants}
    owed_names, below_names = (
        listing(_("{name} (rank {rank})").format(name=name_of[p], rank=ranks[p]) for p in players)
        for players in (owed, below)
    )
    if stage.final:
        opening = _("The final of {name} no longer seats the best players.")
    else:
        opening = _("A knockout stage of {name} no longer seats those who went through.")
    said = [opening.format(name=tournament.name)]
    said.append(_("Qualified, with no seat: {names}.").format(names=owed_names))
    if below:
        said.append(_("Seated, but not qualified: {names}.").format(names=below_names))
    if unplayed:
        said.append(_("Draw the final again.") if stage.final else _("Draw that stage again."))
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


def _breaches(
    tx: Transaction, tournament: Tournament, latest: Rotation, tables: list[Session], unplayed: bool
) -> Iterator[Notice]:
    for session in tables:
        if session.status not in UNFINISHED or session.lines:
            continue
        for seat, player in enumerate(session.at_table):
            if not seats.entrant_of(tournament, player).in_play:
                sentence = _(
                    "{name} is out of the tournament, but still has a seat at table {table}."
                )
                detail = sentence.format(name=player.name, table=session.table_number)
                yield Notice("constraint", detail, redraw=unplayed)
            if doubt := constraints.breach(
                tx, tournament, player, session, session.at_table[seat + 1 :]
            ):
                if not latest.knockout:
                    remedy = _("Draw again, or swap two seats.")
                    yield Notice("constraint", f"{doubt} {remedy}", redraw=unplayed)
                elif constraints.breach(tx, tournament, player, session, ()):
                    remedy = _("Play this game at that table.")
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
