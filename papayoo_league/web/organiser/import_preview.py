"""A staged file, read with the form's choices, and the page that shows what would come of it."""

import hashlib
from dataclasses import replace
from typing import Any

from flask import request

from papayoo_league.club.access.policy import Action
from papayoo_league.club.people import players
from papayoo_league.errors import Forbidden, Refusal, Unavailable
from papayoo_league.http.import_options import ImportForm
from papayoo_league.http.site import site
from papayoo_league.i18n import N_, _
from papayoo_league.presentation import import_words
from papayoo_league.rules.games import spread
from papayoo_league.rules.names import printable
from papayoo_league.spreadsheets.files.cells import some
from papayoo_league.spreadsheets.questions import TwoReadings
from papayoo_league.spreadsheets.reading import bg_stats
from papayoo_league.spreadsheets.reading.outline import Outline
from papayoo_league.spreadsheets.reading.overrides import LETTERS, Layout, Meaning, Overrides
from papayoo_league.spreadsheets.reading.reader import read_scores
from papayoo_league.spreadsheets.reading.results import OptionNames, Sheet, SheetSession
from papayoo_league.spreadsheets.text import ENCODINGS
from papayoo_league.storage.transaction import Transaction
from papayoo_league.transfers import import_names, importing
from papayoo_league.transfers.import_names import LookAlike
from papayoo_league.transfers.importing import Imported
from papayoo_league.web import forms
from papayoo_league.web.rendering import Page

_LAYOUTS = {
    Layout.LONG: N_("A row for each player and round"),
    Layout.WIDE: N_("A column for each player"),
    Layout.PAD: N_("A column for each round"),
    Layout.SEATS: N_("A name and points for each seat"),
}
_MEANINGS = {
    Meaning.DATE: N_("Date"),
    Meaning.SESSION: N_("Session's number"),
    Meaning.TABLE: N_("Table's number"),
    Meaning.ROUND: N_("Round's number"),
    Meaning.ROUNDS: N_("Number of rounds"),
    Meaning.PLAYER: N_("Players' names"),
    Meaning.FIRST_NAME: N_("First names"),
    Meaning.POINTS: N_("Points"),
    Meaning.PLAYER_POINTS: N_("One player's points"),
    Meaning.ROUND_POINTS: N_("One round's points"),
    Meaning.TOTAL: N_("Total, to check"),
    Meaning.IGNORE: N_("Ignored"),
}
_SESSIONS_AT_EACH_END = 3
_MOST_NAMES = 1000  # As many as the form takes.


class Preview:
    """Reading takes no lock, so it is done at once. `refusal` is why it cannot be imported."""

    def __init__(self, key: str, name: str, data: bytes) -> None:
        self.key, self._name = key, printable(name)[:200]
        self._is_log = bg_stats.is_log(data)
        self.sheet: Sheet | None = None
        self.refusal: Refusal | None = None
        self._question: TwoReadings | None = None
        self._outline = Outline()
        self._options: dict[str, Any] = {}
        self._done: Imported | None = None
        try:
            self._options = _options()
        except Refusal as refusal:
            self.refusal = refusal  # The file is read all the same, for the form's columns.
        overrides = self._options.get("overrides", Overrides())
        with site().database.reading() as tx:
            occasion = import_names.occasion(tx)._replace(option_names=_controls())
        try:
            sheet = read_scores(data, overrides, occasion, outline=self._outline)
            self.sheet = None if self.refusal else sheet
        except TwoReadings as question:
            self._question = question
        except Refusal as refusal:
            self.refusal = self.refusal or refusal

    def store(self, tx: Transaction) -> Imported:
        assert self.sheet
        # A choice made for a column's name outlives the column, if that is then ignored.
        read = {name for one in self.sheet.sessions for name in one.players}
        self._done = importing.store(
            tx,
            self.sheet,
            self._name,
            add_differing=self._options["add_differing"],
            same_players=[pair for pair in self._options["same_players"] if pair[0] in read],
        )
        return self._done

    def rehearse(self) -> None:
        if self.sheet is None:
            return
        try:
            forms.write_with_notes(self.store, Action.IMPORT, dry_run=True)
        except (Forbidden, Unavailable):
            raise
        except Refusal as refusal:
            self.refusal = refusal

    @property
    def outcome(self) -> str | None:
        """A digest of the choices and of what they add, or None if there is nothing to import."""
        done = self._done
        if done is None or done.id is None:
            return None
        # The ids of new rows differ from one run to the next.
        differences = tuple(replace(one, session_id=0) for one in done.not_applied)
        seen = (self._options, replace(done, id=None, not_applied=differences))
        return hashlib.sha256(repr(seen).encode()).hexdigest()

    def _new_names(self, tx: Transaction) -> list[LookAlike]:
        done = self._done
        if done and not done.left_out and not self._options["same_players"]:
            # The rehearsal has compared them all, which takes seconds for hundreds of names.
            similar = {one.name: one.similar for one in done.look_alikes}
            return [LookAlike(name, similar.get(name, ())) for name in done.new_players]
        return import_names.newcomers(tx, self.sheet.sessions) if self.sheet else []

    def page(self, tx: Transaction) -> Page:
        done, sessions = self._done, self.sheet.sessions if self.sheet else ()
        names = sorted(self._new_names(tx), key=lambda one: not one.similar)[:_MOST_NAMES]
        stated = dict(_pairs("column"))
        columns = self._outline.columns(stated)
        named = {one.name for one in names}
        facts = {
            "key": self.key,
            "name": self._name,
            "done": done,
            "outcome": self.outcome,
            "words": import_words,
            "counts": import_words.counts(done, some(done.new_players)) if done else (),
            "reading": done.reading if done else self.sheet.notes if self.sheet else (),
            "outline": self._outline,
            "columns": columns,
            "sessions": [(one, _columns(one)) for one in _ends(sessions)],
            "session_count": len(sessions),
            "names": names,
            "players": [*players.search(tx), *names] if names else (),
            "has_rows": any(self._outline.samples.values()),
            "question": self._question,
            "is_log": self._is_log,
            "encodings": ENCODINGS,
            "stated": stated,
            # While the file is refused, it has no names to show, and may have other columns.
            "unshown_names": [pair for pair in _pairs("same") if pair[0] not in named],
            "unshown_columns": sorted(stated.keys() - {column.key for column in columns}),
            "layouts": {key: _(words) for key, words in _LAYOUTS.items()},
            "meanings": {key: _(words) for key, words in _MEANINGS.items()},
            "letters": LETTERS,
        }
        return Page("organiser/import_preview.html", _("Preview of the import"), facts)


def _options() -> dict[str, Any]:
    return forms.load(
        ImportForm,
        file=None,
        day_first=forms.typed("day_first"),
        running_totals=forms.typed("running_totals"),
        season_totals=forms.typed("season_totals"),
        zero_is_absent=forms.typed("zero_is_absent"),
        year_first=forms.typed("year_first"),
        column=_pairs("column"),
        same_player=_pairs("same"),
    )


def _pairs(kind: str) -> list[tuple[str, str]]:
    """What was chosen in the fields named `kind:subject`, by subject."""
    return [
        (field.removeprefix(f"{kind}:"), forms.text(field))
        for field in request.form
        if field.startswith(f"{kind}:") and forms.text(field)
    ]


def _controls() -> OptionNames:
    labels = (_("Date of undated scores"), _("Day first"), _("Month first"))
    return OptionNames(*(_("“{label}”").format(label=label) for label in labels))


def _ends(sessions: tuple[SheetSession, ...]) -> tuple[SheetSession, ...]:
    count = _SESSIONS_AT_EACH_END
    return sessions[:count] + sessions[count:][-count:]


def _columns(session: SheetSession) -> list[list[int | None]]:
    """Each line's points, by player. Totals that are all that a session has need no column."""
    seats, lines = range(len(session.players)), session.lines
    if len(lines) == 1 and lines[0].totals_of:
        return []
    return [spread(line.points, line.seats, seats) if line.points else [] for line in lines]
