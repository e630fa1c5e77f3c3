"""A league in words: whose it is, a member's side of it, and its title race."""

from collections.abc import Iterator

from papayoo_league.club.competitions.leagues import LeagueCard
from papayoo_league.club.results.members import PlayersLeague
from papayoo_league.club.results.races import ContenderLine, Race
from papayoo_league.club.results.standings import NightResult
from papayoo_league.i18n import _, clauses, listing, ngettext
from papayoo_league.presentation import phrases
from papayoo_league.rules.scoring import Scoring
from papayoo_league.rules.seasons import nights_that_count, place_points
from papayoo_league.rules.standings import Rules

_EXAMPLE_MEMBERS = 12


def terms(league: LeagueCard) -> Iterator[str]:
    """What it has besides its dates and its scoring."""
    if league.weekdays:
        days = listing(one.in_words for one in league.weekdays)
        yield _("Only these days count: {days}.").format(days=days)
    if league.counts_tournaments:
        yield _("Tournaments' sessions count too.")
    if league.divisions:
        sentence = _("Divisions: {names}. Promoted and relegated between each two: {count}.")
        yield sentence.format(names=listing(league.divisions), count=league.promotions)


def example(rules: Rules) -> str:
    points = ", ".join(map(str, place_points(_EXAMPLE_MEMBERS, rules)))
    return _("A night of {count} members gives {points}.").format(
        count=_EXAMPLE_MEMBERS, points=points
    )


def place(side: PlayersLeague) -> str:
    if side.line is None:
        return _("no night yet")
    if side.rank is None:
        return clauses(phrases.remarks(side.line, side.scoring))
    return _("rank {rank} of {count}").format(rank=side.rank, count=side.ranked)


def night_rank(night: NightResult) -> str:
    if night.rank is None:
        return "-"
    pattern = _("{rank}/{members}, tied") if night.tied else "{rank}/{members}"
    return pattern.format(rank=night.rank, members=night.members)


def night_points(night: NightResult, scoring: Scoring) -> str:
    has_none = night.rank is None and scoring is Scoring.CHALLENGE
    return "-" if has_none else phrases.points(night.points, scoring)


def outlook(side: PlayersLeague) -> Iterator[str]:
    """What stands between a member and a better rank."""
    if side.division:
        where = side.division
        if side.division_rank:
            where = _("{name} (rank {rank})").format(name=where, rank=side.division_rank)
        yield clauses([where, *([phrases.going(side.going)] if side.going else [])]) + "."
    if side.gap:
        gap = phrases.points(side.gap, side.scoring).lstrip("+")
        yield _("Gap to {name}, just above: {gap}.").format(name=side.above, gap=gap)
    elif side.above:
        yield _("Level with {name}, who is ahead on a tie-break.").format(name=side.above)
    if (count := side.nights_needed) and not side.is_over and not (side.line and side.line.guest):
        yield ngettext(
            "It takes {count} more night to be ranked.",
            "It takes {count} more nights to be ranked.",
            count,
        ).format(count=count)
    held, rules = side.table.held, side.table.rules
    count = nights_that_count(held + 1, rules)
    if side.to_beat and count > nights_that_count(held, rules):
        yield _("From the next night, each player's best {count} count.").format(count=count)
    if side.to_beat:
        sentence = _("To count, the next night must score more than {points}.")
        yield sentence.format(points=phrases.points(side.to_beat, Scoring.CHALLENGE))
    elif side.to_beat is not None:
        yield _("The next night will count in full.")


def chance(line: ContenderLine, race: Race) -> str:
    """An estimate is never shown as a certainty."""
    if not line.can_win:
        return _("can no longer win")
    if not race.most_nights_left:
        return _("champion")
    if sum(one.can_win for one in race.items) == 1:
        return _("cannot be caught")
    if line.title_chance < 0.01:
        return _("under {percent}").format(percent=phrases.percent(0.01))
    if line.title_chance > 0.99:
        return _("over {percent}").format(percent=phrases.percent(0.99))
    return phrases.percent(line.title_chance)


def method(race: Race) -> Iterator[str]:
    if race.nights_left:
        yield ngettext(
            "Chances are estimated by simulating {count} more night from ratings and attendance.",
            "Chances are estimated by simulating {count} more nights from ratings and attendance.",
            race.nights_left,
        ).format(count=race.nights_left)
    else:
        yield _("No night is left.")
    if race.most_nights_left and not all(line.can_win for line in race.items):
        yield ngettext(
            "Whoever can no longer win would fall short even by winning {count} more night.",
            "Whoever can no longer win would fall short even by winning {count} more nights.",
            race.most_nights_left,
        ).format(count=race.most_nights_left)
    if race.before:
        yield _("Tonight's results are taken in once its tables have finished.")
