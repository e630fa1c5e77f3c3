"""The history."""

from collections.abc import Iterator, Sequence

from papayoo_league.club.history import Change
from papayoo_league.i18n import _, day
from papayoo_league.presentation.history_words import differences, summary

from ..output import bold


def lines(changes: Sequence[Change]) -> Iterator[str]:
    if not changes:
        yield _("Nothing has changed here yet.")
    for change in changes:
        yield bold(f"{day(change.at.date())} {change.at:%H:%M}  {summary(change)} ({change.actor})")
        for what, before, after in differences(change):
            if before is None:
                yield "    " + _("{what}: {after}").format(what=what, after=after)
            elif after is None:
                yield "    " + _("{what}: removed; was {before}").format(what=what, before=before)
            else:
                pattern = _("{what}: {before} -> {after}")
                yield "    " + pattern.format(what=what, before=before, after=after)
        if change.reason:
            yield "    " + _("Reason: {reason}").format(reason=change.reason)
