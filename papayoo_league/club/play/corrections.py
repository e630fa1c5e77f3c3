"""Correcting or annulling a round, and swapping two columns of scores."""

from collections.abc import Sequence
from dataclasses import replace

from papayoo_league.club.access.policy import Action
from papayoo_league.club.people.roster import PlayerRef
from papayoo_league.club.play import changes, entries, rounds, score_sheets, sessions, totals
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.errors import Conflict, Refusal
from papayoo_league.i18n import _, listing
from papayoo_league.rules.rounds import ScoredRound, TypedScore, amended, score_sheet_totals
from papayoo_league.rules.sessions import Status
from papayoo_league.rules.totals import check_different
from papayoo_league.storage.models import Player, Round, Session
from papayoo_league.storage.transaction import Transaction


def correct(
    tx: Transaction, session_id: int, number: int, entry: Entry, reason: str | None = None
) -> ScoreSheet:
    """Change a past round, or the line of totals that has it.

    What `entry` leaves out stays as it was, other players' scores too.
    """
    session = changes.get_for(tx, session_id, Action.CORRECT)
    changes.check_not_void(session)
    played = rounds.get(session, number)
    players = session.players_in(played.seats)
    if not entry.players and len(entry.scores) == len(players):
        # As the sheet shows them, which differs if someone has since come back to another seat.
        typed = dict(
            zip((s for s in session.clockwise if s in played.seats), entry.scores, strict=True)
        )
        entry = replace(entry, scores=[typed[seat] for seat in played.seats])
    dealer = entries.dealer_of(tx, session, played, entry)
    kept = _inferred_seat_kept(tx, players, entry, played.inferred_seat)
    try:
        if played.totals_of:
            scored: ScoredRound | None = _score_totals(tx, session, played, entry)
        else:
            scored = entries.score(tx, session, played, _completed(tx, players, played, entry))
    except Refusal as refusal:
        if refusal.code == "wrong_total" and kept is not None:
            hint = _("{name} took the rest, but that figure now stands. Give them rest again.")
            refusal.facts["hints"] = [hint.format(name=players[kept].name)]
        elif refusal.code == "unknown_player" and len(players) < len(session.seats):
            refusal.facts["hints"] = [sessions.if_the_wrong_one_left()]
        raise
    if scored and scored.inferred_seat is None:
        scored = replace(scored, inferred_seat=kept)
    was_finished, before = session.status == Status.FINISHED, session.progress.totals
    action = Action.CORRECT_TOTALS if played.totals_of else Action.CORRECT
    event = "round_corrected" if scored else "round_annulled"
    with changes.changing(tx, session, action, event, reason):
        played.dealer = dealer
        entries.store(played, scored)
        _ask_about_later_totals(tx, session, played, before)
    if was_finished and session.status == Status.OPEN:
        tx.note(_("Nobody has reached the threshold now, so the session is open again."))
    return score_sheets.of(tx, session)


def _ask_about_later_totals(
    tx: Transaction, session: Session, corrected: Round, was: Sequence[int]
) -> None:
    """A line of totals is the paper's bottom line, less the rounds that came before it."""
    later = [line for line in session.lines if line.number > corrected.number and line.totals_of]
    if not later or session.progress.totals == was:
        return
    question = _("This would change the totals that were copied from the paper. Were those right?")
    choices = {"keep": _("Yes: keep the paper's totals"), "change": _("No: change the totals too")}
    hints = [
        _("{what}: {before} -> {after}").format(what=player.name, before=old, after=new)
        for player, old, new in zip(session.players, was, session.progress.totals, strict=True)
        if old != new
    ]
    if tx.answers.choose("paper_totals", question, choices, hints=hints) == "keep":
        totals.restore(session, later[0], was)


def _score_totals(tx: Transaction, session: Session, line: Round, entry: Entry) -> ScoredRound:
    """A line of totals among others is corrected by its own points."""
    if len(session.lines) == 1 or not entry.scores:
        raise _totals_only(session)
    players = session.players_in(line.seats)
    scores = _overlaid(tx, players, entry, entries.as_entered(line))
    try:
        points, _rounds, inferred = score_sheet_totals(
            [player.name for player in players], scores, line.totals_of
        )
    except Refusal as refusal:
        hint = _("Rounds {first} to {last} are one line of totals, and are corrected together.")
        hints = [hint.format(first=line.number, last=line.last)] * (line.last > line.number)
        refusal.facts["hints"] = [*hints, *refusal.hints]
        raise
    return ScoredRound(points, inferred_seat=inferred)


def annul(tx: Transaction, session_id: int, number: int, reason: str | None = None) -> ScoreSheet:
    """The round keeps its number and its dealer, but counts nowhere."""
    return correct(tx, session_id, number, Entry(annulled=True), reason)


def swap(
    tx: Transaction,
    session_id: int,
    one: PlayerRef,
    other: PlayerRef,
    number: int | None = None,
    reason: str | None = None,
) -> ScoreSheet:
    """Two players' scores were in each other's columns: in round `number`, or all they shared."""
    session = changes.get_for(tx, session_id, Action.CORRECT)
    changes.check_not_void(session)
    pair = [sessions.seat_of(tx, session.players, ref) for ref in (one, other)]
    names = [player.name for player in session.players_in(pair)]
    check_different(names)
    lines = session.lines if number is None else [rounds.get(session, number)]
    if number is not None and lines[0].totals_of and len(session.lines) == 1:
        raise _totals_only(session)
    shared = [line for line in lines if set(pair) <= set(line.seats)]
    if lines and not shared:
        sentence = _("{names} did not both sit for that, so there is nothing to swap.")
        hints = [sessions.if_the_wrong_one_left()]
        raise Refusal("unknown_player", sentence.format(names=listing(names)), hints=hints)
    with changes.changing(tx, session, Action.CORRECT, "scores_swapped", reason):
        for line in shared:
            _swap(line, *map(line.seats.index, pair))
    return score_sheets.of(tx, session)


def _swap(line: Round, a: int, b: int) -> None:
    across = [{a: b, b: a}.get(seat, seat) for seat in range(len(line.seats))]
    line.points = line.points and [line.points[seat] for seat in across]
    line.piles = line.piles and [line.piles[seat] for seat in across]
    line.inferred_seat = None if line.inferred_seat is None else across[line.inferred_seat]
    # A log follows the seats, so it no longer gives these piles. The history keeps it.
    line.tricks = None


def _totals_only(session: Session) -> Conflict:
    return Conflict("totals_only", rounds.only_totals(session), session_id=session.id)


def _completed(tx: Transaction, players: Sequence[Player], played: Round, entry: Entry) -> Entry:
    """`entry`, with what it leaves out taken from the stored round."""
    entry = replace(entry, papayoo=entry.papayoo or played.die)
    if entry.annulled or entry.tricks is not None:
        return entry
    if played.points is None:
        return entry if entry.scores else replace(entry, annulled=True)
    if not entry.scores and played.tricks:
        return replace(entry, tricks=played.tricks)
    scores = _overlaid(tx, players, entry, entries.as_entered(played))
    return replace(entry, players=(), scores=scores)


def _overlaid(
    tx: Transaction, players: Sequence[Player], entry: Entry, stored: list[TypedScore]
) -> list[TypedScore]:
    if entry.scores and not entry.players:
        return list(entry.scores)
    named = entries.by_seat(tx, players, entry)
    return [amended(was, named[at]) if at in named else was for at, was in enumerate(stored)]


def _inferred_seat_kept(
    tx: Transaction, players: Sequence[Player], entry: Entry, seat: int | None
) -> int | None:
    """A score that was inferred stays marked until someone types it."""
    retyped = entry.tricks is not None or (entry.scores and not entry.players)
    return None if retyped or seat in entries.by_seat(tx, players, entry) else seat
