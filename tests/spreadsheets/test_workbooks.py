"""Writing XLSX, and reading it as other programs write it."""

import datetime as dt
import io
import zipfile

import openpyxl
import pytest
import xlsxwriter
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS

from papayoo_league.spreadsheets import writing
from papayoo_league.spreadsheets.files import limits
from tests.spreadsheets.reading.support import (
    DAY,
    FIRST,
    ROWS,
    SAMPLES,
    faults,
    played,
    refusal,
    rewritten,
    workbook,
)
from tests.spreadsheets.test_formats import archive, rows_of
from tests.support.clubs import refused

SHEET = "xl/worksheets/sheet1.xml"
TEXTS = ["=1+1", "#REF!", "-Al", "007", "<r>&amp;</r>", '</row><c r="A2"', 'No 3"', "Zoë 🂡", "TRUE"]
VALUES = [*TEXTS, 0, 1, -62, 0.1, 1234.56789, True, False, dt.date(2026, 3, 14), None]


def written(title, header, rows):
    return writing.to_xlsx(writing.Grid(title, header, rows))


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        return {name: book.read(name) for name in book.namelist()}


def with_rows(xml):
    parts = parts_of(written("Sheet", ["name"], []))
    sheet = f'<worksheet xmlns="{SHEET_MAIN_NS}"><sheetData>{xml}</sheetData></worksheet>'
    return archive(parts | {SHEET: sheet})


def test_every_kind_of_value_is_written_as_it_is_meant():
    rows = [(value, dt.date(1920, 1, 1)) for value in VALUES]
    sheet = openpyxl.load_workbook(io.BytesIO(written("A: B", ["a", "b"], rows))).active
    heading, *cells = sheet["A"]
    read = [cell.value.date() if cell.is_date else cell.value for cell in cells]
    assert list(map(repr, read)) == list(map(repr, VALUES))
    assert {cell.data_type for cell in cells[: len(TEXTS)]} == {"s"}
    assert [cell.value for cell in cells if cell.quotePrefix] == TEXTS[:3]
    assert (sheet["B2"].value, heading.font.b, cells[0].font.b) == ("1920-01-01", True, False)
    assert (sheet.title, sheet.freeze_panes, sheet.print_title_rows) == ("A- B", "A2", "$1:$1")
    assert sheet.auto_filter.ref == f"A1:B{len(rows) + 1}"
    assert int(sheet.column_dimensions["B"].width) == 14


def test_text_that_looks_like_excels_escapes_comes_back():
    row = ["_x000D_", "_x005F_x0041_"]
    assert rows_of(written("Sheet", ["a", "b"], [row]))[1] == (2, row)


def test_more_rows_than_excel_holds_are_refused(monkeypatch):
    monkeypatch.setattr(writing, "EXCEL_ROWS", 3)
    assert len(rows_of(written("Sheet", ["a"], [[1]] * 2))) == 3
    with refused("too_many_rows"):
        written("Sheet", ["a"], [[1]] * 3)


def test_an_export_is_untouched_until_another_program_saves_it(tmp_path):
    def is_untouched(data):
        (tmp_path / "a.xlsx").write_bytes(data)
        return writing.is_untouched_export(tmp_path / "a.xlsx")

    def saved_by(name):
        old, new = (b">%s</cp:lastModifiedBy>" % one for one in (b"papayoo-league", name))
        return rewritten(ours, lambda xml: xml.replace(old, new), "docProps/core.xml")

    ours = written("Sheet", ["a"], [[1]])
    assert is_untouched(ours)
    assert is_untouched((SAMPLES / "rounds-1.0.0.xlsx").read_bytes())
    assert is_untouched((SAMPLES / "rounds-1.1.0.xlsx").read_bytes())
    assert not any(map(is_untouched, [saved_by(b"Ana"), saved_by(b""), workbook({"S": ROWS})]))


@pytest.mark.parametrize(
    ("name", "totals"),
    [
        ("drop-down.xlsx", {"Ana": 162, "Ben": 50, "Chloé": 288}),
        ("inline-text.xlsx", {"Ana": 62, "Ben": 0, "Dev": 188}),
    ],
)
def test_a_drop_down_list_or_inline_text_changes_no_score(name, totals):
    [(_date, players, rounds)] = played((SAMPLES / name).read_bytes())
    assert dict(zip(players, map(sum, zip(*rounds, strict=True)), strict=True)) == totals


def test_a_formulas_0_is_a_score_unless_the_workbook_asks_to_be_recalculated():
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for line, row in enumerate([*ROWS[:2], [DAY, 2, 100, "=250-C3-E3", 150]]):
            sheet.write_row(line, 0, [str(cell) for cell in row])
    assert faults(data.getvalue()) == [(3, "unsaved_formula")]
    saved = rewritten(
        data.getvalue(), lambda xml: xml.replace(b' fullCalcOnLoad="1"', b""), "xl/workbook.xml"
    )
    assert played(saved) == [FIRST]


def test_a_formula_that_gives_empty_text_is_a_blank():
    xml = '<row><c t="str"><f>""</f><v></v></c><c><v>8</v></c></row>'
    assert rows_of(with_rows(xml)) == [(1, ["", "8"])]


@pytest.mark.parametrize(
    ("part", "before", "filler", "times", "measure"),
    [
        ("xl/styles.xml", b"</fonts>", b"<font/>", limits.MAX_PART_BYTES // 6, "unpacked_bytes"),
        (SHEET, b"</row></sheetData>", b"<c/>", limits.MAX_PART_BYTES // 3, "unpacked_bytes"),
        (SHEET, b"</sheetData>", b"<row/>", 2 * limits.MAX_ROWS, "rows"),
        (SHEET, b"</sheetData>", b"<row><c/></row>", limits.MAX_ROWS + 1_000, "rows"),
    ],
)
def test_a_small_file_that_unpacks_past_a_limit_is_refused_unparsed(
    monkeypatch, part, before, filler, times, measure
):
    monkeypatch.setattr("papayoo_league.spreadsheets.files.xlsx.load_workbook", None)
    data = workbook({"S": ROWS})
    data = rewritten(data, lambda xml: xml.replace(before, filler * times + before), part)
    assert refusal(data).facts["measure"] == measure


def test_a_strict_workbook_is_read():
    strict = {SHEET_MAIN_NS: "spreadsheetml/main", REL_NS: "officeDocument/relationships"}
    parts = parts_of(workbook({"S": ROWS}))
    for usual, name in strict.items():
        new = f"http://purl.oclc.org/ooxml/{name}".encode()
        parts = {part: xml.replace(usual.encode(), new) for part, xml in parts.items()}
    assert played(archive(parts)) == [FIRST]


@pytest.mark.parametrize(
    ("before", "odd"),
    [
        (b"</fills>", b"<fill/>"),
        (b"</fonts>", b'<font><color rgb="red"/><family val="99"/></font>'),
    ],
)
def test_styles_that_break_the_standard_change_no_date_or_score(before, odd):
    data = workbook({"S": ROWS})
    data = rewritten(data, lambda xml: xml.replace(before, odd + before), "xl/styles.xml")
    assert played(data) == [FIRST]


def test_a_merged_range_as_large_as_the_sheet_is_not_built():
    merged = b'</sheetData><mergeCells><mergeCell ref="G1:XFD1048576"/></mergeCells>'
    data = rewritten(workbook({"S": ROWS}), lambda xml: xml.replace(b"</sheetData>", merged))
    assert played(data) == [FIRST]


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ('<c r="A{n}"><v>7</v></c><c><v>8</v></c>', ["7", "8"]),
        ('<c r="A{n}"><v>7</v></c><c t="n" r="C{n}"><v>8</v></c>', ["7", "", "8"]),
        ('<c r="A{n}" s="0"/><c r="B{n}"><v>8</v></c><c r="C{n}" s="0"/>', ["", "8"]),
        ('<c r="A{n}" t="str"><v>{n}"</v></c>', ['{n}"']),
        ('<c r="A{n}" t="str"><v><![CDATA[a</row>b]]></v></c>', ["a</row>b"]),
        ('\n  <c r="AA{n}"><v>7</v></c>\n', [*[""] * 26, "7"]),
    ],
)
def test_rows_written_in_other_ways_read_the_same_each_time(row, cells):
    xml = "".join(f'<row r="{n}">{row.format(n=n)}</row>' for n in (1, 2, 5))
    assert rows_of(with_rows(f"{xml}<row><c><v>9</v></c></row>")) == [
        *((n, [cell.format(n=n) for cell in cells]) for n in (1, 2, 5)),
        (6, ["9"]),
    ]


def test_a_number_is_a_date_where_its_format_says_so():
    own = ["jj/mm/aaaa", '0" days"', "[Red]0", "[$-40C]d mmmm", "[h]", r"0\d", "0_m", "0;dd"]
    formats = [*BUILTIN_FORMATS.values(), *own]
    book, data = openpyxl.Workbook(), io.BytesIO()
    for line, number_format in enumerate(formats, 1):
        book.active.cell(line, 1, 46_095).number_format = number_format
    book.save(data)
    read = [cell for _line, [cell] in rows_of(data.getvalue())]
    assert read == ["2026-03-14" if is_date_format(one) else "46095" for one in formats]
