import datetime as dt

import pytest

from papayoo_league.club import history
from papayoo_league.club.competitions import join_and_leave, leagues
from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.people import anonymising, merges, players
from papayoo_league.club.people.players import PlayerChanges
from papayoo_league.club.play import corrections, live, penalties, sessions
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.sessions import Plan
from papayoo_league.club.results import ratings
from papayoo_league.spreadsheets import writing
from papayoo_league.spreadsheets.reading.overrides import Overrides
from papayoo_league.spreadsheets.reading.reader import read_sheet
from papayoo_league.transfers import exports, importing, past_imports, verifying
from tests.support.clubs import entry, refused

HEADER = "date,round,Ana,Ben,Chloé,Dev"
FIRST = ["2025-03-07,1,62,0,148,40", "2025-03-07,2,100,38,100,12"]
SECOND = ["2025-03-14,1,30,100,75,45", "2025-03-14,2,5,205,20,20"]
THIRD_ROUND = "2025-03-14,3,90,11,49,100"

sqlite_only = pytest.mark.parametrize("engine", ["sqlite"])


def bring(club, *rows, header=HEADER, **options):
    sheet = read_sheet("\n".join([header, *rows]).encode())
    return club.write(importing.store, sheet, "scores.csv", **options)


def points(club):
    return [[r.points for r in sheet.rounds] for sheet in club.read(sessions.search)]


def names(club):
    return [card.name for card in club.read(players.search)]


def test_imported_sessions_are_finished_rated_and_logged_once(club):
    done = bring(club, *FIRST, *SECOND)
    assert (done.sessions, done.rounds, done.new_players) == (2, 4, ("Ana", "Ben", "Chloé", "Dev"))
    assert [sheet.status for sheet in club.read(sessions.search)] == ["finished"] * 2
    assert [r.dealer for r in club.read(sessions.show, 1).rounds] == ["Ana", "Ben"]
    assert club.read(live.touched) == []
    assert [change.action for change in club.read(history.search)] == ["sheet_imported"]
    assert club.read(verifying.verify).results == 8


def test_an_older_season_is_rated_before_what_was_recorded(club):
    club.play("Ana=62 Ben=0 Chloé=188")
    bring(club, *FIRST)
    assert club.read(verifying.verify).results == 7
    assert club.read(sessions.show, 1).seats[0].rating.before != 1500


def test_the_same_file_again_changes_nothing_at_all(club):
    bring(club, *FIRST, *SECOND)
    revision = club.revision()
    again = bring(club, *FIRST, *SECOND)
    assert (again.id, again.known, again.rounds) == (None, 2, 0)
    assert club.revision() == revision


def _merge(club):
    club.write(players.add, "Annabelle", yes=True)
    club.write(merges.merge, "Ana", "Annabelle")


def _forget_two(club):
    club.write(anonymising.anonymise, "Ana", yes=True)
    club.write(anonymising.anonymise, "Ben", yes=True)


CHANGES = {
    "correction": lambda club: club.write(corrections.correct, 1, 1, entry("250 0 0 0")),
    "void": lambda club: club.write(sessions.void, 1),
    "new date": lambda club: club.write(sessions.edit, 1, Plan(date=dt.date(2020, 1, 1))),
    "replaced player": lambda club: club.write(join_and_leave.replace, 1, "Ana", "Zoë"),
    "rename": lambda club: club.write(players.rename, "Ana", "Annabelle"),
    "merge": _merge,
    "anonymising": _forget_two,
}


@sqlite_only
@pytest.mark.parametrize("change", CHANGES)
def test_a_file_is_still_known_after_a_change_in_the_club(club, change):
    bring(club, *FIRST, *SECOND)
    CHANGES[change](club)
    before = points(club), names(club)
    assert bring(club, *FIRST, *SECOND).known == 2
    assert (points(club), names(club)) == before


@sqlite_only
def test_the_order_of_the_columns_does_not_make_a_session_new(club):
    bring(club, FIRST[0])
    assert bring(club, "2025-03-07,1,40,148,0,62", header="date,round,dev,CHLOE,Ben,Ana").known == 1


@sqlite_only
def test_two_identical_sessions_are_two_and_a_third_is_one_more(club):
    assert bring(club, *FIRST, *FIRST).sessions == 2
    assert bring(club, *FIRST, *FIRST, *FIRST).sessions == 1
    assert len(points(club)) == 3


@sqlite_only
def test_another_session_of_the_same_table_and_night_is_new(club):
    bring(club, *FIRST)
    assert bring(club, *(row.replace("03-14", "03-07") for row in SECOND)).sessions == 1


def test_a_grown_file_adds_its_new_rounds_and_undoing_it_takes_only_those(club):
    bring(club, *FIRST, *SECOND)
    club.write(corrections.correct, 2, 1, entry("250 0 0 0"))
    before = club.read(sessions.search), club.read(ratings.table)
    done = bring(club, *FIRST, *SECOND, THIRD_ROUND, "2025-03-21,1,62,0,148,40")
    assert (done.sessions, done.rounds, done.extended, done.known) == (1, 2, (2,), 1)
    assert points(club)[1] == [[250, 0, 0, 0], [5, 205, 20, 20], [90, 11, 49, 100]]
    assert club.read(sessions.show, 2).weight == 1
    assert bring(club, *FIRST, *SECOND, THIRD_ROUND).known == 2
    assert bring(club, *FIRST, SECOND[0]).known == 2
    club.write(past_imports.undo, done.id)
    assert (club.read(sessions.search), club.read(ratings.table)) == before


@sqlite_only
def test_added_rounds_follow_the_seats_not_the_columns(club):
    club.record("Dev=40 Chloé=148 Ben=0 Ana=62", date=dt.date(2025, 3, 7))
    bring(club, *FIRST)
    assert points(club) == [[[40, 148, 0, 62], [12, 100, 38, 100]]]


@sqlite_only
def test_totals_of_rounds_that_the_club_has_are_not_counted_again(club):
    bring(club, *FIRST)
    assert bring(club, "2025-03-07,162,38,248,52", header="date,Ana,Ben,Chloé,Dev").known == 1


@sqlite_only
@pytest.mark.parametrize(
    ("header", "rows"),
    [
        (HEADER, [FIRST[0], "2025-03-07,2,90,48,100,12"]),
        (HEADER.replace("Dev", "Zoë"), FIRST),
        (HEADER.replace("Ana,Ben", "Ben,Ana"), FIRST),
    ],
)
def test_a_session_edited_in_the_sheet_is_left_out_unless_asked_for(club, header, rows):
    bring(club, *FIRST)
    done = bring(club, *rows, header=header)
    assert [(one.line, one.session_id) for one in done.left_out] == [(2, 1)]
    assert (done.sessions, done.new_players) == (0, ())
    assert bring(club, *rows, header=header, add_differing=True).sessions == 1


@sqlite_only
@pytest.mark.parametrize("rows", [FIRST, ["2025-03-07,,200,300,250,250"]], ids=["rounds", "totals"])
def test_a_session_whose_date_was_put_right_is_left_out_and_listed(club, rows):
    bring(club, *rows)
    redated = [row.replace("03-07", "07-03") for row in rows]
    done = bring(club, *redated)
    assert (done.sessions, [twin.session_id for twin in done.twins]) == (0, [1])
    assert done.left_out == done.twins
    assert bring(club, *redated, add_differing=True).sessions == 1


@sqlite_only
def test_the_same_points_on_two_dates_of_one_file_are_two_sessions(club):
    bring(club, *FIRST)
    done = bring(club, *FIRST, *(row.replace("03-07", "07-03") for row in FIRST))
    assert (done.sessions, done.twins) == (1, ())


@sqlite_only
def test_the_names_that_were_taken_for_the_clubs_players_are_given(club):
    club.write(players.add, "ANA")
    assert bring(club, *FIRST).matched_players == ("Ana",)


@sqlite_only
def test_look_alike_names_are_listed_unless_they_shared_a_table(club):
    club.write(players.add, "Chloée")
    done = bring(club, *FIRST, header="date,round,Marie,Marie L.,Chloé,Dev")
    assert [(one.name, one.similar) for one in done.look_alikes] == [("Chloé", ("Chloée",))]


@sqlite_only
def test_a_name_and_its_alias_cannot_share_a_table(club):
    club.write(players.add, "Ana")
    club.write(players.edit, "Ana", PlayerChanges(add_aliases=["Dev"]))
    with refused("faulty_sheet") as caught:
        bring(club, *FIRST, *SECOND)
    assert [fault["line"] for fault in caught.value.facts["faults"]] == [2, 4]


def test_a_closed_league_is_neither_added_to_nor_taken_from(club):
    done = bring(club, *FIRST)
    club.write(leagues.create, "2025", LeagueSettings(last_day=dt.date(2025, 12, 31)))
    club.write(leagues.close, "2025", yes=True)
    with refused("league_closed"):
        bring(club, *FIRST, *SECOND)
    with refused("league_closed"):
        club.write(past_imports.undo, done.id)
    assert bring(club, *FIRST).known == 1


def test_undoing_removes_the_players_that_only_the_import_brought(club):
    club.write(players.add, "Ana")
    done = bring(club, *FIRST)
    club.play("Ben=62 Zoë=0 Yann=188")
    assert club.write(past_imports.undo, done.id).removed_players == ("Chloé", "Dev")
    assert names(club) == ["Ana", "Ben", "Yann", "Zoë"]
    assert club.read(verifying.verify).sessions == 1
    with refused("not_found"):
        club.write(past_imports.undo, done.id)
    assert bring(club, *FIRST).sessions == 1


@sqlite_only
def test_undoing_two_imports_in_any_order_leaves_nobody(club):
    first, second = bring(club, *FIRST), bring(club, *SECOND)
    club.write(past_imports.undo, first.id)
    club.write(past_imports.undo, second.id)
    assert names(club) == []


@sqlite_only
@pytest.mark.parametrize(
    "change",
    [
        lambda club: club.write(penalties.give, 1, "Ana", 10, "late"),
        lambda club: club.write(players.rename, "Ana", "Annabelle"),
        lambda club: bring(club, *SECOND, THIRD_ROUND),
    ],
)
def test_undoing_asks_before_losing_a_later_change(club, change):
    done = bring(club, *SECOND)
    change(club)
    with refused("needs_confirmation"):
        club.write(past_imports.undo, done.id)
    club.write(past_imports.undo, done.id, yes=True)
    assert (points(club), names(club)) == ([], [])


def play_every_kind_of_session(club):
    club.play("=1+1=62 Total=0 ''-Chloé=188", "100 50 100")
    club.write(penalties.give, 1, "Total", 25, "revoke")
    club.play("Ana=62 Ben=0 Chloé=188", friendly=True)
    club.write(sessions.void, club.play("Ana=62 Ben=0 Chloé=188").id)
    club.record("Ana=400 Ben=300 Dev=300", totals=True, new=True, yes=True)
    early = club.play("Ana=10 Ben=40 Dev=200", rounds=4)
    club.record(Entry(annulled=True), session_id=early.id)
    club.write(penalties.give, early.id, "Ana", 5, "late")
    club.write(sessions.finish, early.id)
    threshold = club.record("Ana=20 Ben=50 Dev=180", until=500, new=True, yes=True)
    club.write(join_and_leave.join, threshold.id, ["-Zoë"], yes=True)
    club.record("0 0 0 250", session_id=threshold.id)
    club.record("0 10 40 200", session_id=threshold.id)


@sqlite_only
@pytest.mark.parametrize(
    "write", [writing.to_csv, lambda g: writing.to_csv(g, ";"), writing.to_xlsx]
)
def test_exported_rounds_come_back_with_the_same_results(club, write):
    def results(club):
        sheets = [
            (s.date, s.status, s.friendly, s.totals_only, s.weight, [r.points for r in s.rounds])
            for s in club.read(sessions.search)
        ]
        lines = [(n, s.points, s.wins, s.rounds, s.score) for n, s in club.standings().items()]
        return sheets, lines, [(line.name, line.rating) for line in club.read(ratings.table)]

    play_every_kind_of_session(club)
    sheet = read_sheet(write(club.read(exports.rounds)))
    other = type(club)(club.database.in_memory())
    other.write(importing.store, sheet, "export")
    assert results(other) == results(club)
    assert club.write(importing.store, sheet, "export").known == len(sheet.sessions) == 6


# Excel counts a 29 February 1900. 18 May 1927 is its day 10,000, and 14 October 2173 its 100,000.
EDGE_DATES = [
    *("1900-01-01", "1900-02-28", "1900-03-01", "1926-06-15", "1927-05-17", "1927-05-18"),
    *("2173-10-13", "2173-10-14", "2199-12-31", "2200-01-01", "2999-12-31"),
]


@sqlite_only
@pytest.mark.parametrize("write", [writing.to_csv, writing.to_xlsx])
@pytest.mark.parametrize("export", [exports.rounds, exports.sessions])
def test_an_export_comes_back_with_its_dates_in_any_year_allowed(club, export, write):
    dates = [dt.date.fromisoformat(date) for date in EDGE_DATES]
    for number, date in enumerate(dates):
        club.play(f"Ana={50 + number} Ben=0 Chloé=rest", "100 50 100", date=date)
    other = type(club)(club.database.in_memory())
    other.write(importing.store, read_sheet(write(club.read(export))), "export")
    assert [sheet.date for sheet in other.read(sessions.search)] == dates
    assert other.standings() == club.standings()


def bring_faulty(club, *rows):
    sheet = read_sheet("\n".join([HEADER, *rows]).encode(), Overrides(annul_faulty=True))
    return club.write(importing.store, sheet, "scores.csv")


def test_a_repaired_file_fills_in_the_annulled_round_and_undoing_annuls_it_again(club):
    bring_faulty(club, SECOND[0], "2025-03-14,2,5,205,20,10")
    before = points(club)
    done = bring(club, *SECOND, THIRD_ROUND)
    assert (done.sessions, done.rounds, done.extended, done.left_out) == (0, 2, (1,), ())
    assert points(club)[0][1] != before[0][1]
    assert club.read(verifying.verify).rounds == 3
    assert bring(club, *SECOND, THIRD_ROUND).known == 1
    club.write(past_imports.undo, done.id)
    assert points(club) == before


def test_undoing_a_repair_takes_later_repairs_of_the_session_with_it(club):
    faulty = ["2025-03-14,2,5,205,20,10", "2025-03-14,3,90,11,49,90"]
    bring_faulty(club, SECOND[0], *faulty)
    before = points(club)
    first = bring_faulty(club, *SECOND, faulty[1])
    assert bring(club, *SECOND, THIRD_ROUND).rounds == 1
    club.write(past_imports.undo, first.id, yes=True)
    assert points(club) == before


def test_a_round_that_the_club_annulled_is_not_filled_in(club):
    bring(club, *SECOND)
    club.write(corrections.annul, 1, 2)
    annulled = points(club)[0]
    bring(club, *SECOND, THIRD_ROUND)
    assert points(club)[0][:2] == annulled


def test_the_rounds_of_stored_totals_do_not_differ_from_them(club):
    bring(club, "2025-03-07,162,38,248,52", header="date,Ana,Ben,Chloé,Dev")
    done = bring(club, *FIRST)
    assert (done.known, done.sessions, done.left_out) == (1, 0, ())
    assert "without their rounds: 1." in done.reading[-1]


def test_void_sessions_are_told(club):
    done = bring(club, *(f"{row},void" for row in FIRST), header=f"{HEADER},status")
    assert "marked void in the file, and count nowhere: line 2." in done.reading[-1]


@sqlite_only
@pytest.mark.parametrize(
    "rows",
    [[*SECOND, THIRD_ROUND], ["2025-03-14,,35,305,95,65"]],
    ids=["grown", "as totals"],
)
def test_a_session_with_a_new_date_is_left_out_though_it_has_changed_too(club, rows):
    bring(club, *SECOND)
    done = bring(club, *(row.replace("03-14", "03-15") for row in rows))
    assert (done.rounds, [one.session_id for one in done.left_out]) == (0, [1])
