"""A tournament's field: entries, check-in, withdrawals, groups, and what the draws must respect."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any

from sqlalchemy import select

from papayoo_league.club import history
from papayoo_league.club.competitions import groups, moves, tournaments
from papayoo_league.club.competitions.tournaments import TournamentCard
from papayoo_league.club.history import State
from papayoo_league.club.lookup import Ref
from papayoo_league.club.people import roster
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import seatings, seats
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, listing, ngettext
from papayoo_league.rules import limits, seating
from papayoo_league.rules.names import name_key
from papayoo_league.rules.seating.sizes import check_field
from papayoo_league.storage.models import Entrant, Rotation, Seat, Session, Tournament
from papayoo_league.storage.transaction import Transaction


def add(
    tx: Transaction,
    ref: Ref,
    players: Sequence[PlayerRef],
    *,
    here: bool = False,
    listed: bool = False,
    seated: bool = False,
) -> TournamentCard:
    """Enter players, or let them back in. A visitor becomes a guest of the club.

    Late entries are checked in, as are those who are said to be `here`. Once check-in has begun so
    is anyone, unless they are only `listed` in a file. The `seated` are being given a table.
    """
    tournament = tournaments.running(tx, ref)
    _check_room(len(players))
    known = [player for player in roster.recognise(tx, players) if player]
    entered = {entrant.player: entrant for entrant in tournament.entrants}
    admitted = roster.admit(tx, players, guests=True)
    for player in admitted:
        if player in entered:
            with _changing(tx, tournament, entered[player], "entrant_changed"):
                entered[player].withdrawn, entered[player].gone_before = False, None
            if entered[player].disqualified:
                tx.note(_("{name} is still disqualified.").format(name=player.name))
        else:
            entrant = Entrant(
                player=player, withdrawn=False, checked_in=False, disqualified=False, apart_from=[]
            )
            tournament.entrants.append(entrant)
            history.log(tx, "entrant_added", None, _state(tournament, entrant))
    _check_room(len(tournament.entrants))
    if members := [player.name for player in known if not player.guest]:
        sentence = ngettext("Matched a member: {names}.", "Matched members: {names}.", len(members))
        tx.note(sentence.format(names=listing(members)))
    drawn = seatings.rotations_of(tx, tournament)
    if drawn and not seated:
        if drawn[-1].knockout:
            tx.note(_("The knockout has begun, so a late entry plays only if moved to a table."))
        else:
            tx.note(
                _("Late entries are seated from the next draw, unless they are moved to a table.")
            )
    if not (admitted and tournament.checks_in):
        for entrant in seats.entrants_of(tournament, admitted) if here or drawn else ():
            entrant.checked_in = entrant.walked_in = True
    elif here or drawn or not listed:
        return check_in(tx, tournament.id, [player.id for player in admitted])
    else:
        tx.note(_("Check-in has begun, so only those who check in will be drawn."))
    return tournaments.card(tx, tournament)


def check_in(
    tx: Transaction, ref: Ref, players: Sequence[PlayerRef], *, undo: bool = False
) -> TournamentCard:
    """Mark who is here. Someone who had withdrawn is back."""
    tournament = tournaments.running(tx, ref)
    marked = _entrants(tx, tournament, players)
    if marked and not tournament.checks_in:
        for entrant in have_sat(tx, tournament):
            entrant.checked_in, entrant.walked_in = True, None
    for entrant in marked:
        with _changing(
            tx, tournament, entrant, "entrant_changed" if undo else "entrant_checked_in"
        ):
            entrant.checked_in, entrant.walked_in = not undo, None
            entrant.withdrawn &= undo
    if undo and tournament.checks_in:
        moves.free_seats(tx, tournament, [entrant.player for entrant in marked])
    here = sum(entrant.checked_in and entrant.in_play for entrant in tournament.entrants)
    expected = sum(entrant.in_play for entrant in tournament.entrants)
    tx.note(_("Checked in: {here} of {expected}.").format(here=here, expected=expected))
    return tournaments.card(tx, tournament)


def have_sat(tx: Transaction, tournament: Tournament) -> list[Entrant]:
    """If play began with no check-in, they must not drop out of the draws when one begins."""
    theirs = select(Seat.player_id).join(Session).join(Rotation)
    seated = set(tx.scalars(theirs.where(Rotation.tournament_id == tournament.id)))
    return [entrant for entrant in tournament.entrants if entrant.player_id in seated]


def withdraw(tx: Transaction, ref: Ref, players: Sequence[PlayerRef]) -> TournamentCard:
    """Leave players out of later draws. What they have played stays, and counts as before."""
    tournament = tournaments.running(tx, ref)
    leaving = _entrants(tx, tournament, players)
    for entrant in leaving:
        with _changing(tx, tournament, entrant, "entrant_withdrawn"):
            entrant.withdrawn = True
    moves.free_seats(tx, tournament, [entrant.player for entrant in leaving])
    return tournaments.card(tx, tournament)


def disqualify(
    tx: Transaction, ref: Ref, player: PlayerRef, *, undo: bool = False
) -> TournamentCard:
    """Take away a player's rank, also after the end, and leave them out of later draws."""
    tournament = tournaments.get(tx, ref)
    [entrant] = _entrants(tx, tournament, [player])
    with _changing(tx, tournament, entrant, "entrant_changed" if undo else "entrant_disqualified"):
        entrant.disqualified = not undo
    if not (undo or tournament.finished):
        moves.free_seats(tx, tournament, [entrant.player])
    return tournaments.card(tx, tournament)


def pin(tx: Transaction, ref: Ref, player: PlayerRef, table: int | None) -> TournamentCard:
    """Keep a player at one table in later draws, or with None let them move again."""
    tournament = tournaments.running(tx, ref)
    [entrant] = _entrants(tx, tournament, [player])
    if table is not None:
        limits.check_range(_("The table"), table, 1, seating.MAX_FIELD // 3)
    with _changing(tx, tournament, entrant, "entrant_changed"):
        entrant.pinned_table = table
    return tournaments.card(tx, tournament)


def keep_apart(
    tx: Transaction, ref: Ref, *players: PlayerRef, apart: bool = True
) -> TournamentCard:
    """Never draw two of these players to one table, or with `apart` false allow it again."""
    tournament = tournaments.running(tx, ref)
    group = seats.entrants_of(tournament, roster.find_all(tx, players))
    if len(group) < 2:
        raise Refusal("invalid_setting", _("Name at least two players."))
    for entrant in group:
        with _changing(tx, tournament, entrant, "entrant_changed"):
            rivals, before = {one.id for one in group} - {entrant.id}, set(entrant.apart_from)
            entrant.apart_from = sorted(before | rivals if apart else before - rivals)
    return tournaments.card(tx, tournament)


def _entrants(tx: Transaction, tournament: Tournament, refs: Sequence[PlayerRef]) -> list[Entrant]:
    return seats.entrants_of(tournament, roster.find_each(tx, refs))


def _check_room(players: int) -> None:
    if players > seating.MAX_FIELD:
        check_field(players)


def _state(tournament: Tournament, entrant: Entrant) -> State:
    apart = entrant.apart_from
    return {
        "name": tournament.name,
        "player_id": entrant.player.id,
        "withdrawn": entrant.withdrawn,
        "checked_in": entrant.checked_in,
        "disqualified": entrant.disqualified,
        "pinned_table": entrant.pinned_table,
        "apart_from": [e.player.id for e in tournament.entrants if e.id in apart] if apart else [],
    }


def _changing(
    tx: Transaction, tournament: Tournament, entrant: Entrant, action: str
) -> AbstractContextManager[None]:
    tx.stale_draws.setdefault(tournament.id, False)
    return history.logging(tx, action, _state, tournament, entrant)


def edit_group(
    tx: Transaction, ref: Ref, group: str, players: Sequence[PlayerRef] = (), **change: Any
) -> TournamentCard:
    tournament = tournaments.get(tx, ref)
    groups.edit(tx, tournament, group, players, **change)
    return tournaments.card(tx, tournament)


def assign_groups(tx: Transaction, ref: Ref, group_of: Mapping[str, str]) -> TournamentCard:
    """From a list's column: each entrant's name, and their group."""
    tournament = tournaments.get(tx, ref)
    for group in dict.fromkeys(filter(None, group_of.values())):
        groups.edit(tx, tournament, group, [name for name, its in group_of.items() if its == group])
    return tournaments.show(tx, ref)


def join_like_groups(tournament: Tournament) -> None:
    """Two copies may each have spelt one group in their own way."""
    spelling = {name_key(name): name for name in sorted(tournament.groups, reverse=True)}
    lists: list[tuple[object, str]] = [(entrant, "groups") for entrant in tournament.entrants]
    lists += ((tournament, key) for key in ("groups_apart", "groups_public", "categories"))
    for owner, key in lists:
        if names := getattr(owner, key):
            setattr(owner, key, sorted({spelling.get(name_key(name), name) for name in names}))
