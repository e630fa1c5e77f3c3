"""The table of teams: a league's or a tournament's groups, each scored from its members."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from papayoo_league.club.access import visibility
from papayoo_league.club.results import memberships, standings
from papayoo_league.club.results.memberships import Grouped
from papayoo_league.club.results.standings import DECIMALS, Scope, Standings
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.scoring import Scoring
from papayoo_league.rules.standings import PODIUM
from papayoo_league.rules.tournaments import TeamScore
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class TeamLine:
    rank: Annotated[int | None, "Null for a team with fewer players than must count"]
    name: Annotated[str, "The group"]
    score: Annotated[Fraction, "Of the players who count", {"decimals": DECIMALS}]
    players: Annotated[tuple[str, ...], "The names of those who count, best first"]


@dataclass(frozen=True)
class TeamStandings:
    title: Annotated[str, "The league or the tournament"]
    scoring: Annotated[Scoring, "What a player's score means"]
    team_score: Annotated[TeamScore, "How a team's is made from them"]
    team_best: Annotated[int | None, "Only so many players of each team count"]
    hidden: Annotated[bool, "Whether the curtain keeps the latest results out of it"]
    items: Annotated[tuple[TeamLine, ...], "Best first"]

    @property
    def podium(self) -> list[TeamLine]:
        return [line for line in self.items if line.rank and line.rank <= PODIUM]


def show(tx: Transaction, scope: Scope) -> TeamStandings:
    competition = standings.competition(tx, scope)
    if competition is None or scope.group is not None or scope.by_night:
        sentence = _("Teams are the groups of a league or a tournament. Say which one.")
        raise Refusal("invalid_scope", sentence)
    return of(tx, competition, standings.show(tx, scope))


def of(tx: Transaction, competition: Grouped, whole: Standings) -> TeamStandings:
    """Those who have not played, a league's guests and the disqualified count for no team."""
    sign, best, way = whole.scoring.sign, competition.team_best, TeamScore(competition.team_score)
    players = [
        line for line in whole.lines if line.sessions and not (line.disqualified or line.guest)
    ]
    players.sort(key=lambda line: sign * line.score)
    teams = []
    for name, members in memberships.of(tx, competition).items():
        own = [line for line in players if line.player_id in members][:best]
        if own and name not in (*(competition.categories or ()), *whole.divisions):
            total = sum((line.score for line in own), Fraction())
            score = total / len(own) if way is TeamScore.MEAN else total
            teams.append((len(own) < (best or 0), score, name, tuple(line.name for line in own)))
    teams.sort(key=lambda team: (team[0], sign * team[1]))
    # A team that is not public keeps its rank, so that the others' are the same for everyone.
    shown, scores = visibility.groups(tx, competition), [score for _short, score, *_rest in teams]
    lines = tuple(
        TeamLine(None if is_short else scores.index(score) + 1, name, score, names)
        for is_short, score, name, names in teams
        if name in shown
    )
    return TeamStandings(whole.title, whole.scoring, way, best, whole.hidden, lines)


def of_a_contest(tx: Transaction, competition: Grouped, whole: Standings) -> TeamStandings | None:
    """None unless there are teams to compare."""
    table = of(tx, competition, whole)
    return table if len(table.items) > 1 else None
