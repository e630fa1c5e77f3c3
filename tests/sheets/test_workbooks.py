"""Rows are written and read without openpyxl, so it is what they are checked against."""

import datetime as dt
import io
import zipfile
from random import Random

import openpyxl
import pytest
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format

from papayoo_league.sheets import workbooks
from papayoo_league.sheets.files import limits
from tests.sheets.test_formats import archive, rows_of
from tests.support.clubs import refused

TEXTS = ["=1+1", "#REF!", "-Al", "007", "<r>&amp;</r>", '</row><c r="A2"', 'No 3"', "Zoë 🂡", "TRUE"]
VALUES = [*TEXTS, 0, 1, -62, 1.0, 0.1 + 0.2, True, False, dt.date(2026, 3, 14), None]


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        return {name: book.read(name) for name in book.namelist()}


def with_rows(xml):
    parts = parts_of(workbooks.write("Sheet", ["name"], []))
    sheet = f"<worksheet><sheetData>{xml}</sheetData></worksheet>"
    return archive(parts | {"xl/worksheets/sheet1.xml": sheet})


def test_every_kind_of_value_is_written_as_it_is_meant():
    rows = [(value, dt.date(1920, 1, 1)) for value in VALUES]
    sheet = openpyxl.load_workbook(io.BytesIO(workbooks.write("A: B", ["a", "b"], rows))).active
    heading, *cells = sheet["A"]
    read = [cell.value.date() if cell.is_date else cell.value for cell in cells]
    assert list(map(repr, read)) == list(map(repr, VALUES))
    assert {cell.data_type for cell in cells[: len(TEXTS)]} == {"s"}
    assert [cell.value for cell in cells if cell.quotePrefix] == TEXTS[:3]
    assert (sheet["B2"].value, heading.font.b, cells[0].font.b) == ("1920-01-01", True, False)
    assert (sheet.title, sheet.freeze_panes, sheet.print_title_rows) == ("A- B", "A2", "$1:$1")
    assert sheet.auto_filter.ref == f"A1:B{len(rows) + 1}"
    assert sheet.column_dimensions["B"].width == 14


def test_text_that_looks_like_excels_escapes_comes_back():
    row = ["_x000D_", "_x005F_x0041_"]
    assert rows_of(workbooks.write("Sheet", ["a", "b"], [row]))[1] == (2, row)


def test_more_rows_than_excel_holds_are_refused(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_ROWS", 3)
    assert len(rows_of(workbooks.write("Sheet", ["a"], [[1]] * 2))) == 3
    with refused("too_many_rows"):
        workbooks.write("Sheet", ["a"], [[1]] * 3)


@pytest.mark.parametrize("chunk", [limits.CHUNK_BYTES, 2_000, 50])
def test_cells_seen_before_read_as_they_did_the_first_time(monkeypatch, chunk):
    def text(value):
        return "" if value is None else str(value).lower() if type(value) is bool else str(value)

    rng = Random(1)
    rows = [[*rng.choices(VALUES, k=3), rng.choice([None, 5])] for _line in range(1_200)]
    data = workbooks.write("Sheet", "abcd", rows)
    monkeypatch.setattr(limits, "CHUNK_BYTES", chunk)
    read = {line: cells + [""] * (4 - len(cells)) for line, cells in rows_of(data)[1:]}
    assert read == {n: list(map(text, row)) for n, row in enumerate(rows, 2) if set(row) != {None}}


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
