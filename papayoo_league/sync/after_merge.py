"""After a merge: recounting results, mending tournaments, and anonymising names."""

import datetime as dt
from collections.abc import Iterable, Mapping
from contextlib import suppress

from sqlalchemy import func, select

from papayoo_league.club.competitions import entrants, leagues, moves, tournaments
from papayoo_league.club.people import anonymising
from papayoo_league.club.play import seatings
from papayoo_league.club.results import final_tables, standings
from papayoo_league.errors import NeedsConfirmation
from papayoo_league.i18n import _
from papayoo_league.storage import results_table
from papayoo_league.storage.models import Entrant, League, Rotation, Seat, Session, Tournament
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync.copies import Copy
from papayoo_league.sync.drafts import Changes, Draft
from papayoo_league.sync.records import Kind
from papayoo_league.sync.versions import Version


def to_forget(draft: Draft) -> dict[str, list[str]]:
    """The players whom only one copy has anonymised, with the names that the other still has."""
    found = {}
    for uid, ours, theirs in draft.offered(Kind.PLAYER):
        known = [version for version in (ours, theirs) if not _is_anonymised(version)]
        if len(known) == 1 and (known[0] or known[0].stamps):
            found[uid] = [*(known[0]["names"] or ()), *filter(None, [known[0]["name"]])]
        # Merged on one copy with someone who was anonymised on the other.
        if _is_anonymised(draft[uid]) != _is_anonymised(draft[draft.person(uid)]):
            found.setdefault(uid, [])
    return found


def _is_anonymised(player: Version) -> bool:
    """The stamp outlives a player who was then deleted."""
    return bool(player["anonymised"] or player.stamps_of("anonymised"))


def follow_up(ours: Copy, changes: Changes, forgotten: Mapping[str, Iterable[str]]) -> None:
    tx = ours.tx
    versions = [version for pair in changes.values() for version in pair if version]
    if dates := [version["date"] for version in versions if version.kind is Kind.SESSION]:
        results_table.recount(tx, *map(dt.date.fromisoformat, (min(dates), max(dates))))
    arrived = ours.by_kind(changes).get(Kind.LEAGUE, ())
    for league in tx.scalars(select(League).where(League.closed)).all():
        first, last = str(league.first_day or dt.date.min), str(league.last_day or dt.date.max)
        if league.id in arrived or any(first <= date <= last for date in dates):
            _fit_to_its_results(tx, league)
    rotations = {version["rotation_id"] for version in versions} - {None}
    ours.load(rotations)
    events = {v["tournament_id"] for v in (*versions, *map(ours.__getitem__, rotations))} - {None}
    events |= {uid for uid, (_old, new) in changes.items() if new.kind is Kind.TOURNAMENT}
    for uid in sorted(events):
        if tournament := tx.get(Tournament, ours.id_of(Kind.TOURNAMENT, uid)):
            _fit_to_its_draws(tx, tournament)
            if not tournament.finished:
                _fit_to_its_field(ours, tournament)
    for night in {
        v["date"] for v in versions if v.kind is Kind.ROTATION and not v["tournament_id"]
    }:
        _number_seatings(tx, dt.date.fromisoformat(night))
    for uid, names in sorted(forgotten.items()):
        anonymising.forget(tx, ours.id_of(Kind.PLAYER, uid), names)


def _fit_to_its_results(tx: Transaction, league: League) -> None:
    """A closing that was held as a conflict may be taken after further results have come."""
    if final_tables.is_outdated(league.final_table or [], standings.league_ranking(tx, league)):
        leagues.store_table(tx, league)
        sentence = _("{name} was closed with other results, so its table was worked out again.")
        tx.note(sentence.format(name=league.name))


def _fit_to_its_draws(tx: Transaction, tournament: Tournament) -> None:
    seats = select(Seat.player_id).join(Session).join(Rotation)
    seated = tx.scalars(seats.where(Rotation.tournament_id == tournament.id))
    missing = set(seated) - {entrant.player_id for entrant in tournament.entrants}
    tournament.entrants += [Entrant(player_id=player) for player in sorted(missing)]
    tx.flush()
    entrants.join_like_groups(tournament)
    for one in tournament.entrants:
        apart = {
            other.id
            for other in tournament.entrants
            if other.id in one.apart_from or one.id in other.apart_from
        } - {one.id}
        if apart != set(one.apart_from):
            one.apart_from = sorted(apart)
    drawn = sum(not rotation.knockout for rotation in seatings.rotations_of(tx, tournament))
    tournament.rotations = max(tournament.rotations, drawn)


def _fit_to_its_field(ours: Copy, tournament: Tournament) -> None:
    """One copy drew, while another checked people in or withdrew them."""
    tx = ours.tx
    for entrant in entrants.have_sat(tx, tournament) if tournament.checks_in else ():
        uid = ours.uid_of(Kind.ENTRANT, entrant.id)
        # With a stamp, someone has said that they are not here after all.
        if not (uid in ours.places and ours[uid].stamps_of("checked_in")):
            entrant.checked_in = True
    here = tournament.field
    for entrant in [one for one in tournament.entrants if one not in here]:
        # Nobody may be there to answer a question. What is left shows among the notices.
        tx.answers.confirmed.update(map(moves.not_begun, tournaments.tables_out(tx, tournament)))
        with suppress(NeedsConfirmation):
            moves.free_seats(tx, tournament, [entrant.player])
    tx.stale_draws.setdefault(tournament.id, False)


def _number_seatings(tx: Transaction, night: dt.date) -> None:
    """Each copy numbered its own seatings of that night from 1."""
    begun = select(func.min(Session.turn)).where(Session.rotation_id == Rotation.id)
    query = select(Rotation).filter_by(date=night, tournament_id=None)
    drawn = tx.scalars(query.order_by(begun.scalar_subquery())).all()
    if len({rotation.number for rotation in drawn}) < len(drawn):
        for number, rotation in enumerate(drawn, 1):
            rotation.number = number
