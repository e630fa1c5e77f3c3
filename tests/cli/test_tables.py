import csv
import io

import pytest


@pytest.fixture
def night(cli):
    cli("record --rounds 1 --date 2026-03-07 --", "Chloé=62", "=1+1=0", '-Al; "B"=148', "@x=40")
    cli("record --rounds 1 Chloé=100 Dev=100 Zoë=50")
    return cli


def read(path, delimiter):
    return list(
        csv.DictReader(io.StringIO(path.read_bytes().decode("utf-8-sig")), delimiter=delimiter)
    )


def test_standings_of_tonight_and_of_dates(night):
    def names(options):
        return [item["name"] for item in night.json(f"standings {options}")["items"]]

    assert names("--tonight") == ["Zoë", "Chloé", "Dev"]
    assert names("--from 2026-03-07 --to 2026-03-07")[:2] == ["=1+1", "@x"]
    assert [item["rank"] for item in night.json("standings --tonight")["items"]] == [1, 2, 2]
    assert night.problem("standings --from 2026-03-08 --to 2026-03-07")["code"] == "invalid_dates"
    assert night.problem("standings --league Spring")["code"] == "not_found"


def test_the_csv_opens_in_excel_with_accents_numbers_and_no_formulas(night, tmp_path):
    night("export standings -o", tmp_path / "s.csv")
    header = b"\xef\xbb\xbfrank,player_id,name,sessions,wins,rounds,points,score\r\n"
    assert (tmp_path / "s.csv").read_bytes().startswith(header)
    scores = {row["name"]: row["score"] for row in read(tmp_path / "s.csv", ",")}
    assert scores.items() >= {"'=1+1": "-62.5", "'@x": "-22.5", '\'-Al; "B"': "85.5"}.items()
    assert scores["Zoë"] == "-33.3333"


@pytest.mark.parametrize("options", ["--delimiter ';'", "--lang fr"])
def test_semicolons_come_with_decimal_commas(night, tmp_path, options):
    night(f"export standings {options} -o", tmp_path / "s.csv")
    assert read(tmp_path / "s.csv", ";")[0]["score"] == "-62,5"


def test_a_pipe_gets_plain_csv_in_any_language(night):
    assert night("export standings --lang fr").stdout_bytes.startswith(b"rank,player_id,")


def test_an_export_never_overwrites_the_database(night):
    assert night.problem("export standings -o", night.db)["code"] == "unwritable_file"
    assert len(night.json("ratings")["items"]) == 6


def test_a_league_table_shows_its_rules_and_why_players_stand_where_they_do(night):
    night("league create Year --scoring places --best 1 --tie-break par,wins")
    night("player edit Dev --guest")
    shown = night("standings --league year").stdout
    for expected in ("1 session dropped", "tie-break: total against par", "guest", "highest leads"):
        assert expected in shown
    assert night.json("league edit Year --best 0 --tie-break none")["best"] is None
    assert night.json("league close Year --yes")["closed"]
    refusal = night.run("session void 1")
    assert (refusal.exit_code, 'league reopen "Year"' in refusal.stderr) == (1, True)


def test_a_players_page_has_a_chart_form_and_head_to_head(night):
    shown = night("player show chloe").stdout
    chart = shown[shown.index("Rating over time") : shown.index("Form")]
    assert chart.count("*") == 3
    assert "expected 62 a round, took 62" in shown
    assert "Zoë" in shown[shown.index("Head-to-head") :]
    assert night.json("player show chloe")["zeros"] == {"count": 0, "known": 2, "share": 0}


def test_the_sample_club_is_marked_and_never_mixed_into_a_real_one(night, tmp_path):
    assert night.problem("demo --db", night.db)["code"] == "club_not_empty"
    sample = night.json("demo --db", tmp_path / "sample.db")
    assert "simulated" in sample["name"]
    assert (sample["leagues"], sample["tournaments"]) == (2, 1)
    assert sample["rounds"] > 100
    night("verify --db", tmp_path / "sample.db")
