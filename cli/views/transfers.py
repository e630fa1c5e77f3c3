"""Imports, backups and checks."""

from collections.abc import Iterator, Sequence

from papayoo_league.i18n import _, alternatives, day, ngettext
from papayoo_league.presentation import import_words
from papayoo_league.transfers.backups import Backup, Restored
from papayoo_league.transfers.importing import Imported
from papayoo_league.transfers.past_imports import PastImport, Undone
from papayoo_league.transfers.verifying import Verified

from ..output import bold, facts, table

_LISTED = 30


def imported(done: Imported, *, dry_run: bool) -> Iterator[str]:
    yield bold(_("How {file} was read").format(file=done.file))
    yield from (f"  {sentence}" for sentence in done.reading)
    yield ""
    yield bold(import_words.verdict(done, dry_run=dry_run))
    counts = import_words.counts(done, ", ".join(done.new_players))
    yield from (f"  {line}" for line in facts(counts))
    yield from _listed(
        _("New names that look like others"),
        [
            _("{name} looks like {similar}.").format(name=a.name, similar=alternatives(a.similar))
            for a in done.look_alikes
        ],
        _("If they are one person: papayoo-league player merge DUPLICATE KEEP"),
    )
    yield from _listed(
        _("Left out, since the club has nearly the same sessions"),
        import_words.left_out(done),
        _(
            "If the file is right, put those sessions right with correct, or session edit --date. "
            "If they are other sessions, import again with --add-differing."
        ),
    )
    yield from _listed(
        _("Different in the file, and not applied"),
        import_words.not_applied(done),
        _(
            "If the file is right, change those sessions or players, "
            "or undo the import that brought them and import this file again."
        ),
    )
    yield from _listed(
        _("Possibly counted twice"),
        import_words.twins(done),
        _("If a date or the names were changed in the file, void one session of each pair."),
    )
    if done.id:
        yield ""
        yield _("To take it all back: papayoo-league import --undo {id}").format(id=done.id)


def _listed(title: str, lines: Sequence[str], advice: str) -> Iterator[str]:
    if lines:
        yield ""
        yield bold(title)
        yield from (f"  {line}" for line in lines[:_LISTED])
        if (more := len(lines) - _LISTED) > 0:
            pattern = ngettext(
                "There is {count} more; --json lists all.",
                "There are {count} more; --json lists all.",
                more,
            )
            yield "  " + pattern.format(count=more)
        yield f"  {advice}"


def past_imports(made: Sequence[PastImport]) -> list[str]:
    if not made:
        return [_("There is no import to list.")]
    header = (_("Import"), _("Date"), _("By"), _("File"), _("Sessions"), _("Rounds"))
    rows = [(i.id, day(i.at.date()), i.actor, i.file, i.sessions, i.rounds) for i in made]
    return table(header, rows, "><<<>>")


def undone(gone: Undone) -> Iterator[str]:
    yield bold(_("Removed with import {id}, of {file}").format(id=gone.id, file=gone.file))
    counts = [
        (_("Sessions"), gone.sessions),
        (_("Rounds"), gone.rounds),
        (_("Players"), ", ".join(gone.removed_players) or None),
    ]
    yield from (f"  {line}" for line in facts(counts))


def backup(written: Backup) -> list[str]:
    return [_("Wrote {file} ({contents}).").format(file=written.file, contents=written.contents)]


def restored(done: Restored) -> Iterator[str]:
    yield _("Restored {file} ({contents}).").format(file=done.file, contents=done.contents)
    if done.discarded:
        yield _("It replaces what the club had ({contents}).").format(contents=done.discarded)
    if done.copy:
        yield _("That is kept in {file}, which can be restored in turn.").format(file=done.copy)


def verified(found: Verified) -> Iterator[str]:
    yield from facts(
        [
            (_("Sessions"), found.sessions),
            (_("Rounds"), found.rounds),
            (_("Derived results"), found.results),
            (_("Put right"), found.rebuilt or None),
        ]
    )
    yield _("Every round follows the rules, and every figure follows from the rounds.")
