"""Entering a whole paper sheet at once, however late it is handed in."""

from collections.abc import Sequence
from dataclasses import replace

from papayoo_league.club.people import roster
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import prompts, recording, rounds, sessions, targets
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.club.play.sessions import Plan
from papayoo_league.club.play.targets import Target
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.rounds import TypedScore, score_round
from papayoo_league.rules.table import check_table_size
from papayoo_league.storage.transaction import Transaction

Scores = Sequence[TypedScore]


def enter(
    tx: Transaction,
    players: Sequence[PlayerRef],
    plan: Plan,
    played: Sequence[Scores],
    totals: Scores,
) -> ScoreSheet:
    """Store its rounds, checked against its `totals` if it has both, or else the totals alone."""
    check_table_size(len(players))
    if not played:
        target = Target(new=True, totals=True, plan=plan)
        return recording.record(tx, Entry(players, totals or [""] * len(players)), target).sheet
    names = roster.shown_names(tx, players, roster.recognise(tx, players))
    checked = [_points(names, scores, number) for number, scores in enumerate(played, 1)]
    sums = [sum(column) for column in zip(*checked, strict=True)]
    for name, due, typed in zip(names, sums, totals, strict=False):
        if typed not in ("", due, str(due)):
            sentence = _("{name}'s rounds add up to {due}, but their total says {typed}.")
            raise Refusal("wrong_total", sentence.format(name=name, due=due, typed=str(typed)[:20]))
    whole, target = Entry(players, sums), Target(totals=True, plan=plan)
    prompts.confirm_repeat(tx, targets.earlier_sessions(tx, whole, target), whole, target)
    sheet = sessions.start(tx, players, replace(plan, rounds=len(played)))
    for number, scores in enumerate(played, 1):
        sheet = rounds.add(tx, sheet.id, Entry(scores=scores), number).sheet
    return sheet


def _points(names: Sequence[str], scores: Scores, number: int) -> Sequence[int]:
    try:
        return score_round(names, scores).points
    except Refusal as refusal:
        detail = _("Round {number}: {detail}").format(number=number, detail=refusal.detail)
        raise Refusal(refusal.code, detail, **refusal.facts) from None
