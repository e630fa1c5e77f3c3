"""Results put into words, for the terminal and the pages alike."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, SupportsFloat

from papayoo_league.club.access.policy import LAPTOP_TOKEN
from papayoo_league.club.play.sessions import have_joined, have_left
from papayoo_league.i18n import N_, _, day, listing, ngettext, number, short_number
from papayoo_league.rules.dates import period
from papayoo_league.rules.divisions import Going
from papayoo_league.rules.knockouts import FINAL
from papayoo_league.rules.scoring import Scoring, gives_a_win
from papayoo_league.rules.seasons import nights_that_count
from papayoo_league.rules.standings import Rules, TieBreak
from papayoo_league.rules.tournaments import Draw, Missed, TeamScore

if TYPE_CHECKING:
    from papayoo_league.club.competitions.tournaments import EntrantLine, TournamentCard
    from papayoo_league.club.play.conflicts import ConflictCard
    from papayoo_league.club.play.score_sheets import RatingChange, RoundLine, ScoreSheet
    from papayoo_league.club.play.seatings import RotationLine
    from papayoo_league.club.play.timer import TimerCard
    from papayoo_league.club.results.records import Record
    from papayoo_league.club.results.standings import StandingLine, Standings
    from papayoo_league.club.results.statistics import Outing, Share
    from papayoo_league.club.results.teams import TeamLine, TeamStandings

_SCORINGS = {
    Scoring.CHALLENGE: N_("Score: points for each night's rank, added up. The highest leads."),
    Scoring.PAR: N_("Score: total points against par. The lowest leads."),
    Scoring.AVERAGE: N_("Score: points a round against par. The lowest leads."),
    Scoring.PLACES: N_("Score: 10 for a first place, down to 0 for a last. The highest leads."),
    Scoring.STANDARD: N_("Score: standard deviations from each table's mean. The lowest leads."),
}
_DECIDERS: dict[str, str] = {
    TieBreak.WINS: N_("wins"),
    TieBreak.HEAD_TO_HEAD: N_("head-to-head"),
    TieBreak.BEST_SESSION: N_("best session"),
    TieBreak.PAR: N_("total against par"),
    TieBreak.AVERAGE: N_("average against par"),
    TieBreak.SESSIONS: N_("sessions played"),
}
_SCORING_CHOICES = {
    Scoring.CHALLENGE: N_(
        "Challenge: each night gives 20 points to its first, down to 1 for its last. "
        "The best half of the nights count, so coming never lowers a score."
    ),
    Scoring.PAR: N_(
        "Total against par: points above or below a fair share, added up. "
        "It rewards good players who come often."
    ),
    Scoring.AVERAGE: N_(
        "Average against par: the same, for each round. "
        "Coming more often does not help, so set a minimum of sessions."
    ),
    Scoring.PLACES: N_(
        "Places: 10 for a first place, down to 0 for a last. Every session can only add."
    ),
    Scoring.STANDARD: N_(
        "Standard score: how far from the table's mean, for its spread. "
        "It suits tables of very different sizes."
    ),
}


def scoring_choice(scoring: Scoring) -> str:
    return _(_SCORING_CHOICES[scoring])


def tie_breaks() -> list[tuple[str, str]]:
    return [(key, _(words)) for key, words in _DECIDERS.items()]


def marks(entrant: "EntrantLine", field: "Sequence[EntrantLine]") -> Iterator[str]:
    yield from entrant.groups
    if entrant.checked_in:
        yield _("here")
    if entrant.withdrawn:
        yield _("withdrawn")
    if entrant.disqualified:
        yield _("disqualified")
    if entrant.pinned_table:
        yield _("stays at table {table}").format(table=entrant.pinned_table)
    if entrant.apart_from:
        others = ", ".join(one.name for one in field if one.player_id in entrant.apart_from)
        yield _("apart from {names}").format(names=others)


def progress(sheet: "ScoreSheet") -> str:
    played = sheet.rounds_played
    if sheet.hidden:
        return _("hidden until the prizes")
    if sheet.totals_only and not sheet.unfinished:
        pattern = ngettext("totals of {played} round", "totals of {played} rounds", played)
    elif played > (sheet.planned_rounds or played):
        pattern = ngettext("{played} round", "{played} rounds", played)
    elif sheet.until:
        pattern = ngettext("{played} round, to {until}", "{played} rounds, to {until}", played)
    else:
        pattern = ngettext("{played} round of {planned}", "{played} rounds of {planned}", played)
    return pattern.format(played=played, until=sheet.until, planned=sheet.planned_rounds)


def leaders(sheet: "ScoreSheet") -> str:
    count = len(sheet.leaders)
    if sheet.unfinished:
        pattern = ngettext("{names} leads with {points}.", "{names} lead with {points}.", count)
    elif gives_a_win(sheet.weight):
        pattern = ngettext("{names} wins with {points}.", "{names} win with {points}.", count)
    else:
        pattern = ngettext(
            "{names} led with {points}. Less than half was played, so nobody wins.",
            "{names} led with {points} each. Less than half was played, so nobody wins.",
            count,
        )
    names = listing(seat.name for seat in sheet.leaders)
    return pattern.format(names=names, points=sheet.leaders[0].total)


def line_title(line: "RoundLine") -> str:
    title = _("Round {number}") if line.last == line.number else _("Rounds {number} to {last}")
    return title.format(number=line.number, last=line.last)


def correcting(line: "RoundLine") -> str:
    is_one = line.last == line.number
    title = _("Correct round {number}") if is_one else _("Correct rounds {number} to {last}")
    return title.format(number=line.number, last=line.last)


def attendance(sheet: "ScoreSheet") -> Iterator[str]:
    """What each of those who missed rounds has played."""
    for position, seat in enumerate(sheet.seats):
        own = [line for line in sheet.lines if position in line.sat]
        if own and len(own) < len(sheet.lines):
            sentence = ngettext(
                "{name} played round {rounds}.",
                "{name} played rounds {rounds}.",
                sum(line.rounds for line in own),
            )
            yield sentence.format(name=seat.name, rounds=_spans(own))
        elif not own and (not seat.seated or (sheet.lines and not sheet.unfinished)):
            yield _("{name} played no round.").format(name=seat.name)


def change_of_players(sheet: "ScoreSheet") -> Iterator[str]:
    """Who has left or joined since the last line."""
    before = sheet.seats_in(sheet.lines[-1]) if sheet.lines else sheet.at_table
    if left := [seat.name for seat in before if not seat.seated]:
        yield have_left(left)
    if joined := [seat.name for seat in sheet.at_table if seat not in before]:
        yield have_joined(joined)


def _spans(lines: Sequence["RoundLine"]) -> str:
    """Their rounds, such as “1–2 and 4”."""
    ends = {line.last for line in lines}
    starts = {line.number for line in lines}
    firsts = sorted(number for number in starts if number - 1 not in ends)
    lasts = sorted(number for number in ends if number + 1 not in starts)
    return listing(f"{a}–{b}" if b > a else a for a, b in zip(firsts, lasts, strict=True))


def penalties_apart(sheet: "ScoreSheet") -> Iterator[str]:
    sentence = _("{name}'s penalty of {points} is added afterwards: leave it out of the totals.")
    return (
        sentence.format(name=one.name, points=one.penalty) for one in sheet.seats if one.penalty
    )


def next_deal(sheet: "ScoreSheet") -> str:
    return _("Round {number}: {dealer} deals. Pass {cards} cards to the left.").format(
        number=sheet.rounds_played + 1, dealer=sheet.next_dealer, cards=sheet.cards_to_pass
    )


def rating_reason(change: "RatingChange") -> str:
    # Par is often a half exactly, and the last binary digit must not decide how it is rounded.
    return _("expected {expected} a round, took {taken}").format(
        expected=number(round(change.expected, 6)), taken=number(change.taken)
    )


def score(line: "StandingLine", scoring: Scoring) -> str:
    return points(line.score, scoring, line.more_decimals)


def points(value: SupportsFloat, scoring: Scoring, more_decimals: int = 0) -> str:
    """A score, or a part of one."""
    if scoring is Scoring.CHALLENGE:
        return short_number(value)
    return number(value, scoring.decimals + more_decimals, signed=scoring.sign > 0)


def remarks(line: "StandingLine", scoring: Scoring) -> Iterator[str]:
    """Why a player stands where they do, where the score alone does not say."""
    if line.withdrawn:
        yield _("withdrawn")
    if line.disqualified:
        yield _("disqualified")
    elif line.guest:
        yield _("guest")
    elif line.rank is None:
        yield _("too few nights") if line.nights_needed else _("too few sessions")
    if line.going:
        yield going(line.going)
    if line.decided_by in _DECIDERS:
        yield _("tie-break: {name}").format(name=_(_DECIDERS[line.decided_by]))
    elif line.decided_by == FINAL:
        yield _("placed by the final, with {points}").format(points=line.final_total)
    elif line.decided_by:
        yield stage_result(line)
    if line.missed:
        yield ngettext(
            "absent in {count} rotation", "absent in {count} rotations", line.missed
        ).format(count=line.missed)
    if (count := len(line.dropped)) and scoring is not Scoring.CHALLENGE:
        yield ngettext("{count} session dropped", "{count} sessions dropped", count).format(
            count=count
        )


def going(way: Going) -> str:
    return _("going up") if way is Going.UP else _("going down")


def rules(rules: Rules) -> Iterator[str]:
    yield _(_SCORINGS[rules.scoring])
    yield from _challenge(rules) if rules.scoring is Scoring.CHALLENGE else ()
    if rules.best:
        yield ngettext(
            "Each player's best session counts.",
            "Each player's best {count} sessions count.",
            rules.best,
        ).format(count=rules.best)
    if rules.min_sessions > 1:
        yield _("It takes {count} sessions to be ranked.").format(count=rules.min_sessions)
    if rules.min_nights > 1:
        yield _("It takes {count} nights to be ranked.").format(count=rules.min_nights)
    if rules.tie_breaks:
        names = ", ".join(_(_DECIDERS[tie_break]) for tie_break in rules.tie_breaks)
        yield _("Tie-breaks, in order: {names}.").format(names=names)


def _challenge(rules: Rules) -> Iterator[str]:
    if rules.scale:
        yield _("A night's first places get {points}.").format(points=listing(rules.scale))
    else:
        yield _("A night gives 20 to its first and 1 to its last, in even steps.")
    if rules.presence:
        yield _("Coming adds {points}.").format(points=rules.presence)
    if count := rules.best_nights:
        sentence = ngettext(
            "Each player's best night counts.", "Each player's best {count} nights count.", count
        )
        yield sentence.format(count=count)
    else:
        yield _("Each player's best nights count, up to half of those held, rounded up.")


def tournament_format(tournament: "TournamentCard") -> Iterator[str]:
    drawn = tournament.drawn
    if drawn and drawn[0].knockout:
        sentence = _("Knockout. Rounds in each stage: {rounds}. Tables of {size}.")
        yield sentence.format(rounds=tournament.rounds, size=tournament.table_size)
        yield from rules(tournament.rules)
        return
    yield _("Rotations: {rotations}. Rounds in each: {rounds}. Tables of {size}.").format(
        rotations=tournament.rotations, rounds=tournament.rounds, size=tournament.table_size
    )
    if tournament.draw is Draw.SWISS:
        yield _("Swiss draw: players meet others near them in the standings.")
    else:
        yield _("Mixed draw: players meet as many others as they can.")
    yield from rules(tournament.rules)
    if tournament.missed is Missed.WORST:
        yield _("A missed rotation scores as the worst result in it.")
    else:
        yield _("A missed rotation scores as an average result.")


def rotation(line: "RotationLine") -> str:
    if line.of_a_night:
        return _("Seating {number}").format(number=line.number)
    if line.stage is None:
        return _("Rotation {number}").format(number=line.number)
    return stage(line.stage)


def stage(to_come: int) -> str:
    """A knockout's stage, by how many follow it."""
    names = (_("Final"), _("Semi-finals"), _("Quarter-finals"))
    return names[to_come] if to_come < len(names) else _("1/{part} finals").format(part=2**to_come)


def stage_result(line: "StandingLine") -> str:
    name = stage(line.stage or 0).lower()
    pattern = name if line.stage_total is None else _("{stage}: {points}")
    return pattern.format(stage=name, points=line.stage_total)


def going_through(advance: int) -> str:
    sentence = ngettext(
        "The first of each table goes through, and the best of the rest fill any seats left.",
        "The first {count} of each table go through, and the best of the rest fill any seats left.",
        advance,
    )
    return sentence.format(count=advance)


def days(event: "TournamentCard") -> str:
    first, last = event.first_day, event.last_day
    return period(first, last) if first != last else day(first) if first else ""


def team_score(line: "TeamLine", table: "TeamStandings") -> str:
    return points(line.score, table.scoring)


def team_rules(table: "TeamStandings") -> Iterator[str]:
    if table.team_score is TeamScore.MEAN:
        yield _("A team scores the mean of its players' scores.")
    else:
        yield _("A team scores the sum of its players' scores.")
    if best := table.team_best:
        sentence = ngettext("Only its best player counts.", "Only its best {count} count.", best)
        yield sentence.format(count=best)
    yield _(_SCORINGS[table.scoring])


def tables_out(numbers: Sequence[int]) -> str:
    if not numbers:
        return _("Every table has finished.")
    sentence = ngettext(
        "Still playing: table {tables}.", "Still playing: tables {tables}.", len(numbers)
    )
    return sentence.format(tables=listing(numbers))


def outing(one: "Outing") -> str:
    return _("{figure} a round against par, on {date} (session {id})").format(
        figure=number(one.against_par, 1, signed=True), date=day(one.date), id=one.session_id
    )


def record_mark(record: "Record") -> str:
    """With the decimals that the ratings, the standings and a player's page give that figure."""
    if record.kind in ("best_session", "worst_session"):
        return number(record.value, 1, signed=True)
    if record.kind in ("highest_rating", "biggest_gain"):
        return number(record.value, signed=record.kind == "biggest_gain")
    return short_number(record.value)


def no_records(only_guests: bool) -> str:
    if only_guests:
        return _("Only guests have played, and guests hold no records.")
    return _("There are no records yet.")


def share(part: "Share") -> str:
    if part.share is None:
        return _("not known")
    return _("{count} of {known} ({percent})").format(
        count=part.count, known=part.known, percent=percent(part.share)
    )


def percent(fraction: float) -> str:
    return _("{number}%").format(number=number(100 * fraction))


def conflict(card: "ConflictCard") -> str:
    """Why a hand did not become a round."""
    if card.why in ("race", "doubt") and card.ours is None:
        return _("This hand was sent for round {number}, which is no longer there.").format(
            number=card.number
        )
    if card.gone:
        return ngettext(
            "Round {number} arrived after {names} had left. Add it only if {names} played it.",
            "Round {number} arrived after {names} had left. Add it only if they played it.",
            len(card.gone),
        ).format(number=card.number, names=listing(card.gone))
    return {
        "race": _("Round {number} was already stored, with other points."),
        "doubt": _("Is this the same hand as round {number}?"),
        "gap": _("This hand was sent as round {number}, before the round that it follows."),
        "ended": _("Round {number} arrived after the session, or its link, had ended."),
        "seats": _("Round {number} arrived after the table's players had changed."),
    }[card.why].format(number=card.number)


def holder(token_name: str) -> str:
    """Who acts by a token. The one that `serve --open` makes is named after that command."""
    return _("The club's computer") if token_name == LAPTOP_TOKEN else token_name


def timer(card: "TimerCard") -> str:
    if card.ends_at:
        return _("Time is up at {time}.").format(time=f"{card.ends_at:%H:%M}")
    if card.paused_seconds is None:
        return _("No clock is running.")
    left = "{}:{:02}".format(*divmod(card.paused_seconds, 60))
    return _("The clock is paused, with {left} left.").format(left=left)


def place(rank: int) -> str:
    return {1: _("First place"), 2: _("Second place"), 3: _("Third place")}[rank]


def what_decides(table: "Standings") -> Iterator[str]:
    if table.scoring is Scoring.CHALLENGE and table.held > 1:
        sentence = _("Nights held: {held}. Nights that count for each player: up to {count}.")
        yield sentence.format(held=table.held, count=nights_that_count(table.held, table.rules))
    if any(line.stage for line in table.lines):
        yield _("The top places go by the stage reached, and then by the result there.")
    elif table.decided_by_a_final:
        yield _(
            "The final's totals decide the top places, lowest first, whatever the score. "
            "Those who end level are placed as they qualified."
        )
