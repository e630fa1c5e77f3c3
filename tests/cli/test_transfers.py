import csv
import datetime as dt
import io
import json
import random
from pathlib import Path

import openpyxl
import pytest

from tests.support.commands import PROJECT, Cli
from tests.support.play import play_round

SAMPLES = PROJECT / "tests/spreadsheets/samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


def points(cli):
    return {line["name"]: line["points"] for line in cli.json("standings")["items"]}


@pytest.mark.parametrize("name", [name for name in EXPECTED if "refused" not in EXPECTED[name]])
def test_each_sample_gives_its_expected_club(cli, name):
    expected = EXPECTED[name]
    done = cli.json("import", SAMPLES / name, *expected.get("options", ()))
    sheets = cli.json("session list")["items"]
    assert done["sessions"] == len(sheets) == expected["sessions"]
    assert done["rounds"] == sum(sheet["rounds_played"] for sheet in sheets) == expected["rounds"]
    assert sorted({sheet["date"] for sheet in sheets}) == expected["dates"]
    assert points(cli) == expected["points"]


def test_a_refused_or_dry_import_creates_no_club(tmp_path):
    cli = Cli(tmp_path / "new.db")
    problem = cli.problem("import", SAMPLES / "two-miscounts.csv")
    assert [(fault["line"], fault["total"]) for fault in problem["faults"]] == [(4, 243), (11, 290)]
    assert cli.problem("import", SAMPLES / "ambiguous-dates.csv")["code"] == "ambiguous_dates"
    assert cli.problem("import", tmp_path / "missing.csv")["code"] == "unreadable_file"
    tried = cli.json("import --dry-run", SAMPLES / "long.csv")
    assert (tried["id"], tried["rounds"]) == (None, 16)
    assert list(tmp_path.iterdir()) == []


def test_options_settle_dates_and_faulty_rounds(cli):
    ambiguous = SAMPLES / "ambiguous-dates.csv"
    assert cli.json("import --dry-run --month-first", ambiguous)["first"] == "2025-07-03"
    assert cli.json("import --dry-run --day-first", ambiguous)["first"] == "2025-03-07"
    assert "Line 11" in cli("import --annul-faulty", SAMPLES / "two-miscounts.csv").stdout
    assert sum(points(cli).values()) == 14 * 250


def test_a_mended_sheet_fills_in_the_rounds_that_were_annulled(cli):
    cli("import --annul-faulty", SAMPLES / "two-miscounts.csv")
    assert "in these sessions: 1 and 3." in cli("import", SAMPLES / "wide.csv").stdout
    assert points(cli) == EXPECTED["wide.csv"]["points"]


def test_an_altered_sheet_says_which_sessions_to_correct(cli):
    first = "date,round,Ana,Ben,Chloé\n2025-03-14,1,62,0,188\n"
    cli("import -", stdin=f"{first},2,100,50,100".encode())
    said = cli("import -", stdin=f"{first},2,100,60,90".encode()).stdout
    assert "line 2: differs from session 1" in said
    assert "It adds nothing, but it differs" in said
    assert "nothing new" not in said


def test_an_import_is_listed_and_undone(cli):
    assert "import --undo 1" in cli("import -", stdin=(SAMPLES / "wide.csv").read_bytes()).stdout
    assert [made["rounds"] for made in cli.json("import --list")["items"]] == [16]
    assert "Jean-Luc" in cli("import --undo 1").stdout
    assert points(cli) == {}
    assert cli.run("import").exit_code == 2


def test_a_long_import_shows_progress(cli, tmp_path):
    rows = "date,round,Ana,Ben,Chloé\n2025-03-07,1,62,0,188\n" + ",,,,\n" * 20_000
    (tmp_path / "long.csv").write_text(rows, encoding="utf-8")
    assert "Rows read: 20000" in cli("import", tmp_path / "long.csv").stderr


def test_each_export_has_its_columns(cli):
    cli("import", SAMPLES / "long.csv")

    def first_row(line):
        return next(csv.DictReader(io.StringIO(cli(f"export {line}").stdout)))

    assert list(first_row("rounds").items())[:5] == [
        *(("date", "2025-03-07"), ("session", "1"), ("round", "1")),
        *(("player", "Ana"), ("points", "40")),
    ]
    assert first_row("sessions").items() >= {("points", "123"), ("place", "1"), ("rounds", "4")}
    assert first_row("sessions --from 2025-04-04")["session"] == "4"
    assert float(first_row("ratings")["rating"]) == cli.json("export ratings")["items"][0]["rating"]
    assert len(cli.json("export rounds")["items"]) == 72


def test_a_workbook_has_real_numbers_and_dates_and_no_formula(cli, tmp_path):
    cli("record =1+1=62 #REF!=0 007=188 --date 2026-03-14")
    cli("export rounds -o", tmp_path / "rounds.XLSX")
    sheet = openpyxl.load_workbook(io.BytesIO((tmp_path / "rounds.XLSX").read_bytes())).active
    assert [(cell.value, cell.data_type) for cell in sheet["D"][1:]] == [
        *(("=1+1", "s"), ("#REF!", "s"), ("007", "s"))
    ]
    assert (sheet["A2"].value.date(), sheet["E2"].value) == (dt.date(2026, 3, 14), 62)
    assert (sheet.freeze_panes, sheet["A1"].font.bold) == ("A2", True)
    cli("export standings --tonight --lang fr -o", tmp_path / "standings.xlsx")
    assert openpyxl.load_workbook(tmp_path / "standings.xlsx").active["A1"].value == "rank"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"\0" * 100 + data[100:],
        lambda data: data[:8192] + b"\xff" * (len(data) - 8192),
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"CREATE TABLE seats", b"CREATE \xffABLE seats"),
        lambda data: data.replace(b"Jean-Luc", b"Jean\xffLuc"),
    ],
)
def test_a_damaged_club_is_set_aside_and_restored_when_asked(cli, tmp_path, spoil):
    cli("import", SAMPLES / "long.csv")
    cli("backup", file := tmp_path / "club.backup")
    Path(cli.db).write_bytes(damaged := spoil(Path(cli.db).read_bytes()))
    assert cli.run("backup", file).exit_code == cli.run("verify").exit_code == 1
    assert cli.problem("restore", file)["code"] == "needs_confirmation"
    cli("restore --yes", file)
    assert points(cli) == EXPECTED["long.csv"]["points"]
    assert [aside.read_bytes() for aside in tmp_path.glob("club.db.damaged-*")] == [damaged]


def test_a_missing_club_is_restored_without_a_question_and_only_from_a_backup(cli, tmp_path):
    cli("import", SAMPLES / "long.csv")
    assert cli.json("backup", file := tmp_path / "club.backup")["contents"]["rounds"] == 16
    new = Cli(tmp_path / "new.db")
    assert new.problem("restore", SAMPLES / "long.csv")["code"] == "not_a_backup"
    assert new.problem("backup", file)["code"] == "no_database"
    assert not Path(new.db).exists()
    assert "16 rounds" in new("restore", file).stdout
    assert new.json("verify")["rounds"] == 16


DEAL = play_round(random.Random(5), 4)
LOGS = {
    "numbered, in UTF-16": "".join(
        f"Pli {n} : {' '.join(trick)}  # ok\r\n" for n, trick in enumerate(DEAL.tricks, 1)
    ).encode("utf-16"),
    "from a spreadsheet": "\n".join(
        ["sep=;", "Manche du 7 mars;;;", ";;;", "pli;carte 1;carte 2;carte 3;carte 4;pris par"]
        + [";".join([str(n), *trick, "Ana"]) for n, trick in enumerate(DEAL.tricks, 1)]
    ).encode(),
}


@pytest.mark.parametrize("log", LOGS)
def test_a_tricks_file_is_read_however_it_was_saved(cli, log):
    sheet = cli.json(f"record Ana Ben Chloé Dev --tricks - --papayoo {DEAL.die}", stdin=LOGS[log])
    assert sheet["rounds"][0]["points"] == DEAL.points


def test_an_export_asks_before_replacing_a_backup_or_another_programs_workbook(cli, tmp_path):
    cli("import", SAMPLES / "long.csv")
    cli("backup", tmp_path / "club.bak")
    openpyxl.Workbook().save(tmp_path / "mine.xlsx")
    cli("export rounds -o", tmp_path / "edited.xlsx")
    edited = openpyxl.load_workbook(tmp_path / "edited.xlsx")
    edited.properties.lastModifiedBy = "Ana"
    edited.save(tmp_path / "edited.xlsx")
    for file in (tmp_path / name for name in ("club.bak", "mine.xlsx", "edited.xlsx")):
        before = file.read_bytes()
        assert cli.problem("export rounds -o", file)["code"] == "needs_confirmation"
        assert file.read_bytes() == before
        cli("export rounds --yes -o", file)
        assert file.read_bytes() != before
