"""A penalty follows its player."""

from papayoo_league.club.competitions import comings_and_goings, draws, entrants, moves, nights
from papayoo_league.club.competitions.nights import Split
from papayoo_league.club.people import anonymising, merges, players
from papayoo_league.club.play import penalties, rounds, seats, sessions
from papayoo_league.club.play.sessions import Plan
from papayoo_league.club.transfers import verifying
from tests.support.events import Event, table_of

FOUR = ("Ana", "Ben", "Chloé", "Dev")


def penalised(club):
    """Each penalty in force, as its session, its player and its points."""
    club.read(verifying.verify)
    return [(s.id, p.name, p.points) for s in club.read(sessions.search) for p in s.penalties]


def ben_leaves_with_a_penalty(club, reason="late"):
    club.write(sessions.start, FOUR)
    club.write(penalties.give, 1, "Ben", 20, reason)
    club.write(comings_and_goings.leave, 1, ["Ben"])


def test_leaving_and_joining_again_does_not_shed_it(club):
    ben_leaves_with_a_penalty(club)
    assert club.notes[-1] == "Ben's penalty of 20 waits for their next table of this night."
    assert penalised(club) == []
    club.write(comings_and_goings.join, 1, ["Ben"])
    assert club.notes[-1] == "Ben's penalty of 20 has followed them."
    assert penalised(club) == [(1, "Ben", 20)]


def test_nor_does_sitting_out_a_round(club):
    ben_leaves_with_a_penalty(club)
    club.record("100 100 50", session_id=1)
    club.write(comings_and_goings.join, 1, ["Ben"])
    assert penalised(club) == [(2, "Ben", 20)]


def test_nor_does_coming_back_in_anothers_seat(club):
    ben_leaves_with_a_penalty(club)
    club.write(seats.replace, 1, "Dev", "Ben")
    assert penalised(club) == [(1, "Ben", 20)]


def test_it_passes_over_a_friendly_session_and_is_charged_once(club):
    ben_leaves_with_a_penalty(club)
    for friendly in (True, False, False):
        club.write(sessions.start, ["Ben", "Gus", "Hana"], Plan(friendly=friendly), yes=True)
    assert penalised(club) == [(3, "Ben", 20)]


def test_it_does_not_outlast_its_night(club, clock):
    ben_leaves_with_a_penalty(club)
    clock.wait(days=7)
    club.write(sessions.start, FOUR)
    assert penalised(club) == []


def test_a_redraw_without_the_player_keeps_it_for_them(club):
    club.write(nights.seat, FOUR)
    club.write(penalties.give, 1, "Ben", 20, "late")
    club.write(nights.seat, ["Ana", "Chloé", "Dev"], split=Split(redraw=True))
    club.write(nights.seat, FOUR, split=Split(redraw=True))
    assert penalised(club) == [(3, "Ben", 20)]


def test_taking_back_a_change_of_players_keeps_one_given_since(club):
    club.record("Ana=62 Ben=0 Chloé=148 Dev=40")
    club.write(comings_and_goings.leave, 1, ["Dev"])
    club.write(penalties.give, 2, "Ben", 20, "revoke")
    club.write(rounds.undo, 2)
    assert penalised(club) == [(1, "Ben", 20)]


def test_in_a_tournament_it_outlasts_a_swap_a_withdrawal_and_a_cancelled_draw(club):
    event = Event(club, 8)
    first, second = event.draw()
    one, other = first.players[0].name, second.players[0].name
    club.write(penalties.give, 1, one, 20, "late")
    club.write(penalties.give, 2, other, 30, "late")
    event.do(moves.swap, one, other)
    assert penalised(club) == [(1, other, 30), (2, one, 20)]
    event.do(entrants.withdraw, [one])
    event.do(draws.cancel)
    club.write(sessions.start, [one, "Gus", "Hana"])
    assert penalised(club) == []
    event.do(entrants.add, [one])
    tables = event.draw()
    assert set(penalised(club)) == {
        (table_of(one, tables).session_id, one, 20),
        (table_of(other, tables).session_id, other, 30),
    }


def test_a_merge_and_anonymising_reach_one_that_waits(club):
    ben_leaves_with_a_penalty(club, "Ben was late")
    club.write(players.add, "Robert")
    kept = club.write(merges.merge, "Ben", "Robert").id
    club.write(anonymising.anonymise, kept, yes=True)
    [penalty] = club.write(comings_and_goings.join, 1, [kept]).penalties
    assert (penalty.player_id, penalty.reason) == (kept, "Anonymous 5 was late")
