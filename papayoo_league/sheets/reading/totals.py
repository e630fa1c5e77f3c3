"""Checks a sheet's own additions against the scores that they add up."""

from collections import Counter
from collections.abc import Sequence

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.table import ROUND_POINTS

from .entries import EVERYONE, Entry
from .report import Fault, Place, Report


def wrong_addition(stated: int, points: Sequence[int]) -> Refusal | None:
    """The fault in a round's stated sum. If the scores are off too, the validator says more."""
    total = sum(points)
    # A column that goes on adding from round to round is no claim about this one.
    if abs(stated) == abs(total) or total % ROUND_POINTS:
        return None
    if abs(total) == ROUND_POINTS and stated % ROUND_POINTS == 0:
        return None
    message = _("The total says {stated}, but the scores add up to {total}.")
    detail = message.format(stated=stated, total=total)
    return Refusal("total_mismatch", detail, stated=stated, total=total)


def check_total_rows(sheet: str | None, tables: Sequence[Sequence[Entry]], report: Report) -> None:
    """A total may cover a round, a session, a night, a table, the sheet, or all since the last."""
    if not any(entry.is_total for entries in tables for entry in entries):
        return
    spans: dict[str, Counter[str]] = {
        span: Counter() for span in ("round", "session", "night", "block", "table", "sheet")
    }
    last: Entry | None = None
    after_total = faulty = False
    for entries in tables:
        spans["table"].clear()
        for entry in entries:
            if entry.is_total:
                after_total = True
                if spans["table"] and not faulty:
                    _check(Place(sheet, entry.line), entry, spans, report)
                continue
            spans["round"].clear()
            if entry.opens:
                spans["session"].clear()
            if last and entry.when.date != last.when.date:
                spans["night"].clear()
            if after_total:
                spans["block"].clear()
                after_total = faulty = False
            last, faulty = entry, faulty or entry.fault is not None
            scores = [*zip(entry.names, entry.points, strict=True), (EVERYONE, sum(entry.points))]
            for sums in spans.values():
                for name, points in scores:
                    sums[name] += points


def _check(place: Place, total: Entry, spans: dict[str, Counter[str]], report: Report) -> None:
    stated = dict(zip(total.names, map(abs, total.points), strict=True))
    if not any(stated.values()) and len(stated) > 1:
        return  # The sums under a pad that was ruled but never filled in.

    def misses(sums: Counter[str]) -> list[str]:
        return [name for name, points in stated.items() if sums[name] != points]

    likely = ["session", "block", "night", "table", "sheet"]
    if EVERYONE in stated:
        likely.append("round")
    closest = min((spans[span] for span in likely), key=lambda sums: len(misses(sums)))
    report.note(_("The sheet's own totals were checked against the scores."))
    if wrong := misses(closest):
        sentences = [
            (
                _("{name}'s total says {stated}, but the scores add up to {total}.")
                if name
                else _("The total says {stated}, but the scores add up to {total}.")
            ).format(name=name, stated=stated[name], total=closest[name])
            for name in wrong[:8]
        ]
        report.add(Fault(place, Refusal("total_mismatch", " ".join(sentences))))
