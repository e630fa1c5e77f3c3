"""Each format gives the same rows, or is refused by its own name."""

import datetime as dt
import io
import struct
import zipfile

import pytest

from papayoo_league.spreadsheets.files import limits
from papayoo_league.spreadsheets.files.opening import open_file
from tests.spreadsheets.reading.support import (
    FIRST,
    SAMPLES,
    notes,
    played,
    points_of,
    read,
    refusal,
    workbook,
)

ODS = "application/vnd.oasis.opendocument."
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def archive(parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as new:
        for name, content in parts.items():
            new.writestr(name, content)
    return saved.getvalue()


def ods(rows):
    table = f'<table:table table:name="S">{rows}</table:table>'
    return archive({"mimetype": ODS + "spreadsheet", "content.xml": table})


def row(cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def cell(text="", times=1):
    inside = f"<text:p>{text}</text:p>" if text else ""
    return f'<table:table-cell table:number-columns-repeated="{times}">{inside}</table:table-cell>'


def rows_of(data):
    return [line for _name, rows in open_file(data).sheets for line in rows]


@pytest.mark.parametrize("kind", ["ods", "xls"])
def test_a_workbook_saved_by_libreoffice_reads_as_its_csv(kind):
    data = (SAMPLES / f"wide.{kind}").read_bytes()
    assert played(data) == played((SAMPLES / "wide.csv").read_bytes())
    assert f"is an {kind.upper()} workbook" in notes(data)


@pytest.mark.parametrize("kind", ["csv", "ods", "xls", "xlsx"])
def test_formulas_comments_times_and_errors_read_the_same_from_libreoffice(kind):
    """LibreOffice 7.4 saved each of these from one workbook."""
    names = ("Éloïse", "Jean Luc", "Zoë")
    sessions = read((SAMPLES / f"libreoffice/evening.{kind}").read_bytes()).sessions
    assert [(str(one.date), one.players, points_of(one), one.friendly) for one in sessions] == [
        ("2025-03-21", names, ((88, 91, 71), (100, 0, 150)), False),
        ("2025-03-28", names, ((50, 50, 150), (125, 125, 0)), True),
    ]
    score, date = refusal((SAMPLES / f"libreoffice/errors.{kind}").read_bytes()).hints[:2]
    assert "5: Éloïse has “#N/A”" in score
    assert "6: “#DIV/0!” is not a date" in date


@pytest.mark.parametrize("kind", ["ods", "xls"])
def test_merged_cells_cover_their_rows(kind):
    assert played((SAMPLES / f"libreoffice/merged.{kind}").read_bytes()) == [FIRST]


def test_a_mac_file_is_asked_about_and_keeps_its_accents():
    data = (SAMPLES / "mac-roman.csv").read_bytes()
    assert refusal(data).choices["mac-roman"] == "Éloïse, Benoît, Zoë"
    assert played(data, encoding="mac-roman") == [
        (dt.date(2026, 3, 14), ("Éloïse", "Benoît", "Zoë"), ((62, 10, 178),))
    ]
    assert "Mac Roman" in notes(data, encoding="mac-roman")


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b"%PDF-1.7", "PDF"),
        (b"\xff\xd8\xff\xe0", "picture"),
        (b"\0\0\0\x18ftypheic", "picture"),
        (b"SQLite format 3\0", "backup"),
        (b"\x1f\x8b\x08", "archive"),
        (b"{\\rtf1", "word processor"),
        (b"<!-- saved -->\n<HTML><table>", "web page"),
        (b'<?xml version="1.0"?><Workbook>', "XML"),
        (b'[{"player": "Ana"}]', "JSON"),
        (archive({"scores.csv": ""}), "archive"),
        (archive({"word/document.xml": ""}), "word processor"),
        (archive({"xl/workbook.bin": ""}), "xlsb"),
        (archive({"Index/Document.iwa": ""}), "Numbers"),
        (archive({"mimetype": ODS + "text", "content.xml": ""}), "word processor"),
        (archive({"META-INF/manifest.xml": "<manifest:encryption-data/>"}), "password"),
        (OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
        (OLD_OFFICE + "WordDocument".encode("utf-16-le"), "word processor"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_format_is_named_and_told_how_to_save(data, name):
    refused = refusal(data)
    assert refused.code == "unsupported_format"
    assert name in refused.detail
    assert "XLSX or CSV" in refused.detail


@pytest.mark.parametrize("name", ["wide.ods", "wide.xls"])
def test_a_workbook_cut_short_is_damaged(name):
    assert "damaged" in refusal((SAMPLES / name).read_bytes()[:2000]).detail


@pytest.mark.parametrize(
    "data",
    [
        workbook({"S": [["Ana_x000D_"]]}),
        ods(row(cell("Ana_x000D_"))),
        b"Ana_x000D_",
    ],
    ids=["xlsx", "ods", "csv"],
)
def test_an_escaped_line_break_does_not_stay_in_a_name(data):
    [(_line, [name])] = rows_of(data)
    assert name.strip() == "Ana"


def test_an_xls_file_whose_sectors_go_round_is_damaged():
    data = (SAMPLES / "libreoffice/merged.xls").read_bytes()
    chain = struct.pack("<4i", 1, 2, 3, 4)
    assert "damaged" in refusal(data.replace(chain, struct.pack("<4i", 1, 2, 3, 0))).detail


def test_repeats_and_far_away_cells_keep_their_places():
    data = ods(
        row(cell("a", 2), 2) + row(cell(times=16384), 900_000) + row(cell("", 999) + cell("z"))
    )
    assert rows_of(data) == [(1, ["a", "a"]), (2, ["a", "a"]), (900_003, [""] * 999 + ["z"])]


@pytest.mark.parametrize(
    ("rows", "measure"),
    [
        (row(cell("1"), 10**12), "rows"),
        (row(cell("1", 10**12)), "columns"),
        (row(cell("1", limits.MAX_COLUMNS), limits.MAX_ROWS), "unpacked_bytes"),
    ],
)
def test_repeats_past_a_limit_are_refused_before_they_are_made(rows, measure):
    assert refusal(ods(rows)).facts["measure"] == measure
