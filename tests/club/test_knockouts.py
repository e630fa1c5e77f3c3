"""Knockouts and teams, with their results worked out by hand."""

import datetime as dt

import pytest

from papayoo_league.club.competitions import draws, entrants, join_and_leave, knockouts, tournaments
from papayoo_league.club.competitions.tournaments import TournamentSettings
from papayoo_league.club.play import corrections
from papayoo_league.club.results import teams
from papayoo_league.club.results.standings import Scope
from tests.support.clubs import TONIGHT, asked, entry, refused
from tests.support.commands import Cli
from tests.support.events import Event, names


def numbers(tables):
    return [sorted(int(name.split()[1]) for name in table) for table in names(tables)]


def ranking(event):
    return [int(name.split()[1]) for name in event.standings()]


def typed(points):
    return " ".join(f"Player_{number}={taken}" for number, taken in points.items())


def score(event, *tables):
    for number, points in enumerate(tables, 1):
        event.club.record(typed(points), table=number)


def begin(club, size, **options):
    event = Event(club, size)
    return event, event.do(knockouts.start, **options).rotations[0].tables


SEMIS = ({1: 100, 4: 10, 5: 20, 8: 120}, {2: 0, 3: 90, 6: 130, 7: 30})


def test_the_ranking_goes_by_the_stage_reached_and_then_by_the_result_there(club):
    event, tables = begin(club, 8)
    assert numbers(tables) == [[1, 4, 5, 8], [2, 3, 6, 7]]
    score(event, *SEMIS)
    assert ranking(event) == [2, 4, 5, 7, 3, 1, 8, 6]
    assert numbers(event.draw()) == [[2, 4, 5, 7]]
    score(event, {2: 200, 4: 25, 5: 25, 7: 0})
    event.do(tournaments.finish)
    assert ranking(event) == [7, 4, 5, 2, 3, 1, 8, 6]
    lines = list(event.standings().values())
    assert [line.rank for line in lines] == list(range(1, 9))
    assert [(line.stage, line.stage_total, line.final_total) for line in lines[3:5]] == [
        (0, 200, 200),
        (1, 90, None),
    ]
    bracket = event.card().bracket
    through = [[x.name for t in stage.tables for x in t.seats if x.through] for stage in bracket]
    assert through == [["Player 4", "Player 5", "Player 2", "Player 7"], ["Player 7"]]


def test_the_cut_follows_the_standings_and_leaves_the_scores_alone(club):
    event = Event(club, 12, rotations=1)
    for at, table in enumerate(event.draw()):
        club.record(f"{10 + at} {30 + at} {60 + at} {150 - 3 * at}", session_id=table.session_id)
    seeds, scores = ranking(event), {name: x.score for name, x in event.standings().items()}
    tables = event.do(knockouts.start, 8, 2).rotations[0].tables
    snake = [[0, 3, 4, 7], [1, 2, 5, 6]]
    assert numbers(tables) == [sorted(seeds[at] for at in table) for table in snake]
    event.play(tables)
    assert ranking(event)[8:] == seeds[8:]
    assert {name: line.score for name, line in event.standings().items()} == scores


def test_27_qualifiers_come_down_through_16_and_8(club):
    event, tables = begin(club, 27)
    assert [len(stage.tables) for stage in event.card().bracket] == [7, 4, 2, 1]
    seated = []
    while len(tables) > 1:
        event.play(tables)
        tables = event.draw(yes=True)
        seated.append(sum(len(table.players) for table in tables))
    assert seated == [16, 8, 4]
    assert [rotation.stage for rotation in event.card().drawn] == [3, 2, 1, 0]
    with refused("no_rotation_left"):
        event.draw()


def test_the_director_says_who_gets_a_seat_that_players_are_level_for(club):
    event = Event(club, 5, rotations=1, table_size=5)
    event.draw()
    score(event, {1: 10, 2: 20, 3: 50, 4: 85, 5: 85})
    with asked("tied_for_final") as question:
        event.do(knockouts.final, 4)
    assert list(question.value.facts["choices"]) == ["Player 4", "Player 5"]
    final = event.do(knockouts.final, 4, answer="Player 5").rotations[0].tables
    assert (numbers(final), event.card().notices) == ([[1, 2, 3, 5]], ())


def test_and_so_at_a_knockouts_table(club):
    event, _tables = begin(club, 8)
    score(event, {1: 0, 4: 20, 5: 20, 8: 210}, SEMIS[1])
    with asked("tied_for_final", "Player 4 and Player 5"):
        event.draw()
    assert numbers(event.draw(answer="Player 5")) == [[1, 2, 5, 7]]
    assert event.card().notices == ()


def test_a_correction_that_changes_who_went_through_says_so(club):
    event, [first, _second] = begin(club, 8)
    score(event, *SEMIS)
    event.draw()
    club.write(
        corrections.correct, first.session_id, 1, entry(typed({1: 20, 4: 10, 5: 100, 8: 120}))
    )
    assert "Player 1 (rank 3). Seated, but not qualified: Player 5 (rank 6)" in club.notes[0]
    assert numbers(event.draw(redraw=True)) == [[1, 2, 4, 7]]
    assert event.card().notices == ()


def test_it_says_so_of_an_earlier_stage_too(club):
    event, tables = begin(club, 16)
    score(event, *(dict(zip(own, (10, 30, 70, 140), strict=True)) for own in numbers(tables)))
    event.play(event.draw())
    event.draw(yes=True)
    mended = entry(typed({1: 10, 8: 70, 9: 30, 16: 140}))
    club.write(corrections.correct, tables[0].session_id, 1, mended)
    assert "no seat: Player 9 " in event.card().notices[0].detail
    assert "It stands" in "".join(club.notes)


def test_whoever_goes_home_gives_their_seat_to_the_next_at_their_table(club):
    event, _tables = begin(club, 8)
    score(event, *SEMIS)
    event.do(entrants.withdraw, ["Player 4"])
    assert numbers(event.draw()) == [[1, 2, 5, 7]]


def test_leaving_a_table_of_three_while_ahead_does_not_qualify(club):
    event = Event(club, 6, rounds=2)
    tables = event.do(knockouts.start, advance=1).rotations[0].tables
    score(event, {1: 0, 4: 100, 5: 150}, {2: 50, 3: 60, 6: 140})
    club.record(typed({2: 40, 3: 70, 6: 140}), table=2)
    club.write(join_and_leave.leave, tables[0].session_id, ["Player 1"], yes=True)
    assert numbers(event.draw()) == [[2, 3, 4, 6]]


def test_each_stage_can_be_played_on_another_day(club):
    event, _tables = begin(club, 8)
    score(event, *SEMIS)
    later = TONIGHT + dt.timedelta(weeks=3)
    event.draw(date=later)
    event.draw(redraw=True)
    assert [stage.date for stage in event.card().bracket] == [TONIGHT, later]


def test_a_stage_can_be_taken_back_and_ending_early_asks(club):
    event, _tables = begin(club, 16)
    event.do(draws.cancel)
    with asked("left_out", "Player 9"):
        event.do(knockouts.start, 8)
    event.play(event.do(knockouts.start, 16).rotations[0].tables)
    with refused("no_rotation_left"):
        event.do(knockouts.start, 8)
    for step in (knockouts.final, tournaments.finish):
        with asked("cut_short"):
            event.do(step)


def test_a_pinned_players_table_takes_their_number(club):
    event = Event(club, 8)
    event.do(entrants.pin, "Player 3", 1)
    assert numbers(event.do(knockouts.start).rotations[0].tables) == [[2, 3, 6, 7], [1, 4, 5, 8]]


def test_an_export_brings_a_knockouts_ranking_to_another_club(cli, tmp_path):
    cli("tournament create Cup A B C D E F G H --rounds 1 --yes")
    cli("tournament knockout Cup --top 8 --advance 2")
    cli("record --table 1 A=100 D=10 E=20 H=120")
    cli("record --table 2 B=0 C=90 F=130 G=30")
    cli("tournament draw Cup")
    cli("record --table 1 B=200 D=26 E=24 G=0")
    assert "  1  D* 10, E* 20, A 100, H 120" in cli("tournament show Cup").stdout
    cli("export rounds -o", tmp_path / "rounds.csv")
    other = Cli(tmp_path / "other.db")
    other("import --yes", tmp_path / "rounds.csv")
    for club in (cli, other):
        lines = club.json("standings --tournament Cup")["items"]
        assert "".join(line["name"] for line in lines) == "GEDBCAHF"


class TestTeams:
    @pytest.fixture
    def event(self, club):
        """Against a par of 50: Lyon has -40, -10 and +60, and Dijon -30 and +20."""
        event = Event(club, 5, table_size=5)
        event.do(entrants.edit_group, "Lyon", ["Player 1", "Player 3", "Player 5"])
        event.do(entrants.edit_group, "Dijon", ["Player 2", "Player 4"])
        event.draw()
        score(event, {1: 10, 2: 20, 3: 40, 4: 70, 5: 110})
        return event

    def table(self, event):
        lines = event.club.read(teams.show, Scope(tournament="Open")).items
        return [(line.rank, line.name, round(float(line.score), 1)) for line in lines]

    @pytest.mark.parametrize(
        ("settings", "table"),
        [
            ({}, [(1, "Dijon", -10), (2, "Lyon", 10)]),
            ({"team_score": "mean"}, [(1, "Dijon", -5), (2, "Lyon", 3.3)]),
            ({"team_best": 2}, [(1, "Lyon", -50), (2, "Dijon", -10)]),
            ({"team_best": 3}, [(1, "Lyon", 10), (None, "Dijon", -10)]),
            ({"scoring": "places"}, [(1, "Lyon", 15), (2, "Dijon", 10)]),
        ],
    )
    def test_by_the_sum_the_mean_or_the_best(self, event, settings, table):
        event.do(tournaments.edit, TournamentSettings(**settings))
        assert self.table(event) == table

    def test_a_category_and_the_disqualified_are_left_out(self, event):
        event.do(entrants.edit_group, "Juniors", ["Player 1"], team=False)
        event.do(entrants.disqualify, "Player 2")
        assert self.table(event) == [(1, "Lyon", 10), (2, "Dijon", 20)]

    def test_a_group_that_outnumbers_the_tables_is_spread_evenly(self, club):
        event, lyon = Event(club, 12), {f"Player {number}" for number in range(1, 8)}
        event.do(entrants.edit_group, "Lyon", sorted(lyon), apart=True)
        for _rotation in range(3):
            tables = event.draw()
            assert sorted(len(lyon & set(table)) for table in names(tables)) == [2, 2, 3]
            assert event.card().notices == ()
            event.play(tables)


def test_whoever_is_first_once_a_leaver_is_out_ranks_as_a_tables_first(club):
    event = Event(club, 7, rounds=2)
    tables = event.do(knockouts.start, advance=1).rotations[0].tables
    score(event, {1: 80, 4: 82, 5: 88}, {2: 0, 3: 10, 6: 20, 7: 220})
    club.record(typed({2: 5, 3: 15, 6: 25, 7: 205}), table=2)
    club.write(join_and_leave.leave, tables[0].session_id, ["Player 1"], yes=True)
    assert ranking(event) == [2, 4, 3, 6, 5, 7, 1]
    assert [seat.left for seat in event.card().bracket[0].tables[0].seats] == [False, False, True]


def test_a_correction_that_decides_a_level_final_says_who_leads(club):
    event, _tables = begin(club, 8)
    score(event, *SEMIS)
    event.draw()
    score(event, {2: 50, 4: 50, 5: 70, 7: 80})
    club.write(corrections.correct, 2, 1, entry(typed({2: 15, 3: 90, 6: 115, 7: 30})))
    assert "put Player 4 ahead of Player 2." in "".join(club.notes)


def test_a_team_that_is_not_public_keeps_its_rank(club):
    event, _tables = begin(club, 8)
    score(event, *SEMIS)
    for name, number in {"Lyon": 1, "Nantes": 4, "Paris": 2}.items():
        event.do(entrants.edit_group, name, [f"Player {number}"], public=name != "Nantes")
    with club.database.reading() as tx:
        seen = teams.show(tx, Scope(tournament="Open")).items
    assert [(line.rank, line.name) for line in seen] == [(1, "Paris"), (3, "Lyon")]
