"""Reads the sessions in a file, by calling the other modules of this package in turn."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, day
from papayoo_league.spreadsheets.files import limits
from papayoo_league.spreadsheets.files.cells import Rows, quoted, some
from papayoo_league.spreadsheets.files.opening import open_file
from papayoo_league.spreadsheets.questions import check_accents
from papayoo_league.spreadsheets.reading import bg_stats, exports
from papayoo_league.spreadsheets.reading.checks import arrange, check_total_rows, validated
from papayoo_league.spreadsheets.reading.dates import Calendar
from papayoo_league.spreadsheets.reading.entries import Names, Scores
from papayoo_league.spreadsheets.reading.outline import Outline
from papayoo_league.spreadsheets.reading.overrides import Overrides, heading_key
from papayoo_league.spreadsheets.reading.report import MAX_LISTED_FAULTS, Report
from papayoo_league.spreadsheets.reading.results import Occasion, Sheet
from papayoo_league.spreadsheets.reading.scan import Scanner
from papayoo_league.spreadsheets.reading.score_kinds import drop_unplayed, interpret
from papayoo_league.spreadsheets.reading.sessions import Draft, gather, settle_zeros
from papayoo_league.spreadsheets.reading.summaries import (
    without_repeats,
    without_standings,
    without_summaries,
)
from papayoo_league.spreadsheets.reading.tables import SheetState

PROGRESS_ROWS = 5_000
_NO_OVERRIDES, _A_COMMAND = Overrides(), Occasion()


def read_scores(
    data: bytes,
    overrides: Overrides,
    occasion: Occasion,
    *,
    progress: Callable[[int], None] | None = None,
    outline: Outline | None = None,
) -> Sheet:
    """The sessions in a spreadsheet or in a BG Stats file."""
    if bg_stats.is_log(data):
        return bg_stats.read(data, overrides, occasion.names)
    return read_sheet(data, overrides, occasion, progress=progress, outline=outline)


def read_sheet(
    data: bytes,
    overrides: Overrides = _NO_OVERRIDES,
    occasion: Occasion = _A_COMMAND,
    *,
    progress: Callable[[int], None] | None = None,
    outline: Outline | None = None,
) -> Sheet:
    """The sessions in a spreadsheet, or a refusal that lists its faults.

    The start of a long file is tried alone first, in case it has more faults than can be listed.
    `progress` is given the number of rows read so far, every few thousand rows and after the
    last. `outline` is filled in as the file is read.
    """
    trial, zoned = None if overrides.annul_faulty else PROGRESS_ROWS, False
    while True:
        counter = _Counter(progress, trial)
        report = Report(annul_faulty=overrides.annul_faulty)
        calendar = Calendar(report, overrides, occasion)
        calendar.nights.zoned = zoned
        blank = SheetState(None, report, calendar, Names(report), overrides, outline or Outline())
        tables = _tables(data, blank, counter)
        check_accents(data, overrides.encoding, blank.names.written, occasion.names)
        zoned = calendar.nights.zoned
        if zoned and calendar.nights.skipped_midnight:
            continue  # That was a time after all.
        if not (trial and counter.cut):
            return _sheet(tables, blank)
        _check_start(tables, overrides, report)
        # At this rate, twice as far as it takes to fill the list.
        trial = 2 * trial * MAX_LISTED_FAULTS // len(report.faults) if report.faults else None


def _check_start(tables: list[Scores], overrides: Overrides, report: Report) -> None:
    """Look for faults, but only where the rest of the file could not put them right."""
    for table in tables:
        is_kept = table.place.sheet is None or (table.numbered and not table.summary)
        if is_kept and not (table.scattered or table.doubt):
            drafts = gather([table])
            arrange(drafts, report)
            settle_zeros(drafts[:-1], overrides.zero_is_absent, report)
            for draft in drafts[:-1]:
                if (draft.entries[0].number or 1) == 1:
                    validated(draft, report)
            report.take_over(table.faults)


def _sheet(tables: list[Scores], blank: SheetState) -> Sheet:
    report, calendar, overrides = blank.report, blank.calendar, blank.overrides
    if not tables:
        report.refuse_if_faulty()
        raise _unknown_layout(overrides, report.hidden)
    missing = overrides.by_heading.keys() - blank.outline.matched
    if typed := [quoted(one) for one, _meaning in overrides.columns if heading_key(one) in missing]:
        message = _("No column of scores has these headings: {items}.")
        raise Refusal("unknown_column", message.format(items=some(typed)), columns=typed)
    by_sheet = {sheet: list(own) for sheet, own in groupby(tables, lambda table: table.place.sheet)}
    drafts: list[Draft] = []
    for own in by_sheet.values():
        found = gather(own)
        arrange(found, report)
        drafts += found
    overruled = overrides.date and not calendar.in_cells and len(calendar.titles) < 2
    for draft in drafts:
        if draft.when.date and not overruled:
            draft.date = calendar.date(draft.when.date)
        elif overrides.date:
            draft.when, draft.date = draft.when._replace(date=None), overrides.date
    drafts = without_standings(without_repeats(drafts, report), report)
    doubts = [draft.scores.doubt for draft in drafts if draft.scores.doubt]
    if doubts:
        raise doubts[0]
    settle_zeros(drafts, overrides.zero_is_absent, report)
    checked = [validated(draft, report) for draft in drafts]
    for own in by_sheet.values():
        check_total_rows([table.entries for table in own], report)
    for table in tables:
        report.take_over(table.faults)
    calendar.check()
    report.refuse_if_faulty()
    _settle_dates(drafts, blank)
    sessions = blank.names.respelt(exports.joined([one for one in checked if one]))
    best = blank.names.best_spellings()
    guests = {best[name]: guest for table in tables for name, guest in table.guests.items()}
    if any(line.totals_of for session in sessions for line in session.lines):
        report.note(_("Sessions given only by their totals are kept so, with no rounds made up."))
    return Sheet(sessions, report.notes(), guests)


@dataclass
class _Counter:
    """Counts rows across a file's sheets, for the limit and for whoever waits."""

    progress: Callable[[int], None] | None
    trial: int | None
    count: int = 0
    cut: bool = False

    def counting(self, rows: Rows) -> Rows:
        for row in rows:
            self.count += 1
            if self.count == self.trial:
                self.cut = True
                return
            if self.count % PROGRESS_ROWS == 0:
                self.tell()
            yield row

    def tell(self) -> None:
        if self.count > limits.MAX_ROWS:
            raise limits.too_many_rows()
        if self.progress and not self.cut:
            self.progress(self.count)


def _tables(data: bytes, blank: SheetState, counter: _Counter) -> list[Scores]:
    report = blank.report
    tables: list[Scores] = []
    opened = open_file(data, blank.overrides.encoding)
    report.note(opened.note)
    for sheet, rows in opened.sheets:
        report.sheets.append(sheet)
        scanner = Scanner(replace(blank, sheet=sheet))
        tables += scanner.scan(counter.counting(blank.outline.sampling(sheet, rows)))
        if counter.cut:
            break
    counter.tell()
    report.hidden = opened.on_hidden()
    tables = [table for table in tables if drop_unplayed(table, report)]
    for table in tables:
        interpret(table, blank.overrides.season_totals)
    tables = without_summaries(tables, report)
    for table in tables:
        for note in table.notes:
            report.note(note)
        for heading in table.ignored:
            report.note_item(_("Columns were ignored: {items}."), heading)
        report.ignored_numeric.update(dict.fromkeys(table.ignored_numeric))
    read = {table.place.sheet for table in tables}
    for sheet in filter(None, report.sheets):
        if sheet in read:
            report.note_item(_("Sheets were read: {items}."), sheet)
        else:
            report.note_item(_("Sheets with no scores of their own were ignored: {items}."), sheet)
    return tables


def _settle_dates(drafts: list[Draft], blank: SheetState) -> None:
    calendar, given = blank.calendar, blank.overrides.date
    undated = next((draft.place for draft in drafts if draft.when.date is None), None)
    if undated and given is None:
        message = _("The scores from {place} have no date. Give one with {option}.")
        detail = message.format(place=undated, option=calendar.option_names.date)
        raise Refusal("date_needed", detail, **undated._asdict())
    calendar.settle({draft.when.date for draft in drafts})
    if given:
        message = (
            _("The date {date} was used, as asked, where the scores have none of their own.")
            if undated
            else _("The date {date} was not used: the file has its own dates.")
        )
        blank.report.note(message.format(date=day(given)))


def _unknown_layout(overrides: Overrides, hidden: list[str]) -> Refusal:
    if overrides.layout or overrides.columns:
        message = _(
            "No scores were found with the layout and the columns that you gave. "
            "Say which columns hold the names and the points."
        )
        return Refusal("unknown_layout", message, hints=hidden)
    return Refusal(
        "unknown_layout",
        _("No scores were found in this file. They need a row of headings above them, such as:"),
        hints=[
            _("date, session, round, player, points: a row for each player and round."),
            _("date, round, Ana, Ben, Chloe: a column for each player."),
            _("player, round 1, round 2, round 3: a row for each player."),
            _("Under other headings, say which columns hold the names and the points."),
            *hidden,
        ],
    )
