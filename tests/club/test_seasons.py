"""A league's challenge, weekdays, groups and divisions, and a member's side of it."""

import datetime as dt
import math
import random
from collections import defaultdict
from fractions import Fraction

import pytest

from papayoo_league.club.competitions import leagues, nights, tournaments
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.people import anonymising, merges, players
from papayoo_league.club.play import corrections, penalties, sessions
from papayoo_league.club.results import races, ratings, standings, statistics, teams
from papayoo_league.club.results.standings import Scope
from papayoo_league.storage import results_table
from tests.support.clubs import TONIGHT, entry, refused
from tests.support.events import names
from tests.support.play import play_round

MEMBERS = ["Ana", "Ben", "Chloé", "Dev", "Éloïse", "Farid", "Gus", "Hana"]
GUESTS = ["Sam", "Kim"]


def weeks_ago(weeks):
    return TONIGHT - dt.timedelta(weeks=weeks)


def league(club, name="Year", **settings):
    return club.write(leagues.create, name, LeagueSettings(**settings))


def scores(club, **scope):
    return {name: x.score for name, x in club.standings(**{"league": "Year"} | scope).items()}


def by_hand(games, until, scale, presence, best, minimum):
    """Each member's rank and score, from `games` of a date and each player's points."""
    over_par = defaultdict(lambda: defaultdict(Fraction))
    for date, points in games.values():
        for name, taken in points.items() if date <= until else ():
            over_par[date][name] += taken - Fraction(250, len(points))
    earned, par = defaultdict(list), defaultdict(Fraction)
    for night in over_par.values():
        order = sorted(over for name, over in night.items() if name in MEMBERS)
        step = Fraction(19, max(1, len(order) - 1))
        even = [math.floor(20 - at * step + Fraction(1, 2)) for at in range(len(order))]
        worth = scale + [0] * 9 if scale else even
        for name in night.keys() - GUESTS:
            places = [worth[at] for at, over in enumerate(order) if over == night[name]]
            earned[name].append(Fraction(sum(places), len(places)) + presence)
            par[name] += night[name]
    count = best or math.ceil(len(over_par) / 2)
    total = {name: sum(sorted(own)[::-1][:count]) for name, own in earned.items()}
    keys = {name: (-total[name], par[name]) for name in total if len(earned[name]) >= minimum}
    ranks = {name: 1 + sum(other < key for other in keys.values()) for name, key in keys.items()}
    return {name: (ranks.get(name), total[name], len(earned[name])) for name in total}


@pytest.mark.parametrize("terms", [([], 0, None, 0), ([25, 18, 15], 1, 3, 2)])
def test_the_table_follows_independent_arithmetic(club, clock, terms):
    rng, games, today = random.Random(str(terms)), {}, TONIGHT
    club.write(players.add_all, GUESTS, guest=True)
    league(
        club, **dict(zip(("scale", "presence", "best_nights", "min_nights"), terms, strict=True))
    )

    def deal(seated):
        # The same few rounds come back, so that there are ties.
        points = play_round(random.Random(rng.randrange(2)), len(seated)).points
        typed = " ".join(f"{name}={taken}" for name, taken in zip(seated, points, strict=True))
        return dict(zip(seated, points, strict=True)), typed

    for _step in range(36):
        action = rng.choice(["play"] * 5 + ["late sheet", "correct", "void", "next week"])
        if action == "next week":
            clock.wait(weeks=1)
            today += dt.timedelta(weeks=1)
        elif action in ("play", "late sheet") or not games:
            date = today - dt.timedelta(weeks=rng.randint(1, 4) * (action == "late sheet"))
            points, typed = deal(rng.sample(MEMBERS + GUESTS, rng.randint(3, 4)))
            games[club.play(typed, date=date).id] = (date, points)
        elif action == "void":
            games.pop(gone := rng.choice(sorted(games)))
            club.write(sessions.void, gone, "a slip", yes=True)
        else:
            date, was = games[which := rng.choice(sorted(games))]
            points, typed = deal(rng.sample(list(was), len(was)))
            games[which] = (date, points)
            club.write(corrections.correct, which, 1, entry(typed), yes=True)
        for until in (None, today - dt.timedelta(weeks=1)):
            lines = club.standings(league="Year", last=until).values()
            found = {x.name: (x.rank, x.score, x.nights) for x in lines if not x.guest}
            assert found == by_hand(games, until or today, *terms)
    assert len({date for date, _points in games.values()}) > 4


@pytest.fixture
def season(club):
    """Ana has 20, 11 and 1; Ben 11, 20 and 20; Chloé 1, 1 and 11."""
    league(club, first_day=weeks_ago(3), last_day=TONIGHT + dt.timedelta(weeks=1))
    club.play("Ana=0 Ben=100 Chloé=150", date=weeks_ago(3))
    club.play("Ana=100 Ben=0 Chloé=150", date=weeks_ago(2))
    club.play("Ana=150 Ben=0 Chloé=100", date=weeks_ago(1))
    return club


def side(club, name, league=None):
    return club.read(statistics.profile, name, league).league


def test_a_members_side(season):
    ana = side(season, "Ana")
    assert (ana.name, ana.rank, ana.score, ana.above, ana.gap) == ("Year", 2, 31, "Ben", 9)
    assert [(x.rank, x.points, x.counted) for x in ana.nights] == [
        (1, 20, True),
        (2, 11, True),
        (3, 1, False),
    ]
    assert (ana.to_beat, [one.rank for one in ana.ranks]) == (11, [1, 1, 2])
    season.write(leagues.edit, "Year", LeagueSettings(min_nights=5))
    assert (side(season, "Ana").rank, side(season, "Ana").nights_needed) == (None, 2)


def test_another_scorings_nights_add_up_to_its_score(season):
    league(season, "Best", best=2)
    season.write(penalties.give, 1, "Ana", 10, "late")
    ana = side(season, "Ana", "Best")
    assert (ana.scoring, ana.to_beat, ana.nights[2].counted) == ("par", None, False)
    assert sum(one.points for one in ana.nights if one.counted) == ana.score == Fraction(-170, 3)


def test_the_race_counts_the_saturdays_left_and_no_round_of_tonight_moves_it(season, monkeypatch):
    def chances():
        race = season.read(races.show, "Year")
        return race.nights_left, {x.name: (x.can_win, x.title_chance) for x in race.items}

    season.record("Ana=0 Ben=100 Chloé=150", new=True, yes=True)
    left, before = chances()
    # Of five nights three count. Ben has 51 already, which Chloé can only equal.
    assert (left, [can for can, _chance in before.values()]) == (2, [True] * 3)
    assert before["Ben"][1] > 0.6
    monkeypatch.setattr(races.title_race, "race", None)
    season.record("Ana=10 Ben=130 Chloé=110")
    assert chances() == (2, before)


def test_with_no_night_left_the_leader_has_won(season):
    race = season.read(races.show, "Year", 0)
    assert [(x.name, x.can_win, x.title_chance) for x in race.items][:2] == [
        ("Ben", True, 1),
        ("Ana", False, 0),
    ]
    league(season, "Endless")
    with refused("invalid_setting", "no last night in sight"):
        season.read(races.show, "Endless")


def test_a_round_reads_only_its_own_night_again(season, monkeypatch):
    season.record("Ana=0 Ben=100 Chloé=150", new=True, yes=True)
    scores(season)
    read, plain = [], results_table.scores
    monkeypatch.setattr(results_table, "scores", lambda *a: read.append(plain(*a)) or read[-1])
    season.record("Ana=10 Ben=130 Chloé=110")
    assert scores(season)["Ana"] == 40
    assert [list(found) for found in read] == [[TONIGHT]]


def test_tuesday_and_friday_differ(club):
    tuesday, friday = dt.date(2026, 3, 10), dt.date(2026, 3, 13)
    league(club, "Friday", weekdays=["fri"], last_day=TONIGHT)
    league(club, "Tuesday", weekdays=["tue", "sun"])
    club.play("Ana=0 Ben=100 Chloé=150", date=tuesday)
    club.play("Ana=150 Ben=100 Chloé=0", date=friday)
    assert scores(club, league="Tuesday") == {"Ana": 20, "Ben": 11, "Chloé": 1}
    assert scores(club, league="current") == {"Chloé": 20, "Ben": 11, "Ana": 1}
    club.write(leagues.close, "Friday")
    club.write(sessions.void, 1, "a slip", yes=True)
    with refused("league_closed"):
        club.write(sessions.void, 2, "a slip", yes=True)


def test_a_closed_league_can_be_asked_for_as_it_stood(season):
    season.write(leagues.close, "Year", answer="keep")
    assert scores(season, last=weeks_ago(3)) == {"Ana": 20, "Ben": 11, "Chloé": 1}
    assert scores(season, last=TONIGHT) == scores(season) == {"Ben": 40, "Ana": 31, "Chloé": 12}
    assert season.standings(league="Year")["Ana"].nights == 3


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"scoring": "challenge", "best": 3}, "best nights"),
        ({"scoring": "par", "scale": [3, 2]}, "need the challenge"),
        ({"scale": [1, 2]}, "goes down"),
        ({"presence": -1}, "from 0 to 1000"),
        ({"weekdays": ["someday"]}, "is not one of"),
    ],
)
def test_settings_that_cannot_be_meant_are_refused(club, settings, words):
    with refused("invalid_setting", words):
        league(club, **settings)


def test_a_tournament_has_no_challenge(club):
    with refused("invalid_setting", "for leagues"):
        club.write(tournaments.create, "Open", tournaments.TournamentSettings(scoring="challenge"))


@pytest.fixture
def divided(club):
    """The night's order is Éloïse, Ana, Ben, Farid, Gus, Chloé, Dev and Hana."""
    league(club, divisions=["One", "Two"], promotions=1)
    club.play("Ana=10 Ben=40 Chloé=90 Dev=110")
    club.play("Éloïse=0 Farid=50 Gus=80 Hana=120")
    club.write(leagues.edit_group, "Year", "one", MEMBERS[:4])
    return club


def members(card):
    return {group.name: [one.name for one in group.players] for group in card.groups}


def test_divisions_mark_who_goes_promotions_and_next_season_moves_them(divided):
    assert {n: x.going for n, x in divided.standings(league="Year").items() if x.going} == {
        "Éloïse": "up",
        "Dev": "down",
    }
    lower = divided.standings(league="Year", group="two")
    assert {n: x.rank for n, x in lower.items()} == {"Éloïse": 1, "Farid": 2, "Gus": 3, "Hana": 4}
    assert members(divided.write(leagues.create, "Next", after="Year")) == {
        "One": ["Ana", "Ben", "Chloé", "Éloïse"],
        "Two": ["Dev", "Farid", "Gus", "Hana"],
    }
    moved = divided.write(leagues.edit_group, "Year", "Two", ["Ana"])
    assert members(moved) == {"One": ["Ben", "Chloé", "Dev"], "Two": ["Ana"]}


@pytest.mark.parametrize(("came", "rooms"), [(MEMBERS, [4, 4]), (MEMBERS[2:], [3, 3])])
def test_a_night_is_seated_by_division(divided, came, rooms):
    seated = divided.write(nights.seat, came, split=nights.Split(by_division=True))
    tables = names(seated.rotations[0].tables)
    assert list(map(len, tables)) == rooms
    assert came != MEMBERS or [set(one) for one in tables] == [set(came[:4]), set(came[4:])]


def test_teams_follow_a_merge_and_strangers_see_only_what_is_public(divided):
    divided.write(players.add, "Annie", yes=True)
    divided.write(leagues.edit_group, "Year", "Rouges", ["Annie", "Hana"], public=True)
    divided.write(leagues.edit_group, "Year", "Friends of Farid Benali", ["Éloïse", "Ben"])
    divided.write(merges.merge, "Annie", "Ana")
    table = divided.read(teams.show, Scope(league="Year"))
    assert [(x.rank, x.score) for x in table.items] == [(1, 20 + 15), (2, 17 + 1)]
    with divided.database.reading() as tx:
        assert list(members(leagues.show(tx, "Year"))) == ["One", "Two", "Rouges"]
        with refused("not_found"):
            standings.show(tx, Scope(league="Year", group="Friends of Farid Benali"))
    divided.write(players.rename, "Farid", "Farid Benali")
    divided.write(anonymising.anonymise, "Farid Benali", yes=True)
    assert "Benali" not in str(divided.read(leagues.show, "Year"))


def test_provisional_ratings_follow_the_others(club):
    club.play(*["Ana=60 Ben=90 Chloé=100"] * 40)
    club.play(*["Sam=0 Ben=150 Dev=100"] * 2)
    lines = club.read(ratings.table)
    assert [(x.rank, x.provisional) for x in lines] == [(n, n > 3) for n in range(1, 6)]
    assert lines[3].name == "Sam"
    assert lines[3].rating > lines[0].rating


def test_once_the_last_nights_tables_are_in_the_race_follows_them_but_rules_nobody_out(club):
    league(club, first_day=weeks_ago(1), last_day=TONIGHT, best_nights=2)
    club.play("Ana=0 Ben=100 Chloé=150", date=weeks_ago(1))
    club.play("Ana=150 Ben=0 Dev=100")
    race = club.read(races.show, "Year")
    assert [(x.name, x.can_win, x.title_chance) for x in race.items][:2] == [
        ("Ben", True, 1),
        ("Ana", True, 0),
    ]
    assert (race.nights_left, side(club, "Ana").to_beat) == (0, None)


def test_a_preview_with_nothing_changed_is_the_leagues_table(divided):
    divided.write(players.edit, "Hana", players.PlayerChanges(guest=True))
    divided.write(leagues.close, "Year", yes=True)
    divided.write(players.edit, "Hana", players.PlayerChanges(guest=False))
    divided.write(leagues.reopen, "Year")
    previewed = divided.read(leagues.preview, "Year", LeagueSettings(), of="Year")
    assert list(previewed.lines) == list(divided.standings(league="Year").values())
