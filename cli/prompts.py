"""Asking for a round by seats or by tricks, and for one score again when it does not add up."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from papayoo_league.club.play import recording, rounds, targets
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.rounds import Recorded
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.club.play.targets import Target
from papayoo_league.errors import Conflict, NotFound, Refusal, Unavailable
from papayoo_league.i18n import _
from papayoo_league.rules.cards import Suit, parse_die
from papayoo_league.rules.limits import ROUND_POINTS, tricks_in_round
from papayoo_league.rules.names import clean_name, list_order, name_key
from papayoo_league.rules.rounds import Pile, amended, parse_score
from papayoo_league.rules.totals import check_players
from papayoo_league.rules.tricks import check_so_far, parse_trick, taker

from . import asking, output, running
from .views import sheet as sheet_view

_ANNUL = ("annul", "annuler")
_QUIT = ("q", "quit", "quitter")
# Typing another score does not mend these.
_FINAL = ("cancelled", "unknown_player", "duplicate_player", "invalid_length", "unknown_suit")


def record(entry: Entry, target: Target, *, dry_run: bool) -> Recorded:
    entry, target, names, _dealer = _table(entry, target)
    output.tell(_("For each player: a total, cards such as 20+13+papayoo, or rest."))
    entry = replace(entry, scores=_ask_scores(names, [""] * len(names), range(len(names)), target))
    while True:
        try:
            use_case = partial(recording.record, entry=entry, target=target)
            return running.write(use_case, creates=True, dry_run=dry_run)
        except (Conflict, NotFound, Unavailable):
            raise
        except Refusal as refusal:
            if refusal.code in _FINAL:
                raise
            asking.explain(refusal)
            entry = _mend(entry, names, refusal, target)


def record_tricks(entry: Entry, target: Target, *, dry_run: bool) -> Recorded:
    """Each trick is checked as it is typed, and `undo` takes back the last."""
    entry, target, names, dealer = _table(entry, target)
    die, tricks, leaders = entry.die or Suit(_ask_die()), list[Pile](), [dealer]
    output.tell(_("A trick a line, the leader's card first. undo takes back the last."))
    while len(tricks) < tricks_in_round(len(names)):
        heading = _("Trick {number}, {name} leads").format(
            number=len(tricks) + 1, name=names[leaders[-1]]
        )
        typed = _ask_line(heading)
        try:
            if typed.lower() in ("undo", *_ANNUL):
                del tricks[-1:], leaders[len(tricks) + 1 :]
            elif typed:
                more = [*tricks, parse_trick(len(tricks) + 1, typed, len(names), die)]
                check_so_far(names, more, die, dealer)
                tricks = more
                leaders.append((leaders[-1] + taker(tricks[-1])) % len(names))
        except Refusal as refusal:
            asking.explain(refusal)
    entry = replace(entry, papayoo=die, tricks=[list(map(str, trick)) for trick in tricks])
    use_case = partial(recording.record, entry=entry, target=target)
    return running.write(use_case, creates=True, dry_run=dry_run)


def _table(entry: Entry, target: Target) -> tuple[Entry, Target, list[str], int]:
    """Both, once they say which table it is; then its players' names, and who deals."""
    if sheet := _pick_session(entry, target):
        names, dealer = [seat.name for seat in sheet.at_table], entry.dealer or sheet.next_dealer
        if target.number not in (None, sheet.rounds_played + 1):
            raise rounds.out_of_turn(sheet.id, target.number, sheet.rounds_played + 1)
        # With its number fixed, a round that a phone enters meanwhile cannot be stored twice.
        number = None if target.totals else sheet.rounds_played + 1
        target = replace(target, session_id=sheet.id, table=None, number=number, doubt_repeats=True)
        output.tell(sheet_view.heading(sheet), *sheet_view.next_deal(sheet))
    else:
        named = [clean_name(str(name)) for name in entry.players]
        names, dealer = named or asking.until_accepted(_ask_names), entry.dealer
        check_players(names)
    seats = (at for at, name in enumerate(names) if name_key(name) == name_key(str(dealer)))
    return replace(entry, players=() if sheet else names), target, names, next(seats, 0)


def _pick_session(entry: Entry, target: Target) -> ScoreSheet | None:
    if target.session_id is None and target.table is None and not running.database().exists():
        return None
    sheets = running.read(lambda tx: targets.candidates(tx, entry.players, target))
    if len(sheets) < 2:
        return sheets[0] if sheets else None
    numbers = [sheet.table for sheet in sheets]
    # An earlier seating's table may have the same number as one of the latest.
    by_answer = {
        str(x.table) if x.table and numbers.count(x.table) == 1 else f"s{x.id}": x for x in sheets
    }
    names = {key: ", ".join(seat.name for seat in x.at_table) for key, x in by_answer.items()}
    output.tell(*(f"  {key}: {names[key]}" for key in sorted(names, key=list_order)))
    while (answer := asking.ask(_("Which table? Its number, or new:")).lower()) not in by_answer:
        if answer in ("new", "nouvelle", "n"):
            return None
    return by_answer[answer]


def _ask_names() -> list[str]:
    typed = asking.ask(_("Who is playing, clockwise from the dealer? Names, with commas:"))
    words = re.split("[,;]", typed) if re.search("[,;]", typed) else typed.split()
    names = [clean_name(word) for word in words if word.strip()]
    check_players(names)
    return names


def _ask_scores(
    names: Sequence[str], typed: Sequence[str], seats: Iterable[int], target: Target
) -> list[str]:
    """For each of these seats, with what is left of the 250. Enter alone keeps what was typed."""
    scores = list(typed)
    for seat in seats:
        left = _("{points} left").format(points=ROUND_POINTS - sum(map(_points, scores)))
        heading = f"{names[seat]} [{scores[seat]}]" if scores[seat] else names[seat]
        heading = heading if target.totals else f"({left}) {heading}"
        ask = partial(_ask_score, heading, names[seat], scores[seat])
        scores[seat] = asking.until_accepted(ask)
    return scores


def _ask_score(heading: str, name: str, earlier: str) -> str:
    answer = _ask_line(heading) or earlier
    score = str(amended(earlier, answer)) if earlier else answer
    parse_score(name, score)
    return score


def _points(typed: str) -> int:
    score = parse_score("", typed or 0)
    if isinstance(score, tuple):
        return sum(card.points(None) for card in score)
    return score if isinstance(score, int) else 0


def _ask_line(heading: str) -> str:
    if (answer := asking.ask("  " + _("{heading}:").format(heading=heading))).lower() in _QUIT:
        raise asking.cancelled()
    return answer


def _mend(entry: Entry, names: Sequence[str], refusal: Refusal, target: Target) -> Entry:
    if refusal.code == "papayoo_needed":
        return replace(entry, papayoo=_ask_die())
    scores = [str(score) for score in entry.scores]
    typed = zip(names, scores, strict=True)
    output.tell(*(f"  {seat}. {name}: {score}" for seat, (name, score) in enumerate(typed, 1)))
    seats = {str(seat + 1): seat for seat in range(len(names))}
    seats |= {name_key(name): seat for seat, name in enumerate(names)}
    question = _("Whose score is wrong? A name or number, Enter for all, annul, or quit:")
    while (answer := name_key(asking.ask(question))) and answer not in seats:
        if answer in _QUIT:
            raise asking.cancelled()
        if answer in _ANNUL and asking.agrees(_("Store this round as annulled, with no points?")):
            return replace(entry, scores=(), annulled=True)
    which = [seats[answer]] if answer else range(len(names))
    return replace(entry, scores=_ask_scores(names, scores, which, target))


def _ask_die() -> str:
    return asking.until_accepted(lambda: parse_die(asking.ask(_("Which suit did the die show?"))))
