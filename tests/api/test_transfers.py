import io

import openpyxl
import pytest

from tests.support.commands import PROJECT

SAMPLES = PROJECT / "tests/spreadsheets/samples"


def upload(name):
    return {"data": (SAMPLES / name).read_bytes(), "content_type": "text/csv"}


def test_an_admin_imports_once_and_undoes_it(api):
    assert api.post("/imports?dry_run=true", status=200, **upload("long.csv"))["id"] is None
    done = api.post("/imports?file=2025.csv", status=201, **upload("french-excel.csv"))
    assert (done["sessions"], done["rounds"]) == (4, 16)
    assert api.post("/imports", status=200, **upload("long.csv"))["known"] == 4
    [listed] = api.get("/imports", role="admin")["items"]
    assert (listed["file"], listed["actor"]) == ("2025.csv", "admin")
    assert len(api("DELETE", f"/imports/{done['id']}")["removed_players"]) == 7
    assert api.get("/standings")["items"] == []


def test_only_an_admin_imports(sqlite_api):
    assert (
        sqlite_api.problem("POST", "/imports", role="scorer", **upload("long.csv"))["status"] == 403
    )


def test_a_faulty_or_ambiguous_upload_is_a_problem_that_a_parameter_settles(sqlite_api):
    problem = sqlite_api.problem("POST", "/imports", **upload("two-miscounts.csv"))
    assert [fault["line"] for fault in problem["faults"]] == [4, 11]
    ambiguous = upload("ambiguous-dates.csv")
    assert sqlite_api.problem("POST", "/imports", **ambiguous)["code"] == "ambiguous_dates"
    assert sqlite_api.post("/imports?day_first=false", **ambiguous)["first"] == "2025-07-03"


@pytest.mark.parametrize("table", ["standings", "ratings", "sessions", "rounds"])
def test_a_download_is_what_the_command_exports(sqlite_api, cli, table):
    cli("import", SAMPLES / "long.csv")
    exported = cli(f"export {table}").stdout_bytes
    assert sqlite_api.send("GET", f"/{table}.csv", role=None).data == exported
    book = openpyxl.load_workbook(io.BytesIO(sqlite_api.send("GET", f"/{table}.xlsx").data))
    assert book.active.max_row == len(exported.splitlines())


def test_a_private_clubs_downloads_need_a_token(sqlite_api, cli):
    cli("club edit --private")
    assert sqlite_api.problem("GET", "/rounds.csv", role=None)["status"] == 401


def test_a_refused_upload_names_parameters_and_not_options(sqlite_api):
    def detail(name, query=""):
        return str(sqlite_api.problem("POST", f"/imports{query}", **upload(name)))

    assert "Use day_first=true or day_first=false." in detail("ambiguous-dates.csv")
    assert "with date=YYYY-MM-DD." in detail("score-pad.csv")
    assert "with day_first=false." in detail("french-excel.csv", "?day_first=false")


def test_parameters_overrule_how_an_upload_is_read(sqlite_api, cli):
    cli("player add Michel")
    pad = "Lequel,Aller,Retour,Bières\nMimi,62,162,1\nBen,40,90,2\nChloé,148,248,0\n"
    sent = {"data": pad.encode(), "content_type": "text/csv"}
    path = "/imports?date=2025-03-21&layout=pad&running_totals=true&same_player=Mimi%3DMichel"
    wrong = sqlite_api.problem("POST", f"{path}&column=@D%3Dbeers", **sent)
    assert wrong["errors"][0]["field"] == "column[0]"
    assert sqlite_api.problem("POST", f"{path}&column=X%3Dignore", **sent)["columns"] == ["X"]
    done = sqlite_api.post(f"{path}&column=@D%3Dignore&column=Lequel%3Dplayer", **sent)
    assert (done["rounds"], done["new_players"]) == (2, ["Ben", "Chloé"])


def test_an_import_follows_the_clubs_zone(sqlite_api, cli):
    cli("club edit --timezone America/Montreal")
    done = sqlite_api.post("/imports", status=201, **upload("utc.csv"))
    assert (done["sessions"], done["last"]) == (1, "2026-03-06")


def test_bg_stats_plays_are_imported_once(sqlite_api):
    log = upload("night.bgsplay") | {"content_type": "application/json"}
    assert sqlite_api.post("/imports", status=201, **log)["rounds"] == 2
    assert sqlite_api.post("/imports", status=200, **log)["known"] == 1


def test_text_that_reads_two_ways_needs_its_encoding(sqlite_api):
    data = "date,João,Ben,Cy\n2026-03-06,62,0,188\n".encode("mac-roman")
    sent = {"data": data, "content_type": "text/csv"}
    assert sqlite_api.problem("POST", "/imports", **sent)["choices"]["mac-roman"] == "João"
    assert "João" in sqlite_api.post("/imports?encoding=mac-roman", **sent)["new_players"]


def test_totals_that_may_include_the_earlier_sessions_need_an_answer(sqlite_api):
    data = "date,Ana,Ben,Cy\n2025-03-14,188,91,221\n2025-03-21,328,301,371\n"
    sent = {"data": data, "content_type": "text/csv"}
    asked = sqlite_api.problem("POST", "/imports", **sent)
    assert (asked["code"], asked["option"]) == ("ambiguous_totals", "season_totals")
    assert sqlite_api.post("/imports?season_totals=true", **sent)["rounds"] == 4
