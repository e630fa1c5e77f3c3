"""Importing from the browser."""

import io
import re

import pytest

from papayoo_league.club.competitions import leagues
from papayoo_league.club.people import players
from papayoo_league.spreadsheets.files import limits
from papayoo_league.transfers import past_imports
from papayoo_league.web import uploads
from tests.support.commands import PROJECT

SAMPLES = PROJECT / "tests/spreadsheets/samples"
HEADER = "date,round,Michel,Ben,Chloé\n"
NIGHT = "2025-03-21,1,62,40,148\n2025-03-21,2,100,50,100\n"
LATER = "date,round,Michell,Ben,Mimi\n2025-03-28,1,10,40,200\n"


@pytest.fixture
def admin(web):
    return web.visitor("admin")


def upload(visitor, content, name="scores.csv"):
    data = content.encode() if isinstance(content, str) else content
    page = visitor.get("/organiser/import")
    return visitor.press(page, "Read the file", file=(io.BytesIO(data), name))


def again(visitor, page, **choices):
    return visitor.press(page, "Preview again", **choices)


def can_import(page):
    return any("Import" in form.buttons for form in page.forms)


def aliases(web):
    return {one.name: one.aliases for one in web.read(players.search)}


def test_a_file_is_previewed_then_imported_then_undone(web_on_both):
    web, admin = web_on_both, web_on_both.visitor("admin")
    preview = upload(admin, HEADER + NIGHT, "saison été.csv")
    assert "It would add Sessions 1 Rounds 2" in preview.text
    assert "Michel 62 100 162" in preview.text
    assert "2 2025-03-21 1 62 40 148" in preview.text
    assert web.read(players.search) == []

    done = admin.press(preview, "Import")
    assert "Imported from saison été.csv: 1 session and 2 rounds." in done.text
    [made] = web.read(past_imports.search)
    assert made.actor == "admin"
    assert "no longer on the server" in admin.press(preview, "Import").text
    assert not can_import(upload(admin, HEADER + NIGHT))

    asked = admin.press(done, f"Undo import {made.id}")
    assert web.read(past_imports.search) == [made]
    assert "The import of saison été.csv was undone." in admin.press(asked, "Remove them").text
    assert web.read(players.search) == []
    assert "already undone" in admin.press(asked, "Remove them").text


@pytest.mark.parametrize(
    ("sample", "says", "choice", "then"),
    [
        (
            "ambiguous-dates",
            "Use “Day first” or “Month first”.",
            {"day_first": "false"},
            "2025-07-03",
        ),
        ("score-pad", "with “Date of undated scores”", {"date": "2024-05-17"}, "2024-05-17"),
        ("two-miscounts", "Line 4:", {"annul_faulty": "on"}, "2 faults were passed over"),
    ],
)
def test_a_refused_reading_is_put_right_on_the_page(admin, sample, says, choice, then):
    refused = upload(admin, (SAMPLES / f"{sample}.csv").read_bytes())
    assert (refused.status, can_import(refused)) == (422, False)
    assert says in refused.text
    assert not re.search(r"--\w|papayoo-league", refused.text)
    preview = again(admin, refused, **choice)
    assert then in preview.text
    assert "Imported from" in admin.press(preview, "Import").text


def test_columns_are_stated_for_a_file_in_which_nothing_was_found(web, admin):
    refused = upload(admin, "2025-03-21,Ana,62\n2025-03-21,Ben,40\n2025-03-21,Chloé,148\n")
    assert "No scores were found" in refused.text
    half = again(admin, refused, **{"column:@B": "player"})
    assert "Say which columns hold the names and the points." in half.text
    admin.press(again(admin, half, **{"column:@C": "points"}), "Import")
    assert web.points() == [[62, 40, 148]]


def test_a_column_has_one_field_once_its_header_is_found(admin):
    refused = upload(admin, "Lequel,Combien\nAna,62\nBen,40\nChloé,148\n")
    found = again(admin, refused, **{"column:@A": "player", "column:@B": "points"})
    fields = found.form("Preview again").fields
    assert [name for name in fields if name.startswith("column:")] == ["column:@A", "column:@B"]


def test_the_layout_and_running_totals_are_overruled(web, admin):
    refused = upload(admin, "Lequel,Aller,Retour\nAna,62,162\nBen,40,90\nChloé,148,248\n")
    faulty = again(admin, refused, layout="pad", date="2025-03-21", running_totals="false")
    assert "500" in faulty.text
    assert not can_import(faulty)
    admin.press(again(admin, faulty, running_totals="true"), "Import")
    assert web.points() == [[62, 40, 148], [100, 50, 100]]


def test_a_choice_that_spoils_the_reading_can_be_taken_back(admin):
    preview = upload(admin, HEADER + NIGHT)
    assert "Automatic: One player's points" in preview.text
    spoilt = again(admin, preview, **{"column:Ben": "ignore"})
    assert spoilt.form("Preview again").fields["column:Ben"] == "ignore"
    assert not can_import(spoilt)
    assert can_import(again(admin, spoilt, **{"column:Ben": ""}))


def test_new_names_are_matched_to_players_until_the_import_is_undone(web_on_both):
    web, admin = web_on_both, web_on_both.visitor("admin")
    admin.press(upload(admin, HEADER + NIGHT), "Import")
    preview = upload(admin, LATER)
    assert "Michell looks like Michel A new player The same as Michel" in preview.text

    twice = again(admin, preview, **{"same:Michell": "Michel", "same:Mimi": "michel"})
    assert "“Mimi” is taken as" in twice.text
    assert not can_import(twice)
    unknown = again(admin, twice, **{"same:Mimi": "Clhoé"})
    assert "Nobody in the club is called Clhoé." in unknown.text
    no_scores = again(admin, unknown, layout="long", **{"same:Mimi": "Chloé"})
    done = admin.press(again(admin, no_scores, layout=""), "Import")
    assert aliases(web) == {"Ben": (), "Chloé": ("Mimi",), "Michel": ("Michell",)}
    assert "There is nothing new in it." in upload(admin, LATER).text

    last = web.read(past_imports.search)[-1]
    admin.press(admin.press(done, f"Undo import {last.id}"), "Remove them")
    assert aliases(web) == {"Ben": (), "Chloé": (), "Michel": ()}


def test_two_new_names_of_one_file_become_one_player(web, admin):
    preview = upload(admin, HEADER + NIGHT + LATER)
    done = admin.press(again(admin, preview, **{"same:Michell": "Michel"}), "Import")
    assert aliases(web) == {"Ben": (), "Chloé": (), "Michel": ("Michell",), "Mimi": ()}
    admin.press(admin.press(done, "Undo import 1"), "Remove them")
    assert aliases(web) == {}


def test_a_differing_session_is_added_only_when_ticked(web, admin):
    admin.press(upload(admin, HEADER + NIGHT), "Import")
    preview = upload(admin, HEADER + NIGHT.replace("100,50,100", "101,50,99"))
    assert "differs from session 1." in preview.text
    assert not can_import(preview)
    admin.press(again(admin, preview, add_differing="on"), "Import")
    assert web.points(2)[1] == [101, 50, 99]


def test_the_preview_comes_back_if_the_club_changed_meanwhile(web, admin):
    preview = upload(admin, HEADER + NIGHT)
    web.write(players.add, "Ben")
    second = admin.press(preview, "Import")
    assert (second.status, web.read(past_imports.search)) == (409, [])
    assert "New players Chloé and Michel" in second.text
    assert "Imported from" in admin.press(second, "Import").text


def test_a_choice_is_previewed_before_it_is_imported(web, admin):
    preview = upload(admin, "Date,Manche,Ana,Ben,Chloé\n07/03/2025,1,62,40,148\n")
    second = admin.press(preview, "Import", day_first="false")
    assert "Nothing was imported yet" in second.text
    assert web.read(past_imports.search) == []
    admin.press(second, "Import")
    assert "2025-07-03" in admin.get("/sessions/1.json").html


def test_a_closed_league_refuses_the_preview(web, admin, cli):
    admin.press(upload(admin, HEADER + NIGHT), "Import")
    cli("league create Spring --from 2025-01-01 --to 2025-06-30")
    web.write(leagues.close, 1, yes=True)
    preview = upload(admin, LATER)
    assert "The league Spring is closed" in preview.text
    assert not can_import(preview)


@pytest.mark.parametrize(
    ("content", "name", "says"),
    [
        (b"", "", "Choose a file first."),
        (b"", "empty.csv", "No scores were found"),
        (b"%PDF-1.4", "scores.pdf", "This is a PDF file"),
        (b"PK\x03\x04broken", "scores.xlsx", "XLSX"),
    ],
)
def test_what_is_no_spreadsheet_is_refused_in_words(admin, content, name, says):
    page = upload(admin, content, name)
    assert (page.status, can_import(page)) == (422, False)
    assert says in page.text


def test_a_file_over_the_limit_is_refused_with_the_form(admin, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", limits.MEGABYTE)
    page = upload(admin, b"1" * 2 * limits.MEGABYTE)
    assert "larger than 1 MB" in page.text
    assert page.form("Read the file")


def test_a_staged_file_expires(admin, monkeypatch):
    preview = upload(admin, HEADER + NIGHT)
    monkeypatch.setattr(uploads, "KEPT_SECONDS", 0)
    assert "Choose it again." in admin.press(preview, "Import").text


def test_a_mistyped_date_is_kept_and_the_file_with_it(admin):
    page = again(admin, upload(admin, HEADER + NIGHT), date="21 mars", **{"column:Ben": "total"})
    fields = page.form("Preview again").fields
    assert (fields["date"], fields["column:Ben"]) == ("21 mars", "total")
    assert can_import(again(admin, page, date="", **{"column:Ben": ""}))


def test_cells_and_names_are_never_markup(admin):
    page = upload(admin, 'date,round,<i>Ana,"B""en",Chloé\n' + NIGHT, "<i>.csv")
    assert "i" not in page.tags
    assert page.form("Import").fields['column:B"en'] == ""


@pytest.mark.parametrize(("role", "status"), [(None, 303), ("scorer", 403)])
def test_only_an_admin_is_let_in_and_before_the_file_is_read(web, role, status):
    client, body = web.visitor(role).client, io.BytesIO(b"x" * 1000)
    assert client.get("/organiser/import").status_code == status
    assert client.post("/organiser/import/1/undo").status_code == status
    kind = "multipart/form-data; boundary=x"
    sent = client.post("/organiser/import", input_stream=body, content_type=kind)
    assert (sent.status_code, body.tell()) == (status, 0)


def test_an_upload_from_another_site_is_refused(admin):
    sent = admin.client.post("/organiser/import", data={"file": (io.BytesIO(b"x"), "x.csv")})
    assert sent.status_code == 403


def test_each_doubt_is_asked_in_turn_and_the_answers_are_kept(web, admin):
    rows = "date,Lucía,Ben,Cy\r2025-03-14,188,91,221\r2025-03-21,328,301,371\r"
    page = upload(admin, rows.encode("mac-roman"))
    assert "Luc’a Lucía" in page.text
    assert not can_import(page)
    page = admin.press(page, "Read it that way", encoding="mac-roman")
    assert "That session alone gave Lucía 140" in page.text
    page = admin.press(page, "Read it that way", season_totals="false")
    assert "Rounds 6" in page.text
    page = again(admin, page, season_totals="true")
    assert "2 sessions and 4 rounds" in admin.press(page, "Import").text
    assert "Lucía" in aliases(web)


def test_an_encoding_that_does_not_fit_can_be_taken_back(admin):
    page = again(admin, upload(admin, (HEADER + NIGHT).encode("cp1252")), encoding="utf-8")
    assert "not UTF-8 text" in page.text
    assert can_import(again(admin, page, encoding=""))


def test_a_bg_stats_file_is_previewed_and_its_faulty_plays_can_be_left_out(admin):
    log = (SAMPLES / "night.bgsplay").read_bytes()
    faulty = upload(admin, log.replace(b"288", b"280"))
    assert "Play of 2026-03-06 21:00" in faulty.text
    assert "1 fault was passed over" in again(admin, faulty, annul_faulty="on").text
    assert "1 session and 2 rounds" in admin.press(upload(admin, log), "Import").text


@pytest.mark.parametrize(
    ("sample", "answer", "shown"),
    [
        ("absent-as-zero.csv", {"zero_is_absent": "true"}, "taken to be absent: Eve"),
        ("year-first.csv", {"year_first": "true"}, "2025-03-14 to 2026-01-09"),
        ("two-ways.csv", {"read_columns": "B,C,D,F"}, "Ana, Ben, Cy and Eve"),
    ],
)
def test_an_answer_is_kept_until_the_import(admin, sample, answer, shown):
    page = admin.press(upload(admin, (SAMPLES / sample).read_bytes()), "Read it that way", **answer)
    assert shown in again(admin, page).text
    assert "Imported from" in admin.press(page, "Import").text
