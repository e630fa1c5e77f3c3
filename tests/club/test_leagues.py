import datetime as dt
from fractions import Fraction

import pytest

from papayoo_league.club.competitions import leagues
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.people import anonymising, merges, players
from papayoo_league.club.people.players import PlayerChanges
from papayoo_league.club.play import corrections, penalties, rounds, sessions
from papayoo_league.club.play.sessions import Plan
from papayoo_league.club.results import ratings
from tests.support.clubs import asked, entry, refused

MARCH = {"first_day": dt.date(2026, 3, 1), "last_day": dt.date(2026, 3, 7)}


@pytest.fixture
def spring(club):
    """A league of two nights, with a session just outside each end."""
    club.write(leagues.create, "Spring", LeagueSettings(**MARCH, scoring="par"))
    club.play("Ana=250 Ben=0 Dev=0", date=dt.date(2026, 2, 28))
    club.play("Ana=0 Ben=100 Dev=150", date=MARCH["first_day"])
    club.play("Ana=200 Ben=50 Dev=0", date=MARCH["last_day"])
    club.play("Ana=0 Ben=250 Dev=0", date=dt.date(2026, 3, 8))
    return club


def column(lines, key):
    return {name: getattr(line, key) for name, line in lines.items()}


def test_a_league_takes_in_both_ends_of_its_dates_and_shows_movement(spring):
    table = spring.standings(league="spring")
    assert column(table, "points") == {"Ben": 150, "Dev": 150, "Ana": 200}
    assert column(table, "rank") == {"Ben": 1, "Dev": 1, "Ana": 3}
    assert column(table, "movement") == {"Ben": 1, "Dev": 2, "Ana": -2}
    assert table == spring.standings(first=MARCH["first_day"], last=MARCH["last_day"])


def test_leagues_overlap_each_with_its_own_rules(spring):
    spring.write(
        leagues.create, "Year", LeagueSettings(scoring="places", best=2, tie_breaks=["par"])
    )
    table = spring.standings(league="Year")
    assert column(table, "score") == {
        "Dev": Fraction(35, 2),
        "Ana": Fraction(35, 2),
        "Ben": Fraction(25, 2),
    }
    assert [(line.name, line.decided_by) for line in table.values()][:2] == [
        ("Dev", "par"),
        ("Ana", "par"),
    ]
    assert table["Ana"].dropped == (1, 3)
    assert [league.name for league in spring.read(leagues.search, on=dt.date(2026, 4, 1))] == [
        "Year"
    ]


def test_places_count_only_when_a_session_is_finished_and_by_its_share(club):
    club.write(leagues.create, "Year", LeagueSettings(scoring="places"))
    club.record("Ana=0 Ben=100 Dev=150")
    assert set(column(club.standings(league="Year"), "score").values()) == {0}
    club.write(sessions.finish, 1)
    assert column(club.standings(league="Year"), "score") == {"Ana": 2.5, "Ben": 1.25, "Dev": 0}


def test_a_friendly_session_counts_nowhere(club):
    club.play("Ana=0 Ben=100 Dev=150", friendly=True)
    assert (club.standings(), club.read(ratings.table)) == ({}, [])
    club.write(sessions.edit, 1, Plan(friendly=False))
    assert len(club.standings()) == 3


def test_a_guest_counts_as_an_opponent_but_is_not_ranked(spring):
    before = spring.standings(league="Spring")
    spring.write(players.edit, "Ben", PlayerChanges(guest=True))
    table = spring.standings(league="Spring")
    assert list(column(table, "rank").items()) == [("Dev", 1), ("Ana", 2), ("Ben", None)]
    assert column(table, "score") == column(before, "score")
    assert [line.rank for line in spring.read(ratings.table)] == [1, 2, None]


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"name": "SPRING"}, "name_taken"),
        ({"scoring": "golf"}, "invalid_setting"),
        ({"best": 0}, "invalid_setting"),
        ({"min_sessions": 2**70}, "invalid_setting"),
        ({"tie_breaks": ["height"]}, "invalid_setting"),
        ({"first_day": MARCH["last_day"], "last_day": MARCH["first_day"]}, "invalid_dates"),
    ],
)
def test_settings_that_make_no_sense_are_refused(club, settings, code):
    club.write(leagues.create, "Spring")
    club.write(leagues.create, "Autumn")
    others = LeagueSettings(**{key: value for key, value in settings.items() if key != "name"})
    with refused(code):
        club.write(leagues.create, settings.get("name", "Summer"), others)
    with refused(code):
        club.write(leagues.edit, "Autumn", others, settings.get("name"))


def test_deleting_a_league_keeps_its_sessions(spring):
    spring.write(leagues.delete, "Spring")
    assert (spring.read(leagues.search), len(spring.read(sessions.search))) == ([], 4)


class TestClosing:
    def test_it_asks_about_unfinished_sessions_and_ends_them_as_they_stand(self, spring):
        spring.record("Ana=0 Ben=100 Dev=150", date=MARCH["last_day"], yes=True)
        spring.write(sessions.start, ["Gus", "Ivo", "Zoë"], Plan(date=MARCH["last_day"]))
        with asked("unfinished", "2 sessions are unfinished"):
            spring.write(leagues.close, "Spring")
        assert spring.write(leagues.close, "Spring", yes=True).closed
        assert [spring.read(sessions.show, id_).status for id_ in (5, 6)] == ["finished", "void"]

    def test_nothing_that_would_change_its_figures_is_allowed_until_it_is_reopened(self, spring):
        spring.write(players.add, "Zoë")
        spring.play("Ana=0 Ben=100 Dev=150", date=MARCH["last_day"], friendly=True)
        spring.write(leagues.close, "Spring")
        for change in (
            (corrections.correct, 2, 1, entry("10 90 150")),
            (rounds.undo, 2),
            (sessions.void, 2),
            (sessions.reopen, 3),
            (sessions.edit, 2, Plan(date=dt.date(2026, 3, 9))),
            (sessions.edit, 4, Plan(date=MARCH["last_day"])),
            (sessions.edit, 5, Plan(friendly=False)),
            (sessions.start, ["Ana", "Ben", "Dev"], Plan(date=MARCH["first_day"])),
            (penalties.give, 2, "Ana", 10, "late"),
            (merges.merge, "Ana", "Zoë"),
            (leagues.delete, "Spring"),
        ):
            with refused("league_closed"):
                spring.write(*change, yes=True)
        with refused("league_closed"):
            spring.write(leagues.edit, "Spring", LeagueSettings(best=1))
        spring.write(corrections.correct, 1, 1, entry("0 0 250"))
        spring.write(leagues.reopen, "Spring")
        spring.write(sessions.void, 2)
        assert spring.standings(league="Spring")["Ana"].sessions == 1

    def test_renaming_anonymising_and_new_members_leave_it_as_it_was(self, spring):
        spring.write(players.edit, "Ben", PlayerChanges(guest=True))
        spring.write(leagues.close, "Spring")
        spring.write(players.edit, "Ben", PlayerChanges(guest=False))
        spring.write(players.edit, "Dev", PlayerChanges(guest=True, name="Devendra"))
        spring.write(anonymising.anonymise, "Ana", yes=True)
        ranks = column(spring.standings(league="Spring"), "rank")
        assert ranks == {"Devendra": 1, "Anonymous 1": 2, "Ben": None}


def test_the_remembered_nights_follow_every_change_to_them(spring):
    def change(use_case, *arguments):
        before = spring.standings(league="spring")
        spring.write(use_case, *arguments, yes=True)
        table = spring.standings(league="spring")
        assert table != before
        assert table == spring.standings(first=MARCH["first_day"], last=MARCH["last_day"])

    change(corrections.correct, 2, 1, entry("100 0 150"))
    change(penalties.give, 2, "Ben", 20, "late")
    change(sessions.edit, 2, Plan(rounds=2))
    change(sessions.edit, 1, Plan(date=dt.date(2026, 3, 2)))
    change(sessions.void, 3)
