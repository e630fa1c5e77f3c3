import datetime as dt
from fractions import Fraction

import pytest
from sqlalchemy import select

from papayoo_league.club import history
from papayoo_league.club.people import anonymising, merges, players
from papayoo_league.club.people.players import PlayerChanges
from papayoo_league.club.play import corrections, penalties, sessions
from papayoo_league.club.results import ratings, records, statistics
from papayoo_league.storage.database import Database
from papayoo_league.storage.models import Base
from tests.support.clubs import Club, asked, entry, refused


def season(club, second="Chloé"):
    club.play("Ana=62 Ben=0 Chloé=188", "100 100 50", date=dt.date(2026, 3, 1))
    club.play(f"Ana=30 Dev=100 {second}=120", date=dt.date(2026, 3, 2))
    club.write(penalties.give, 2, second, 10, "revoke")
    club.play("Ben=200 Dev=50 Chloé=0", date=dt.date(2026, 3, 3))
    return club


def figures(club):
    standings = [(s.rank, s.name, s.sessions, s.wins, s.score) for s in club.standings().values()]
    return standings, [(r.name, r.rating, r.uncertainty) for r in club.read(ratings.table)]


def test_a_renamed_player_still_answers_to_the_old_name(club):
    season(club)
    card = club.write(players.rename, "ben", "Benoît")
    assert (card.name, card.aliases) == ("Benoît", ("Ben",))
    assert club.record("Ben=100 Ana=100 Dev=50", yes=True).names[0] == "Benoît"
    assert "“Ben” is taken as Benoît." in club.notes
    assert club.write(players.rename, "Ben", "BENOIT").aliases == ("Ben",)


def test_a_name_or_alias_belongs_to_one_player_until_it_is_freed(club):
    season(club).write(players.rename, "Ben", "Benoît")
    for change in ((players.add, "ben"), (players.rename, "Ana", "Ben")):
        with refused("name_taken"):
            club.write(*change, yes=True)
    with refused("unknown_alias"):
        club.write(players.edit, "Ben", PlayerChanges(remove_aliases=["Benoît"]))
    club.write(players.edit, "Ben", PlayerChanges(remove_aliases=["Ben"]))
    assert club.write(players.add, "Ben", yes=True).id == 5


def test_an_unknown_name_gets_a_suggestion(club):
    with refused("unknown_player") as caught:
        season(club).read(players.show, "Chole")
    assert caught.value.hints == ["Did you mean Chloé?"]


def test_the_inactive_keep_their_standing_but_leave_the_rating_ranks(club):
    season(club).write(players.edit, "Ana", PlayerChanges(active=False))
    assert club.standings()["Ana"].rank == 1
    assert [(r.name, r.rank) for r in club.read(ratings.table)][-1] == ("Ana", None)
    assert [p.name for p in club.read(players.search, active=True)] == ["Ben", "Chloé", "Dev"]


class TestMerging:
    def test_it_gives_exactly_a_history_typed_rightly_and_can_be_undone(self, club, clock):
        mistyped = figures(season(club, "Chole"))
        assert club.write(merges.merge, "Chole", "Chloé").aliases == ("Chole",)
        assert figures(club) == figures(season(Club(Database.in_memory(clock=clock))))
        assert club.read(players.show, 5).name == "Chloé"
        club.write(merges.unmerge, "chole")
        assert figures(club) == mistyped
        assert club.read(players.show, "Chloé").aliases == ()

    def test_two_who_shared_a_table_are_two_people(self, club):
        with refused("merge_refused", r"session 1\)"):
            season(club).write(merges.merge, "Ana", "Ben")

    def test_sessions_played_since_stay_with_the_kept_player(self, club):
        season(club, "Chole").write(merges.merge, "Chole", "Chloé")
        club.play("Ana=30 Dev=100 Chole=120")
        club.write(merges.unmerge, "Chole")
        assert [club.standings()[name].sessions for name in ("Chloé", "Chole")] == [3, 1]

    def test_a_chain_is_undone_from_its_end(self, club):
        mistyped = figures(season(club, "Chole"))
        club.write(players.add, "Clo")
        club.write(merges.merge, "Chole", "Chloé")
        club.write(merges.merge, "Chloé", "Clo")
        with refused("merge_refused", "Undo that merge first"):
            club.write(merges.unmerge, "Chole")
        club.write(merges.unmerge, "Chloé")
        club.write(merges.unmerge, "Chole")
        assert figures(club) == mistyped
        with refused("not_merged"):
            club.write(merges.unmerge, "Chole")


def test_anonymising_keeps_the_results_and_leaves_no_name_in_any_table(club):
    season(club, "Chole").write(merges.merge, "Chole", "Chloé")
    club.write(players.edit, "Chloé", PlayerChanges(name="Chloé Martin", add_aliases=["Cloclo"]))
    club.write(players.edit, "Chloé", PlayerChanges(remove_aliases=["Cloclo"]))
    club.write(penalties.give, 1, "Ana", 5, "looked at CHLOE's hand")
    club.write(corrections.correct, 1, 2, entry("90 110 50"), "cloclo recounted")
    before = club.standings()["Chloé Martin"]
    with asked("anonymise"):
        club.write(anonymising.anonymise, "Chloé")

    card = club.write(anonymising.anonymise, "Chloé", yes=True)
    assert (card.name, card.aliases) == ("Anonymous 3", ())
    assert club.standings()[card.name].score == before.score
    stored = club.read(
        lambda tx: [tx.execute(select(t)).all() for t in Base.metadata.sorted_tables]
    )
    everything = repr([list(map(tuple, rows)) for rows in stored]) + repr(club.read(history.search))
    assert "looked at Anonymous 3's hand" in everything
    for trace in ("chlo", "chole", "cloclo", "martin"):
        assert trace not in everything.lower()
        if path := club.database.location.path:
            assert trace.encode() not in path.read_bytes().lower()
    with refused("player_anonymised"):
        club.write(players.rename, card.name, "Chloé")


class TestStatistics:
    @pytest.fixture
    def profile(self, club):
        club.play("Ana=0 Ben=100 Dev=150", "papayoo+P20 0 rest", "P1+P2 rest 0")
        club.play("Ana=200 Ben=200 Dev=50 Zoë=50", totals=True, rounds=2)
        club.play("Ana=250 Ben=0 Dev=0", friendly=True)
        club.record("Ana=0 Ben=100 Zoë=150", yes=True)
        return club.read(statistics.profile, "Ana")

    def test_the_figures(self, profile):
        assert (profile.sessions, profile.wins, profile.rounds, profile.points) == (3, 1, 6, 263)
        assert profile.against_par == (263 - 250 - 125 - Fraction(250, 3)) / 6
        assert (profile.best_session.session_id, profile.worst_session.session_id) == (1, 2)
        assert [outing.place for outing in profile.form] == [1, 3, None]

    def test_shares_count_only_the_rounds_that_can_tell(self, profile):
        assert (profile.zeros.count, profile.zeros.known) == (2, 4)
        assert (profile.papayoos.count, profile.papayoos.known) == (1, 2)

    def test_head_to_head_counts_finished_sessions(self, profile):
        ends = {r.name: (r.ahead, r.level, r.behind) for r in profile.head_to_head}
        assert ends == {"Ben": (1, 1, 0), "Dev": (1, 0, 1), "Zoë": (0, 0, 1)}

    def test_a_rating_moves_the_way_that_its_explanation_says(self, profile, club):
        for sheet in club.read(sessions.search):
            for change in filter(None, (seat.rating for seat in sheet.seats)):
                assert (change.change > 0) == (change.taken < change.expected)
        assert profile.outings[-1].rating.after == profile.rating.value

    def test_records(self, profile, club):
        held = {record.kind: (record.name, record.value) for record in club.read(records.show)}
        assert held["best_session"] == ("Ana", pytest.approx(21 - 250 / 3))
        assert held["worst_session"] == ("Ben", pytest.approx((347 - 250) / 3))
        assert held["most_sessions"] == ("Ana", 3)
        assert "highest_rating" not in held

    def test_a_prediction_favours_the_higher_rating_and_adds_up(self, profile, club):
        lines = sorted(club.read(ratings.predict, ["Ana", "Ben", "Dev"]), key=lambda p: p.rating)
        assert lines[0].win_chance < lines[1].win_chance < lines[2].win_chance
        assert sum(line.expected_points for line in lines) == pytest.approx(250)
        assert sum(line.win_chance for line in lines) == pytest.approx(1)
