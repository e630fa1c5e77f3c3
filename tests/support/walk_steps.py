"""Each kind of change that a walk can make, with its way back."""
# ruff: noqa: RET503

import datetime as dt

from papayoo_league.club.competitions import (
    deleting_players,
    draws,
    entrants,
    join_and_leave,
    knockouts,
    leagues,
    moves,
    nights,
    tournaments,
)
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.competitions.tournaments import TournamentSettings
from papayoo_league.club.people import merges, players
from papayoo_league.club.people.players import PlayerChanges
from papayoo_league.club.play import changes, corrections, penalties, rounds, sessions
from papayoo_league.club.play import totals as bottom_lines
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.sessions import Plan
from tests.support.clubs import TONIGHT

SCORINGS = ["par", "average", "places", "standard"]
KINDS = {}


def kind(weight):
    """A change. It returns how to take it back, where that must leave what was there before."""

    def register(change):
        KINDS[change.__name__] = (change, weight)
        return change

    return register


class NothingToPick(Exception):
    pass


def unfinished(sheet):
    return sheet.unfinished


def played(sheet):
    return sheet.status != "void" and sheet.rounds


@kind(1)
def wait(walk):
    walk.club.database.clock.wait(hours=walk.rng.choice([1, 24]))


@kind(3)
def start(walk):
    plan = walk.pick([Plan(), Plan(rounds=2), Plan(until=250), Plan(friendly=True)])
    walk.do(sessions.start, walk.rng.sample(walk.everyone(), walk.rng.randint(3, 5)), plan)


@kind(16)
def record(walk):
    sheet = walk.sheet(unfinished)
    remaining = walk.club.read(lambda tx: changes.get(tx, sheet.id).remaining)
    walk.do(rounds.add, sheet.id, Entry(scores=walk.points(sheet)))
    undated = sheet.status == "planned" and sheet.date != walk.club.read(lambda tx: tx.tonight)
    if not undated and remaining:
        return lambda: walk.do(rounds.undo, sheet.id)


@kind(8)
def totals(walk):
    sheet = walk.sheet(lambda sheet: sheet.unfinished and sheet.planned_rounds)
    more = walk.points(sheet, max(1, sheet.planned_rounds - sheet.rounds_played))
    whole = [
        seat.total - seat.penalty + new for seat, new in zip(sheet.at_table, more, strict=True)
    ]
    walk.do(bottom_lines.add, sheet.id, Entry(scores=whole))
    in_time = sheet.rounds_played < sheet.planned_rounds
    if in_time and sheet.date == walk.club.read(lambda tx: tx.tonight):
        return lambda: walk.do(rounds.undo_totals, sheet.id)


@kind(2)
def undo(walk):
    walk.do(rounds.undo, walk.sheet().id)


@kind(3)
def correct(walk):
    sheet = walk.sheet(played)
    old = walk.pick(sheet.rounds)
    points = walk.points(sheet, seats=len(old.sat))
    walk.do(corrections.correct, sheet.id, old.number, Entry(scores=points))
    if old.points and not sheet.until:
        back = Entry(scores=[old.points[seat] for seat in sorted(old.sat)])
        return lambda: walk.do(corrections.correct, sheet.id, old.number, back)


@kind(2)
def correct_totals(walk):
    sheet = walk.sheet(lambda sheet: sheet.totals and sheet.planned_rounds)
    pair = walk.rng.sample(sheet.seats, 2)

    def move(points):
        scores = [
            s.total - s.penalty + sign * points for s, sign in zip(pair, (1, -1), strict=True)
        ]
        walk.do(bottom_lines.correct, sheet.id, Entry([seat.player_id for seat in pair], scores))

    move(walk.rng.randint(1, 30))
    return lambda: move(0)


@kind(1)
def annul(walk):
    walk.do(corrections.annul, walk.sheet(played).id, 1)


@kind(1)
def swap_scores(walk):
    sheet = walk.sheet(lambda sheet: sheet.rounds_played)
    pair = [seat.player_id for seat in walk.rng.sample(sheet.seats, 2)]
    walk.do(corrections.swap, sheet.id, *pair)
    return lambda: walk.do(corrections.swap, sheet.id, *pair)


@kind(2)
def replace_player(walk):
    sheet = walk.sheet()
    wrong, right = walk.seated(sheet), walk.pick(walk.everyone())
    walk.do(join_and_leave.replace, sheet.id, wrong, right)


def _change_players(walk, use_case, sheet, player):
    more = walk.points(sheet) if walk.rng.random() < 0.2 else ()
    so_far = [s.total - s.penalty + new for s, new in zip(sheet.at_table, more, strict=False)]
    walk.do(use_case, sheet.id, [player], totals=so_far)
    if sheet.lines and not (so_far or sheet.players_changed):
        return lambda: walk.do(rounds.undo, sheet.id)


@kind(5)
def leave(walk):
    sheet = walk.sheet(unfinished)
    return _change_players(walk, join_and_leave.leave, sheet, walk.pick(sheet.at_table).player_id)


@kind(5)
def join(walk):
    sheet = walk.sheet(unfinished)
    gone = [seat.player_id for seat in sheet.seats if not seat.seated]
    return _change_players(walk, join_and_leave.join, sheet, walk.pick(gone * 9 + walk.everyone()))


@kind(2)
def penalise(walk):
    sheet = walk.sheet()
    given = walk.do(penalties.give, sheet.id, walk.seated(sheet), 20, "late").penalties[-1]
    return lambda: walk.do(penalties.cancel, sheet.id, given.id)


@kind(2)
def edit_session(walk):
    plans = [Plan(rounds=walk.rng.randint(1, 5)), Plan(until=300), Plan(friendly=True)]
    plans += [Plan(friendly=False), Plan(date=TONIGHT - dt.timedelta(days=1))]
    walk.do(sessions.edit, walk.sheet().id, walk.pick(plans))


@kind(2)
def finish_session(walk):
    walk.do(sessions.finish, walk.sheet(unfinished).id)


@kind(2)
def void(walk):
    sheet = walk.sheet(lambda sheet: sheet.status != "void")
    walk.do(sessions.void, sheet.id)
    if sheet.status == "finished" and sheet.weight == 1:
        return lambda: walk.do(sessions.reopen, sheet.id)


@kind(3)
def reopen_session(walk):
    walk.do(sessions.reopen, walk.sheet(lambda sheet: not sheet.unfinished).id)


@kind(2)
def seat_night(walk):
    redraw = walk.rng.random() < 0.3
    present = walk.rng.sample(walk.everyone(), walk.rng.randint(3, 8))
    walk.do(nights.seat, present, Plan(rounds=2), nights.Split(redraw=redraw))
    return None if redraw else lambda: walk.do(nights.cancel)


@kind(2)
def create_tournament(walk):
    if any(not event.finished for event in walk.club.read(tournaments.search)[-1:]):
        raise NothingToPick
    settings = TournamentSettings(
        rotations=2,
        rounds=walk.rng.randint(2, 3),
        seed=walk.seed,
        scoring=walk.pick(["places", *SCORINGS]),
        missed=walk.pick(["par", "worst"]),
        draw=walk.pick(["mixed", "swiss"]),
    )
    made = walk.do(tournaments.create, walk.new_name(), settings)
    walk.do(entrants.add, made.id, walk.rng.sample(walk.everyone(), walk.rng.randint(4, 8)))
    return lambda: walk.do(tournaments.delete, made.id)


@kind(8)
def draw(walk):
    event = walk.event()
    walk.do(knockouts.final if len(event.drawn) >= event.rotations else draws.draw, event.id)
    return lambda: walk.do(draws.cancel, event.id)


@kind(1)
def redraw(walk):
    walk.do(draws.draw, walk.event().id, redraw=True)


@kind(1)
def enter(walk):
    walk.do(entrants.add, walk.event().id, [walk.pick(walk.everyone())])


@kind(1)
def withdraw(walk):
    event = walk.event()
    walk.do(entrants.withdraw, event.id, [walk.entrant(event)])


@kind(2)
def disqualify(walk):
    event = walk.event()
    player = walk.pick(one for one in event.players if not one.disqualified).player_id
    walk.do(entrants.disqualify, event.id, player)
    if not event.tables_out:
        return lambda: walk.do(entrants.disqualify, event.id, player, undo=True)


@kind(1)
def keep_apart(walk):
    event = walk.event()
    one, other = walk.entrant(event), walk.entrant(event)
    walk.do(entrants.keep_apart, event.id, one, other, apart=walk.rng.random() < 0.5)


@kind(1)
def move(walk):
    event = walk.event()
    walk.do(moves.move, event.id, walk.entrant(event), walk.rng.randint(1, 2))


@kind(1)
def swap_seats(walk):
    event = walk.event()
    walk.do(moves.swap, event.id, walk.entrant(event), walk.entrant(event))


@kind(1)
def redate_tournament(walk):
    date = walk.pick([None, TONIGHT, TONIGHT + dt.timedelta(days=1)])
    walk.do(tournaments.edit, walk.event().id, TournamentSettings(date=date))


@kind(2)
def finish_tournament(walk):
    event = walk.event()
    if event.finished:
        walk.do(tournaments.reopen, event.id)
        return None
    walk.do(tournaments.finish, event.id)
    return lambda: walk.do(tournaments.reopen, event.id)


@kind(1)
def close_league(walk):
    """It covers the nights before tonight, so that play can go on."""
    last = walk.club.read(lambda tx: tx.tonight) - dt.timedelta(days=1)
    league = walk.pick(walk.club.read(leagues.search)[1:])
    if league.closed:
        walk.do(leagues.reopen, league.id)
    else:
        walk.do(
            lambda tx: leagues.close(
                tx, leagues.edit(tx, league.id, LeagueSettings(last_day=last)).id
            )
        )


@kind(2)
def add_player(walk):
    added = walk.do(players.add, walk.new_name(), guest=walk.rng.random() < 0.3)
    return lambda: walk.do(deleting_players.delete_player, added.id)


@kind(1)
def delete_player(walk):
    if len(everyone := walk.everyone()) < 11:
        raise NothingToPick
    walk.do(deleting_players.delete_player, walk.pick(everyone))


@kind(1)
def edit_player(walk):
    edit = walk.pick([PlayerChanges(guest=True), PlayerChanges(name=walk.new_name())])
    walk.do(players.edit, walk.pick(walk.everyone()), edit)


@kind(3)
def merge(walk):
    if len(everyone := walk.everyone()) < 11:
        raise NothingToPick
    duplicate, kept = walk.rng.sample(everyone, 2)
    walk.do(merges.merge, duplicate, kept)
    return lambda: walk.do(merges.unmerge, duplicate)
