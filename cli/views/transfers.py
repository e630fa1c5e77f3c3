"""Imports, backups and checks."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from papayoo_league.i18n import _, alternatives, day, ngettext

from ..output import bold, facts, table

if TYPE_CHECKING:
    from papayoo_league.club.transfers.backups import Backup, Restored
    from papayoo_league.club.transfers.import_differences import Unapplied
    from papayoo_league.club.transfers.import_matching import Likeness
    from papayoo_league.club.transfers.importing import Imported
    from papayoo_league.club.transfers.past_imports import PastImport, Undone
    from papayoo_league.club.transfers.verifying import Verified

_LISTED = 30


def imported(done: "Imported", *, dry_run: bool) -> Iterator[str]:
    yield bold(_("How {file} was read").format(file=done.file))
    yield from (f"  {sentence}" for sentence in done.reading)
    yield ""
    if done.rounds:
        yield bold(_("It would add") if dry_run else _("Added"))
    elif done.not_applied or done.left_out:
        yield bold(_("It adds nothing, but it differs from the club's records."))
    else:
        yield bold(_("There is nothing new in it."))
    yield from (f"  {line}" for line in facts(_counts(done)))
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
        _likenesses(done.left_out, _("{date}, {place}: differs from session {id}.")),
        _(
            "If the file is right, correct those sessions. "
            "If they are other sessions, import again with --add-differing."
        ),
    )
    yield from _listed(
        _("Different in the file, and not applied"),
        list(map(_difference, done.not_applied)),
        _(
            "If the file is right, change those sessions or players, "
            "or undo the import that brought them and import this file again."
        ),
    )
    yield from _listed(
        _("Possibly counted twice"),
        _likenesses(done.twins, _("{date}, {place}: has the same points as session {id}.")),
        _("If a date or the names were changed in the file, void one session of each pair."),
    )
    if done.id:
        yield ""
        yield _("To take it all back: papayoo-league import --undo {id}").format(id=done.id)


def _counts(done: "Imported") -> list[tuple[str, object]]:
    dates = None
    if done.first and done.last:
        pattern = "{first}" if done.first == done.last else _("{first} to {last}")
        dates = pattern.format(first=day(done.first), last=day(done.last))
    return [
        (_("Sessions"), done.sessions if done.rounds else None),
        (_("Rounds"), done.rounds or None),
        (_("Dates"), dates),
        (_("New players"), ", ".join(done.new_players) or None),
        (_("More rounds for session"), ", ".join(map(str, done.extended)) or None),
        (_("Sessions already there"), done.known if done.known or not done.rounds else None),
    ]


def _likenesses(found: Sequence["Likeness"], pattern: str) -> list[str]:
    return [pattern.format(date=day(one.date), place=one.place, id=one.session_id) for one in found]


def _difference(one: "Unapplied") -> str:
    pattern = _("Session {id}, {place}. {subject}: {in_file} in the file; {in_club} in the club.")
    return pattern.format(
        id=one.session_id,
        place=one.place,
        subject=one.label,
        in_file=one.in_file,
        in_club=one.in_club,
    )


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


def past_imports(made: Sequence["PastImport"]) -> list[str]:
    if not made:
        return [_("There is no import to list.")]
    header = (_("Import"), _("Date"), _("By"), _("File"), _("Sessions"), _("Rounds"))
    rows = [(i.id, day(i.at.date()), i.actor, i.file, i.sessions, i.rounds) for i in made]
    return table(header, rows, "><<<>>")


def undone(gone: "Undone") -> Iterator[str]:
    yield bold(_("Removed with import {id}, of {file}").format(id=gone.id, file=gone.file))
    counts = [
        (_("Sessions"), gone.sessions),
        (_("Rounds"), gone.rounds),
        (_("Players"), ", ".join(gone.removed_players) or None),
    ]
    yield from (f"  {line}" for line in facts(counts))


def backup(written: "Backup") -> list[str]:
    return [_("Wrote {file} ({contents}).").format(file=written.file, contents=written.contents)]


def restored(done: "Restored") -> Iterator[str]:
    yield _("Restored {file} ({contents}).").format(file=done.file, contents=done.contents)
    if done.discarded:
        yield _("It replaces what the club had ({contents}).").format(contents=done.discarded)
    if done.copy:
        yield _("That is kept in {file}, which can be restored in turn.").format(file=done.copy)


def verified(found: "Verified") -> Iterator[str]:
    yield from facts(
        [
            (_("Sessions"), found.sessions),
            (_("Rounds"), found.rounds),
            (_("Derived results"), found.results),
            (_("Put right"), found.rebuilt or None),
        ]
    )
    yield _("Every round follows the rules, and every figure follows from the rounds.")
