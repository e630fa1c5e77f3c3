"""A simulated night's scores, and ways to write them down."""

import datetime as dt
import io
import textwrap
import zipfile
from pathlib import Path
from zoneinfo import ZoneInfo

import openpyxl
import pytest

from papayoo_league.errors import Refusal
from papayoo_league.spreadsheets.reading.overrides import Overrides
from papayoo_league.spreadsheets.reading.reader import read_scores
from papayoo_league.spreadsheets.reading.results import Occasion

SAMPLES = Path(__file__).parent.parent / "samples"
DAY = dt.date(2025, 3, 21)
FIRST = (DAY, ("Max", "Mars", "Jo"), ((88, 91, 71), (100, 0, 150)))
SECOND = (DAY, ("Max", "Mars", "Jo", "Zoë"), ((40, 98, 112, 0), (33, 65, 105, 47)))
ROWS = [
    ["Date", "Manche", "Max", "Mars", "Jo"],
    [DAY, 1, 88, 91, 71],
    [DAY, 2, 100, 0, 150],
]


def read(content, progress=None, zone="UTC", **options):
    if isinstance(content, str):
        content = textwrap.dedent(content).lstrip("\n").encode()
    occasion = Occasion(ZoneInfo(zone))
    return read_scores(content, Overrides(**options), occasion, progress=progress)


def played(content, **options):
    return [(s.date, s.players, points_of(s)) for s in read(content, **options).sessions]


def points_of(session):
    """Its totals if it has nothing else, or else each round's points."""
    first = session.lines[0]
    return first.points if first.totals_of else tuple(line.points for line in session.lines)


def notes(content, **options):
    return "\n".join(read(content, **options).notes)


def refusal(content, **options):
    with pytest.raises(Refusal) as refused:
        read(content, **options)
    return refused.value


def faults(content, **options):
    refused = refusal(content, **options)
    assert refused.code == "faulty_sheet", refused.detail
    return [(fault["line"], fault["code"]) for fault in refused.facts["faults"]]


def workbook(sheets, merged=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def rewritten(data, change, part="xl/worksheets/sheet1.xml"):
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return saved.getvalue()
