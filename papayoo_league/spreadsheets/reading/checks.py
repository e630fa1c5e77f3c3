"""Validates each session against the rules, and checks the sheet's own totals."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from operator import le

from papayoo_league.errors import Refusal
from papayoo_league.i18n import _, listing
from papayoo_league.rules.games import Line
from papayoo_league.rules.limits import MAX_ROUNDS, ROUND_POINTS
from papayoo_league.rules.totals import (
    check_players,
    check_session_totals,
    check_totals,
    too_many_rounds,
    wrong_total,
)
from papayoo_league.spreadsheets.reading.entries import EVERYONE, Entry
from papayoo_league.spreadsheets.reading.report import Fault, Report
from papayoo_league.spreadsheets.reading.results import SheetSession
from papayoo_league.spreadsheets.reading.score_kinds import blame_after_faults, note_unplayed
from papayoo_league.spreadsheets.reading.sessions import Draft

_SPANS = ("session", "block", "night", "table", "sheet", "round")  # The likeliest first.


def arrange(drafts: Sequence[Draft], report: Report) -> None:
    """Put one sheet's rounds in order and in the same seats, and undo running totals."""
    for draft in drafts:
        if all(entry.number is not None for entry in draft.entries):
            draft.entries.sort(key=lambda entry: entry.number or 0)
        _annul_void_rounds(draft, report)
        _seat(draft)
    leanings = [_leaning(draft) for draft in drafts]
    mostly_running = sum(leanings) > 0
    so_far: dict[str, int] = {}
    for draft, leaning in zip(drafts, leanings, strict=True):
        stated = draft.scores.stated_running
        if stated is False:
            continue
        # Running totals may start from where the last session's ended.
        before = sum(so_far.get(name, 0) for name in draft.entries[0].names)
        follows = before > 0 and sum(draft.entries[0].points) - before == ROUND_POINTS
        carried = (stated or mostly_running) and follows and not draft.bare
        if not carried:
            so_far = {}
        running = stated or (mostly_running and leaning >= 0)
        if carried or leaning > 1 or (running and not draft.bare):
            report.note(_("The scores are running totals: each round is the rise from the last."))
            _undo_running_totals(draft, so_far, report)


def _annul_void_rounds(draft: Draft, report: Report) -> None:
    """A session is void when all its rounds say so. Said of only some, it is about those."""
    void = [entry for entry in draft.entries if entry.marks.status == "void"]
    if len(void) < len(draft.entries):
        for entry in void:
            entry.marks = entry.marks._replace(status="finished", annulled=True)
            pattern = _("Rounds were annulled for their status, and their sessions kept: {items}.")
            report.note_item(pattern, entry.place)


def _seat(draft: Draft) -> None:
    """The seats are those of most rounds. A round with other players is a fault."""
    entries = draft.entries
    if all(entry.names is entries[0].names for entry in entries):
        draft.seats = entries[0].names
        return
    seatings = Counter(frozenset(entry.names) for entry in entries if entry.names)
    usual = max(seatings, key=lambda s: (seatings[s], len(s)), default=frozenset[str]())
    draft.seats = seats = min((e.names for e in entries if set(e.names) == usual), key=len)
    for entry in entries:
        if set(entry.names) != usual:
            entry.blame(_other_players(entry, seats))
        elif len(entry.names) == len(seats) == len(usual):
            points = dict(zip(entry.names, entry.points, strict=True))
            entry.names, entry.points = seats, tuple(points[name] for name in seats)


def _other_players(entry: Entry, seats: Sequence[str]) -> Refusal:
    missing = [name for name in seats if name not in entry.names]
    extra = [name for name in entry.names if name not in seats]
    sentences = []
    if missing:
        message = _("This round has no score for {names}, and a blank is not read as 0.")
        sentences.append(message.format(names=listing(missing[:8])))
    if extra:
        message = _("Most rounds of this session have no score for {names}.")
        sentences.append(message.format(names=listing(extra[:8])))
    hints = [_("When the players change, a new session starts.")]
    if (total := sum(entry.points)) % ROUND_POINTS:
        hints = [_("The points add up to {total}.").format(total=total)]
    detail = " ".join(sentences)
    return Refusal("players_differ", detail, missing=missing, extra=extra, total=total, hints=hints)


def _leaning(draft: Draft) -> int:
    """Positive if the sums rise like running totals, negative if they stay at 250."""
    rows = groupby(entry.points for entry in draft.entries if not entry.marks.annulled)
    leaning = 0
    for rounds, (before, after) in enumerate(pairwise(points for points, _repeats in rows), 2):
        if sum(after) == ROUND_POINTS:
            leaning -= 1
        elif all(map(le, before, after)):
            leaning += ROUND_POINTS in (sum(after) - sum(before), sum(after) / rounds)
    return leaning


def _undo_running_totals(draft: Draft, so_far: dict[str, int], report: Report) -> None:
    scored = [entry for entry in draft.entries if not entry.marks.annulled]
    blame_after_faults(scored)
    unplayed = set()
    for entry in scored:
        totals = list(zip(entry.names, entry.points, strict=True))
        entry.earlier = {name: so_far.get(name, 0) for name in entry.names}
        entry.points = tuple([points - entry.earlier[name] for name, points in totals])
        so_far.update(totals)
        if not any(entry.points) and not entry.fault and entry is not draft.entries[0]:
            unplayed.add(id(entry))
            note_unplayed(entry, report)
    draft.entries = [entry for entry in draft.entries if id(entry) not in unplayed]


def validated(draft: Draft, report: Report) -> SheetSession | None:
    """The session with its faulty rounds annulled, or None if nothing of it can be recorded."""
    first = draft.entries[0]
    count = None
    try:
        _check_seats(draft)
        if draft.bare and not first.fault:
            count = check_session_totals(draft.seats, first.points, first.marks.rounds)
    except Refusal as refusal:
        refusal = _as_written(refusal, first)
        first.blame(refusal)
        report.add(Fault(draft.place, refusal, first.column))
        return None
    if draft.bare and first.fault:
        report.add(first.fault)
        return None
    # What is said of a session on any of its rows holds for all of it.
    said = [entry.marks for entry in draft.entries]
    seats, given = tuple(range(len(draft.seats))), Counter[str]()
    for entry in draft.entries:
        given.update(dict(entry.penalties))
    players = (*draft.seats, *(name for name in given if name not in draft.seats))
    rounds = [first.points] if draft.bare else _rounds(draft, report)
    return SheetSession(
        date=draft.date,
        label=draft.when.label,
        sheet=draft.place.sheet,
        line=draft.place.line,
        players=players,
        lines=tuple(Line(seats, points, count) for points in rounds),
        status=next((marks.status for marks in said if marks.status != "finished"), "finished"),
        friendly=any(marks.friendly for marks in said),
        weight=next((marks.weight for marks in said if marks.weight), None),
        penalties=tuple(given[name] for name in players) if given else None,
        exported=draft.scores.exported,
        setup=first.setup,
        first_round=first.number or 1,
    )


def _as_written(refusal: Refusal, entry: Entry) -> Refusal:
    """A refusal of the rise in running totals, in the figures that the file has."""
    earlier = [(entry.earlier or {}).get(name, 0) for name in entry.names]
    quotes_rises = refusal.code in ("invalid_score", "wrong_total", "impossible_totals")
    if not any(earlier) or not quotes_rises:
        return refusal
    after = [before + rise for before, rise in zip(earlier, entry.points, strict=True)]
    if refusal.code == "invalid_score":
        at = entry.names.index(refusal.facts["player"])
        detail = _("{name}'s running total falls from {before} to {after}.")
        detail = detail.format(name=entry.names[at], before=earlier[at], after=after[at])
    else:
        detail = _("No deal takes the running totals from {before} to {after}.")
        detail = detail.format(before=listing(earlier), after=listing(after))
    hint = _("Their sum goes from {before} to {after}.")
    hints = [hint.format(before=sum(earlier), after=sum(after))]
    return Refusal(refusal.code, detail, **refusal.facts | {"hints": hints})


def _check_seats(draft: Draft) -> None:
    if len(draft.entries) > MAX_ROUNDS:
        raise too_many_rounds()
    try:
        check_players(draft.seats)
    except Refusal as refusal:
        if len(draft.seats) > 5 and draft.when.label is None:
            hint = _("If these are several tables, add a session column to tell them apart.")
            refusal.facts["hints"] = [hint]
        elif len(draft.seats) < 3:
            refusal.facts["hints"] = [_("A blank is not read as 0.")]
        raise


def _check_numbers(draft: Draft, report: Report) -> None:
    if (draft.entries[0].number or 0) > 1 and not draft.entries[0].setup:
        pattern = _(
            "A session starts though its first round is not number 1, because the date, the "
            "session or the players change (a blank is not read as 0): {items}."
        )
        report.note_item(pattern, draft.place)
    for before, entry in pairwise(draft.entries):
        if entry.number is None or before.number is None:
            continue
        if entry.number == before.number:
            message = _("Round {number} of this session is already on line {line}.")
            detail = message.format(number=entry.number, line=before.line)
            entry.blame(Refusal("repeated_round", detail, round=entry.number))
        elif entry.number > before.number + 1:
            pattern = _("A round's number is skipped, and no round was added for it: {items}.")
            report.note_item(pattern, entry.place)


def _note_gaps(draft: Draft, report: Report) -> None:
    """With no numbers to go by, a gap among the rounds may be where another session starts."""
    if draft.entries[0].number is not None or draft.when.label is not None:
        return
    steps = [(entry.line - before.line, entry) for before, entry in pairwise(draft.entries)]
    usual = min((step for step, _entry in steps), default=0)
    for step, entry in steps:
        if step > usual:
            pattern = _(
                "A session was taken to go on after a blank row or a remark. "
                "If another starts there, number the rounds: {items}."
            )
            report.note_item(pattern, entry.place)


def _rounds(draft: Draft, report: Report) -> tuple[tuple[int, ...] | None, ...]:
    if draft.scores.numbered:
        _check_numbers(draft, report)
    _note_gaps(draft, report)
    rounds: list[tuple[int, ...] | None] = []
    for entry in draft.entries:
        if entry.marks.annulled:
            rounds.append(None)
            continue
        if entry.fault is None:
            try:
                _check_round(entry, rounds, explain=report.listing_faults)
            except Refusal as refusal:
                entry.blame(_as_written(refusal.with_traceback(None), entry))
        if entry.fault:
            report.add(entry.fault)
        rounds.append(None if entry.fault else entry.points)
    return tuple(rounds)


def _check_round(entry: Entry, earlier: list[tuple[int, ...] | None], *, explain: bool) -> None:
    running = None
    if (total := sum(entry.points)) != ROUND_POINTS:
        if not explain:
            raise wrong_total(total, [])  # Hints take time, and this fault is only counted.
        played = [points for points in earlier if points and len(points) == len(entry.points)]
        running = [sum(column) for column in zip(*played, strict=True)] or None
    check_totals(entry.names, entry.points, running)


def check_total_rows(tables: Sequence[Sequence[Entry]], report: Report) -> None:
    """A total may cover a round, a session, a night, a table, the sheet, or all since the last."""
    if not any(entry.is_total for entries in tables for entry in entries):
        return
    spans = {span: Counter[str]() for span in _SPANS}
    last: Entry | None = None
    after_total = faulty = False
    for entries in tables:
        spans["table"].clear()
        for entry in entries:
            if entry.is_total:
                after_total = True
                if spans["table"] and not faulty:
                    _check_total(entry, spans, report)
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


def _check_total(total: Entry, spans: dict[str, Counter[str]], report: Report) -> None:
    stated = dict(zip(total.names, map(abs, total.points), strict=True))
    if not any(stated.values()) and len(stated) > 1:
        return  # The sums under a pad that was ruled but never filled in.

    def misses(sums: Counter[str]) -> list[str]:
        return [name for name, points in stated.items() if sums[name] != points]

    likely = [sums for span, sums in spans.items() if span != "round" or EVERYONE in stated]
    closest = min(likely, key=lambda sums: len(misses(sums)))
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
        report.add(Fault(total.place, Refusal("total_mismatch", " ".join(sentences))))
