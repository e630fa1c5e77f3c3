"""Three copies of a club that are changed at random, and exchange their files at random."""

import datetime as dt
import random
from collections import Counter
from contextlib import suppress

from sqlalchemy import select

from papayoo_league.club import settings
from papayoo_league.club.competitions import draws, entrants, leagues, tournaments
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.people import anonymising, merges, players
from papayoo_league.club.play import recording, rounds, sessions
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.sessions import Plan
from papayoo_league.club.play.targets import Target
from papayoo_league.club.results import standings
from papayoo_league.errors import Refusal
from papayoo_league.spreadsheets.reading.reader import read_sheet
from papayoo_league.storage.models import League, Merge, Round, Stamps
from papayoo_league.sync import settling, tracking
from papayoo_league.sync.records import Kind
from papayoo_league.transfers import importing, past_imports, verifying
from tests.support.clubs import Clock
from tests.support.copies import (
    as_people_see_it,
    copy_of,
    differences,
    everything,
    take,
    take_parts,
    versions,
)
from tests.support.play import play_round
from tests.support.walk_steps import KINDS, NothingToPick, unfinished
from tests.support.walks import Walk

NEWCOMERS = ["Quentin", "Wanda", "Yusuf"]


class History:
    def __init__(self, seed, blank, spares):
        """It starts from the `blank` club. Its databases come from `spares`, and go back there."""
        self.spares = spares
        self.seed, self.rng, self.counts = seed, random.Random(seed), Counter()
        self.dealt, self.recorded, self.discarded, self.doubled = set(), set(), set(), set()
        self.forgotten, self.trail, self.sent = set(), [], []
        self.slips = [self.deal(3) for _ in range(4)]
        blank.database.clock = Clock()
        first = self._walk(self.copy(blank))
        first.set_up()
        for _step in range(self.rng.randint(0, 25)):
            self.change(first)
        self.walks = [first, *(self._walk(self.copy(first.club)) for _ in range(2))]

    def _walk(self, club):
        walk = Walk(self.rng.randrange(10**6), club)
        walk.trail, walk.history, walk.points = self.trail, self, self._points
        return walk

    def copy(self, club):
        return copy_of(club, self.spares.pop() if self.spares else None)

    def deal(self, seats):
        """A round unlike any other, so that it can be followed through the copies."""
        while (deal := play_round(self.rng, seats)) and mark(deal.points) in self.dealt:
            pass
        self.dealt.add(mark(deal.points))
        return deal

    def _points(self, sheet, rounds=1, seats=None):
        deals = [self.deal(seats or len(sheet.at_table)).points for _ in range(rounds)]
        return [sum(column) for column in zip(*deals, strict=True)]

    def run(self, steps):
        for _step in range(steps):
            walk = self.rng.choice(self.walks)
            self.trail.append(f"-- on copy {self.walks.index(walk)}")
            [act] = self.rng.choices([self.change, self.send, self.receive, self.settle], WEIGHTS)
            act(walk)
        self.bring_together()
        self.check_the_end()

    def change(self, walk):
        kinds, weights = zip(*(KINDS | MORE_KINDS).values(), strict=True)
        before, played = versions(walk.club), rounds_in(walk.club)
        for kind in self.rng.choices(kinds, weights, k=self.rng.randint(1, 4)):
            with suppress(Refusal, NothingToPick):
                kind(walk)
                self.counts[kind.__name__] += 1
                was, played = played, rounds_in(walk.club)
                self.recorded |= played.keys()
                self.discarded |= was.keys() - played.keys()
        for uid, new in versions(walk.club).items():
            old = before.get(uid, new)
            changed = {part for part in {*old.fields, *new.fields} if old[part] != new[part]}
            assert not (old and new) or changed <= new.unseen_changes(old), self.where(changed)

    def send(self, walk):
        """A file, which may arrive late, twice or never."""
        self.sent.append(self.copy(walk.club))

    def receive(self, walk):
        self.sync(
            walk, self.rng.choice([*self.sent, *(w.club for w in self.walks if w is not walk)])
        )

    def sync(self, walk, other):
        played, closed = rounds_in(walk.club), closed_tables(walk.club)
        self.trail.append("sync")
        done = (take_parts if self.seed % 2 else take)(walk.club, other)
        self.counts["syncs"] += 1
        self.counts["newcomers on both"] += len(done.same_players)
        assert played.keys() - rounds_in(walk.club).keys() <= self.discarded, self.where(
            played.keys() - rounds_in(walk.club).keys()
        )
        for closing, table in closed_tables(walk.club).items():
            assert closed.get(closing, table) == table, self.where()
        walk.club.read(verifying.verify)
        return done

    def settle(self, walk):
        if not (cards := walk.club.read(settling.search)):
            return False
        card = self.rng.choice(cards)
        keep = self.rng.choice(card.choices)
        self.trail.append(f"keep {keep} in {card.why}")
        try:
            walk.club.write(settling.resolve, card.id, keep, yes=True)
        except Refusal as refusal:
            self.counts[f"refused: {refusal.code}"] += 1
            walk.club.write(settling.resolve, card.id, keep := "ours")
        self.counts[f"conflict: {card.why}"] += 1
        sides = {s: set().union(*(marks(getattr(d, s)) for d in card.disputes)) for s in SIDES}
        if keep == "both":
            self.doubled |= sides["ours"] | sides["theirs"]
        else:
            self.discarded |= (sides["ours"] | sides["theirs"]) - sides[keep]
        return True

    def bring_together(self):
        """Through any one copy, which settles all that is open."""
        hub, *others = self.rng.sample(self.walks, 3)
        self.trail.append(f"-- through copy {self.walks.index(hub)}")
        for other in others:
            self.sync(hub, other.club)
        for _conflict in range(100):
            if not self.settle(hub):
                break
        for other in others:
            assert not self.sync(other, hub.club).conflicts, self.where()

    def check_the_end(self):
        first, *others = (walk.club for walk in self.walks)
        self.walks[0].check()
        for look in (alive, as_people_see_it):
            one, *copies = map(look, (first, *others))
            assert copies == [one, one], self.where(differences(one, *copies))
        for file in [*others, *self.rng.sample(self.sent, min(2, len(self.sent)))]:
            done = take(first, file)
            assert (done.changed_anything, done.conflicts) == (False, 0), self.where(done)
        present = rounds_in(first)
        assert not (lost := self.recorded - self.discarded - present.keys()), self.where(lost)
        # A slip that was typed on two copies, and then given other players, columns or date on one,
        # cannot be told from another game.
        games = Counter(
            (
                mark(played.points),
                sheet.date,
                *sorted((sheet.names[s], played.points[s]) for s in played.sat),
            )
            for sheet in first.read(sessions.search)
            for played in sheet.rounds
            if played.points and sheet.status != "void"
        )
        twice = {game[0] for game in games if games[game] > 1} - self.doubled
        twice |= (
            {one for one in present if present[one] > 1}
            - {mark(s.points) for s in self.slips}
            - self.doubled
        )
        assert not twice, self.where(twice)
        self.counts["rounds present"] += len(self.recorded & present.keys())
        self.counts["rounds discarded"] += len(self.recorded - present.keys())
        for club in (first, *others):
            assert not [name for name in self.forgotten if name in everything(club)], self.where()

    def where(self, more=""):
        return "\n".join([f"Seed {self.seed}: {more}, after:", *self.trail[-60:]])

    def close(self):
        for club in [*self.sent, *(walk.club for walk in self.walks)]:
            self.spares.append(club.database)


WEIGHTS = [12, 1, 3, 2]
SIDES = ("ours", "theirs")


def mark(points):
    return tuple(sorted(one for one in points if one is not None))


def marks(state):
    return {mark(one["points"]) for one in (state or {}).get("rounds", ()) if one["points"]}


def rounds_in(club):
    return Counter(
        map(mark, filter(None, club.read(lambda tx: tx.scalars(select(Round.points)).all())))
    )


def alive(club):
    """But for a tournament's plan and what a merge moved, which may name things long replaced."""
    return {
        uid: version.fields | {"plan": None, "merged": (version["merged"] or {}).get("kept_id")}
        for uid, version in versions(club).items()
        if version
    }


def closed_tables(club):
    """By closing, since a league that is closed again may rightly have another table."""

    def read(tx):
        closed = select(League.id, Stamps.uid, Stamps.stamps).where(League.closed)
        closed = closed.join(Stamps, (Stamps.row_id == League.id) & (Stamps.kind == Kind.LEAGUE))
        return {
            (uid, tracking.loads(stamps).get("closed")): sorted(
                (line.rank or 0, line.score)
                for line in standings.show(tx, standings.Scope(league=own)).lines
            )
            for own, uid, stamps in tx.execute(closed).all()
        }

    return club.read(read)


def record_cards(walk):
    sheet = walk.sheet(unfinished)
    deal = walk.history.deal(len(sheet.at_table))
    walk.do(rounds.add, sheet.id, Entry(scores=deal.piles, papayoo=deal.die))


def type_up_a_slip(walk):
    """One of a few paper slips, which someone may also type up on another copy."""
    slip = walk.pick(walk.history.slips[:2])
    if mark(slip.points) not in rounds_in(walk.club):
        entry = Entry(["Ana", "Ben", "Xavier"], slip.points)
        walk.do(recording.record, entry, Target(new=True, plan=Plan(1, date=dt.date(2026, 3, 1))))


def import_a_file(walk):
    slips = walk.history.slips[2:]
    rows = [f"2025-01-0{n},1,{','.join(map(str, s.points))}" for n, s in enumerate(slips, 1)]
    if not any(mark(slip.points) in rounds_in(walk.club) for slip in slips):
        sheet = read_sheet("\n".join(["date,round,Dev,Gus,Zacharie", *rows]).encode())
        walk.do(importing.store, sheet, "old.csv")


def undo_import(walk):
    walk.do(past_imports.undo, walk.pick(walk.club.read(past_imports.search)).id)


def add_newcomer(walk):
    walk.do(players.add, walk.pick(NEWCOMERS), guest=walk.rng.random() < 0.3)


def rename_alike(walk):
    walk.do(players.rename, walk.pick(walk.everyone()), walk.pick(NEWCOMERS))


def anonymise(walk):
    player = walk.club.read(players.show, walk.pick(walk.everyone()))
    walk.do(anonymising.anonymise, player.id)
    # The others may be typed again, as new players.
    if player.name.islower() or player.name in ("Iris", "Jules", "Karim", "Farid", "Hana"):
        walk.history.forgotten.add(player.name)


def unmerge(walk):
    merged = walk.club.read(lambda tx: tx.scalars(select(Merge.duplicate_id)).all())
    walk.do(merges.unmerge, walk.pick(merged))


def reorder(walk):
    walk.do(sessions.move, walk.sheet().id, walk.pick([None, walk.sheet().id]))


def create_league(walk):
    rules = LeagueSettings(scoring=walk.pick(["par", "places"]))
    walk.do(leagues.create, walk.pick(["Winter", "Spring"]), rules)


def edit_league(walk):
    league = walk.pick(walk.club.read(leagues.search))
    walk.do(leagues.edit, league.id, LeagueSettings(best=walk.rng.randint(1, 4)))


def delete_league(walk):
    walk.do(leagues.delete, walk.pick(walk.club.read(leagues.search)[2:]).id)


def close_tonight(walk):
    league = walk.pick(walk.club.read(leagues.search))
    walk.do(leagues.edit, league.id, LeagueSettings(last_day=walk.club.read(lambda tx: tx.tonight)))
    walk.do(leagues.close, league.id)
    walk.club.database.clock.wait(hours=24)


def name_tournament(walk):
    walk.do(tournaments.edit, walk.event().id, tournaments.TournamentSettings(), "Open")


def take_back_draw(walk):
    walk.do(walk.pick([draws.cancel, tournaments.delete]), walk.event().id)


def precheck_state(walk):
    event = walk.event()
    walk.do(entrants.check_in, event.id, [one.player_id for one in event.players])
    walk.do(entrants.edit_group, event.id, "Juniors", [walk.entrant(event)])


def name_club(walk):
    walk.do(settings.edit, settings.ClubChanges(name=walk.new_name(), private=True))


MORE_KINDS = {
    kind.__name__: (kind, weight)
    for kinds, weight in (
        ((record_cards, type_up_a_slip, add_newcomer), 3),
        ((import_a_file, take_back_draw, unmerge, create_league), 2),
        ((undo_import, rename_alike, anonymise, reorder, edit_league, delete_league), 1),
        ((close_tonight, name_tournament, precheck_state, name_club), 1),
    )
    for kind in kinds
}
