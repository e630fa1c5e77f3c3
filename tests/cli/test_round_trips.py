"""`export rounds` in one club, and `import` in another."""

import csv
import io
import shutil

import pytest

from papayoo_league.app import create_app
from papayoo_league.storage.database import Database
from tests.support.commands import PROJECT, Cli

sqlite_only = pytest.mark.parametrize("engine", ["sqlite"])

LEAGUES = {
    "Season": "--no-tournaments",
    "Best": "--no-tournaments --scoring places --best 1 --min-sessions 2",
    "Everything": "--tournaments --scoring places",
}


@pytest.fixture
def home(tmp_path, empty_club_file):
    return Cli(shutil.copy(empty_club_file, tmp_path / "home.db"))


@pytest.fixture
def away(location):
    return Cli(location)


def exported(club, options=""):
    return club(f"export rounds {options}").stdout_bytes


def bring(club, data):
    return club.json("import -", stdin=data)


def edited(data, session, **cells):
    """The export with these cells on each row of the session."""
    rows = list(csv.DictReader(io.StringIO(data.decode())))
    writer = csv.DictWriter(text := io.StringIO(), rows[0])
    writer.writeheader()
    writer.writerows(row | cells if row["session"] == str(session) else row for row in rows)
    return text.getvalue().encode()


def listed(done):
    return [
        (d["session_id"], d["subject"], d["in_file"], d["in_club"]) for d in done["not_applied"]
    ]


def lines(club, scope="", but=None):
    shown, own = club.json(f"standings {scope}")["items"], ("player_id", "dropped", but)
    return [{k: v for k, v in line.items() if k not in own} for line in shown]


def sheets(club):
    """All that the standings follow from. The tests leave no gaps, so the ids are alike too."""
    keys = ("id", "date", "status", "friendly", "planned_rounds", "until", "weight")
    keys += ("tournament_id", "rotation", "rounds_played")
    return [
        {key: sheet[key] for key in keys} | {"table": sheet["tournament_id"] and sheet["table"]}
        for sheet in club.json("session list")["items"]
    ]


def hold_tournament(club, name="Open", rotations=1, rounds=1):
    club(f"tournament create {name} --rounds {rounds} --rotations 3 --table-size 3 --seed 1")
    club(f"tournament add {name} Ana Ben Chloé Dev Inès Omar --yes")
    for _rotation in range(rotations):
        play_rotation(club, name)


def play_rotation(club, name="Open"):
    club(f"tournament draw {name}")
    club("record --table 1 10 40 200 --yes")
    club("record --table 2 0 100 150 --yes")


def play_season(club):
    club("record Ana=200 Ben=25 Cat=25 --rounds 4 --date 2026-01-09")
    club("session join Dev --session 1 --yes")
    club("record 0 100 100 50 --session 1")
    club("session leave Ben --session 1")
    club("record 10 40 200 --session 1")
    club("session join Ben --session 1")
    club("record --annul --session 1")
    club("session penalty Ana 20 --session 1 --reason late")
    club("record Ana=20 Ben=50 Cat=180 --until 250 --date 2026-01-16 --yes")
    club("session join Zoë --session 2 --yes")
    club("record 0 0 0 250 --session 2")
    club("player edit Zoë --guest")
    club("record Ana=62 Ben=0 Cat=188 --rounds 1 --friendly --date 2026-01-23 --yes")
    club("record Ana=0 Ben=62 Dev=188 --rounds 1 --date 2026-01-23 --yes")
    club("session void 4 --yes")
    club("session start Ana Ben Cat Dev Zoë --rounds 6 --date 2026-01-24 --yes")
    club("session penalty Zoë 15 --session 5 --reason late")
    club("session leave Zoë --session 5 --yes")
    club("session leave Dev --session 5 --totals 100,100,100,200")
    club("record 0 50 200 --session 5")
    club("record 300 400 600 --session 5 --totals")
    club("record Ana=400 Ben=300 Dev=300 --totals --date 2026-01-30 --yes")
    club("record Ana=5 Cat=45 Zoë=200 --rounds 3 --date 2026-02-06 --yes")
    hold_tournament(club, rotations=2)
    club("tournament final Open --yes")
    club("record --table 1 200 40 10 --yes")


@pytest.mark.parametrize("name", ["rounds.csv", "rounds.xlsx"])
def test_the_other_club_gets_the_same_standings(home, away, tmp_path, name):
    play_season(home)
    home("export rounds -o", tmp_path / name)
    done = away.json("import", tmp_path / name)
    assert (done["sessions"], done["not_applied"]) == (12, [])
    assert not [note for note in done["reading"] if "ignored" in note]
    assert sheets(away) == sheets(home)
    assert exported(away) == exported(home)
    for league, options in LEAGUES.items():
        for club in (home, away):
            club(f"league create {league} --from 2026-01-01 {options}")
        assert lines(away, f"--league {league}") == lines(home, f"--league {league}")
    season = {line["name"]: line for line in lines(away, "--league Season")}
    assert (season["Zoë"]["rank"], "Omar" in season) == (None, False)
    assert lines(away, "--tournament Open") == lines(home, "--tournament Open")
    away("verify")

    for club in (home, away):
        assert "nothing new" in club("import", tmp_path / name).stdout
    away("import --undo 1")
    for kind in ("session", "player", "tournament"):
        assert away.json(f"{kind} list")["items"] == []


def test_the_released_columns_come_first_and_the_released_files_import(home, away):
    released = (PROJECT / "tests/releases/1.0.0/rounds.csv").read_bytes()
    shutil.copy(PROJECT / "tests/releases/1.0.0/club.db", home.db)
    old = list(csv.reader(io.StringIO(released.decode("utf-8-sig"))))
    new = list(csv.reader(io.StringIO(exported(home).decode())))
    # Its sessions 7 and 8 were one game.
    unbroken = [[row[: len(old[0])] for row in rows if row[1] not in "78"] for rows in (new, old)]
    assert unbroken[0] == unbroken[1]
    assert [row[2:5] for row in new if row[1] == "7"][4:] == [
        *(["2", "Ana", "10"], ["2", "Ben", "40"], ["2", "Dev", "200"])
    ]
    assert "does not tell tournaments" in " ".join(bring(away, released)["reading"])
    points = [{line["name"]: line["points"] for line in lines(club)} for club in (home, away)]
    assert points[0] == points[1]
    done = bring(home, released)
    assert (done["sessions"], done["left_out"], done["not_applied"]) == (0, [], [])
    again = bring(away, exported(home))
    assert again["sessions"] == 0
    assert "tournament" in {difference["subject"] for difference in again["not_applied"]}


CHANGES = {
    "session void 1 --yes": [(1, "status", "void", "finished")],
    "session reopen 1": [(1, "status", "open", "finished")],
    "session penalty Ben 20 --session 1 --reason late": [(1, "penalties", "Ben 20", "nothing")],
    "session edit 1 --friendly": [(1, "friendly", "yes", "no")],
    "player edit Ben --guest": [(1, "guest", "Ben is a guest", "Ben is a member")],
    "session edit 1 --rounds 4": [
        (1, "status", "open", "finished"),
        (1, "length", "4 rounds", "1 round"),
    ],
}


@sqlite_only
@pytest.mark.parametrize("change", CHANGES)
def test_a_change_on_either_side_is_listed_and_not_applied(home, away, change):
    home("record Ana=62 Ben=0 Chloé=188 --rounds 1")
    bring(away, before := exported(home))
    home(change)
    assert listed(bring(away, exported(home))) == CHANGES[change]
    assert exported(away) == before
    said = away("import -", stdin=exported(home)).stdout
    assert "nothing new" not in said
    assert "{2} in the file; {3} in the club.".format(*CHANGES[change][0]) in said
    mirrored = [(key, subject, theirs, ours) for key, subject, ours, theirs in CHANGES[change]]
    assert listed(bring(home, before)) == mirrored


@sqlite_only
def test_what_the_club_corrected_after_an_import_is_listed(away):
    sheet = b"date,round,Ana,Ben,Dev\n2025-03-07,1,62,8,180\n2025-03-07,2,100,50,100"
    bring(away, sheet)
    away("session penalty Ben 20 --session 1 --reason late")
    away("session edit 1 --friendly")
    assert listed(bring(away, sheet)) == []  # A club's own sheet says nothing of those.
    away("correct --session 1 --round 2 100 60 90")
    away("session edit 1 --date 2025-03-14")
    away("session replace Dev Zoë --session 1 --yes")
    assert [difference[1:] for difference in listed(bring(away, sheet))] == [
        ("date", "2025-03-07", "2025-03-14"),
        ("players", "Ana, Ben and Dev", "Ana, Ben and Zoë"),
        ("points", "round 2, Ana 100, Ben 50, Dev 100", "Ana 100, Ben 60, Zoë 90"),
    ]


@sqlite_only
def test_a_penalty_in_the_sessions_export_is_not_passed_over(home, away):
    home("record Ana=62 Ben=0 Total=188 --rounds 1")
    home("session penalty Ben 100 --session 1 --reason revoke")
    bring(away, home("export sessions").stdout_bytes)
    assert [(line["name"], line["points"]) for line in lines(away)] == [
        *(("Ana", 62), ("Ben", 100), ("Total", 188))
    ]


def test_a_night_brought_over_in_two_goes_is_whole_and_each_go_is_undone(home, away):
    hold_tournament(home, rotations=1, rounds=3)
    bring(away, first := exported(home))
    assert away.json("tournament show Open")["finished"] is False
    home("record --table 1 0 50 200")
    home("tournament add Open Zoë")
    home("session join Zoë --session 1 --yes")
    home("record --table 1 0 50 100 100")
    for _round in range(2):
        home("record --table 2 20 30 200 --yes")
    home("session penalty 'Zoë' 5 --session 1 --reason late")
    done = bring(away, exported(home))
    assert (done["sessions"], done["extended"], done["not_applied"]) == (0, [1, 2], [])
    assert (sheets(away), exported(away)) == (sheets(home), exported(home))
    assert away.json("tournament show Open")["finished"] is True
    assert listed(bring(away, first)) == []
    assert away.json("import --undo 2")["removed_players"] == ["Zoë"]
    assert exported(away) == first
    away("verify")


@sqlite_only
def test_rotations_brought_apart_make_one_tournament(home, away):
    hold_tournament(home, rotations=2)
    for session in (1, 2):
        home(f"session edit {session} --date 2026-01-09")
    bring(away, exported(home, "--from 2026-01-10"))
    database = Database(away.db)
    site = create_app(database).test_client()
    assert {site.get(page).status_code for page in ("/", "/tonight", "/tournaments/1")} == {200}
    database.close()
    bring(away, exported(home, "--to 2026-01-09"))
    assert lines(away, "--tournament Open") == lines(home, "--tournament Open")
    away("import --undo 1")
    away("tournament reopen Open")
    away("tournament edit Open --rotations 2")
    assert away.json("tournament draw Open")["rotations"][0]["number"] == 2


@sqlite_only
def test_another_tournament_of_that_name_is_left_as_it_is(home, away):
    hold_tournament(home)
    away("tournament create Open")
    own = away.json("tournament show Open")
    bring(away, data := exported(home))
    next_year = edited(edited(data, 1, date="2027-05-01"), 2, date="2027-05-01")
    assert "another tournament called Open" in " ".join(bring(away, next_year)["reading"])
    assert away.json("tournament show Open") == own
    for name in ("Open (2)", "Open (3)"):
        assert lines(away, f"--tournament '{name}'", but="rating") == lines(
            home, "--tournament Open", but="rating"
        )


def split_game(club):
    club("record Ana=200 Ben=25 Cat=25 --rounds 4 --date 2026-01-09")
    club("session join Dev --session 1 --yes")
    club("record 0 100 100 50 --session 1")


@sqlite_only
def test_rows_that_were_sorted_by_player_are_still_one_game(home, away):
    play_season(home)
    header, *rows = exported(home).splitlines()
    bring(away, b"\n".join([header, *sorted(rows, key=lambda row: row.split(b",")[3])]))
    assert (sheets(away), lines(away)) == (sheets(home), lines(home))


@sqlite_only
def test_a_clubs_own_sheet_that_has_a_game_as_two_sessions_adds_nothing(away):
    split_game(away)
    sheet = b"date,Ana,Ben,Cat,Dev\n2026-01-09,200,25,25,\n2026-01-09,0,100,100,50"
    assert [bring(away, sheet)[count] for count in ("sessions", "known")] == [0, 2]


@sqlite_only
def test_the_sessions_export_gives_what_each_played_and_cannot_be_imported_wrongly(home, away):
    split_game(home)
    data = home("export sessions").stdout_bytes
    rows = csv.DictReader(io.StringIO(data.decode()))
    assert [(row["player"], row["points"], row["place"], row["rounds"]) for row in rows] == [
        *(("Ana", "200", "3", "2"), ("Ben", "125", "1", "2"), ("Cat", "125", "1", "2")),
        ("Dev", "50", "", "1"),
    ]
    assert "export of rounds" in away.problem("import -", stdin=data)["faults"][0]["detail"]


@sqlite_only
@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ({"planned_rounds": "0"}, "“0” is not a whole number from 1 to 200."),
        ({"until": "500"}, "planned rounds or a threshold, not both"),
        ({"continues": "yes"}, "“yes” is not a whole number"),
        ({"tournament": "Open"}, "A session of “Open” needs its rotation and its table."),
        ({"tournament": "Open", "rotation": "999", "table": "1"}, "from 1 to 50."),
        ({"guest": "perhaps"}, "“perhaps” is neither yes nor no."),
    ],
)
def test_a_spoilt_cell_is_refused_by_line(home, away, cells, said):
    home("record Ana=200 Ben=25 Cat=25 --rounds 4")
    [fault, *_more] = away.problem("import -", stdin=edited(exported(home), 1, **cells))["faults"]
    assert (fault["line"], said in fault["detail"]) == (2, True)


@sqlite_only
def test_rows_of_one_session_must_agree(home, away):
    split_game(home)
    data = exported(home).replace(b",4,,,", b",6,,,", 1)
    assert "another length" in away.problem("import -", stdin=data)["faults"][0]["detail"]


@sqlite_only
def test_marks_saved_as_noughts_are_not_taken_for_players(home, away):
    home("record Ana=20 Ben=50 Cat=180 --until 500")
    bring(away, edited(exported(home), 1, guest="0", final="0"))
    assert exported(away) == exported(home)


AWKWARD = ["#N/A", "#REF!", "a;=1+1", "b;=1+1;", "c,@d,'-e,", '"f";+1;g', "Total", "'=h"]


def seat_awkward_names(club):
    club("player add --yes --", *AWKWARD)
    club("session start --rounds 1 --yes --", *AWKWARD)
    club("record 0 0 15 20 25 35 55 100")


@sqlite_only
@pytest.mark.parametrize("export", ["rounds", "sessions"])
@pytest.mark.parametrize("how", ["out.csv", "out.csv --delimiter ';'", "out.tsv", "out.xlsx"])
def test_any_name_comes_back(home, away, tmp_path, export, how):
    seat_awkward_names(home)
    home(f"export {export} -o {tmp_path}/{how}")
    away("import", tmp_path / how.split()[0])
    assert lines(away) == lines(home)


@pytest.mark.parametrize(("written", "expected"), [(",", ";"), (";", ",")])
def test_no_cell_is_a_formula_to_a_spreadsheet_that_expects_another_separator(
    home, written, expected
):
    seat_awkward_names(home)
    text = exported(home, f"--delimiter '{written}'").decode()
    assert '"a;=1+1"' in text
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=expected) for cell in row]
    # A formula with a quotation mark that is never closed does not run.
    assert [c for c in cells if c.startswith(tuple("=+-@")) and c.count('"') % 2 == 0] == []
