"""Copies of one club in memory, and what must be the same in two that have synced."""

from contextlib import closing

from sqlalchemy import select

from papayoo_league.club.competitions import leagues, tournaments
from papayoo_league.club.people import players
from papayoo_league.club.play import sessions
from papayoo_league.club.results import ratings, standings
from papayoo_league.storage.database import Database
from papayoo_league.storage.location import Location
from papayoo_league.storage.models import Base
from papayoo_league.sync import digests, excerpts, settling, shared_history, syncing
from papayoo_league.sync.copies import Copy
from papayoo_league.sync.tracking import UNSTAMPED
from papayoo_league.transfers import verifying
from tests.support.clubs import Club


def copy_of(club, spare=None):
    """Of a club on SQLite, as it is now. A `spare` database has compiled its queries already."""
    database = spare or Database(Location())
    database.clock = club.database.clock
    with (
        closing(club.database.engine.raw_connection()) as original,
        closing(database.engine.raw_connection()) as copy,
    ):
        original.dbapi_connection.backup(copy.dbapi_connection)
    return Club(database)


def take(club, other):
    """Bring into `club` what was done in `other`."""
    return club.write(syncing.sync, syncing.OtherCopy("other.backup", other.database))


def take_parts(club, other):
    """The same, by an excerpt of the parts that differ, as over the network."""
    parts = club.read(digests.of).differing(b"".join(other.read(digests.of).parts))
    sent = excerpts.dumps(other.read(excerpts.of_parts, parts))
    return club.write(syncing.sync, excerpts.loads(sent, "other.backup"))


def reasons(club):
    return [card.why for card in club.read(settling.search)]


def settle(club, keep):
    """The one open conflict. Returns its card."""
    [card] = club.read(settling.search)
    return club.write(settling.resolve, card.id, keep)


def versions(club):
    def read(tx):
        copy = Copy(tx)
        copy.load(copy.places)
        return {uid: copy[uid].without(UNSTAMPED) for uid in copy.places if copy.stamps[uid]}

    return club.read(read)


def as_people_see_it(club):
    """By name, since ids are each copy's own."""

    def table(tx, **scope):
        lines = standings.show(tx, standings.Scope(**scope)).lines
        return [(x.rank, x.name, x.sessions, round(x.wins, 9), x.points, x.score) for x in lines]

    def look(tx):
        return {
            "players": [(p.name, p.aliases, p.guest, p.active) for p in players.search(tx)],
            "sessions": [
                (s.date, s.status, s.table, [(seat.name, seat.total) for seat in s.seats])
                for s in sessions.search(tx)
            ],
            "all time": table(tx),
            "leagues": {x.name: (x.closed, table(tx, league=x.id)) for x in leagues.search(tx)},
            "tournaments": {
                x.name: (sorted(p.name for p in x.players), table(tx, tournament=x.id))
                for x in tournaments.search(tx)
            },
            "ratings": [(line.name, line.rating) for line in ratings.table(tx)],
            "history": sorted(uid for _id, uid in shared_history.listed(tx)),
        }

    return club.read(look)


def both_ways(one, other):
    """Sync two copies that have no conflict left, and check that they are then the same."""
    assert (take(one, other).conflicts, take(other, one).conflicts) == (0, 0)
    assert not (found := differences(as_people_see_it(one), as_people_see_it(other))), found
    assert not take(one, other).changed_anything
    for club in (one, other):
        club.read(verifying.verify)


def differences(one, *others):
    return [(one.get(k), x.get(k)) for x in others for k in {*one, *x} if one.get(k) != x.get(k)]


def names(club):
    return [player.name for player in club.read(players.search)]


def points(club):
    """Each session's rounds, in played order."""
    return [[r.points and list(r.points) for r in s.rounds] for s in club.read(sessions.search)]


def everything(club):
    tables = Base.metadata.sorted_tables
    return repr(club.read(lambda tx: [tx.execute(select(table)).all() for table in tables]))
