"""The table of a tournament's teams: its groups, each scored from its members."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from papayoo_league.club import lookup
from papayoo_league.club.access import visibility
from papayoo_league.club.results import standings
from papayoo_league.club.results.standings import DECIMALS, Scope, Standings
from papayoo_league.errors import Refusal
from papayoo_league.i18n import _
from papayoo_league.rules.scoring import Scoring
from papayoo_league.rules.standings import PODIUM
from papayoo_league.rules.tournaments import TeamScore
from papayoo_league.storage.models import Tournament
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True)
class TeamLine:
    rank: Annotated[int | None, "Null for a team with fewer players than must count"]
    name: Annotated[str, "The group"]
    score: Annotated[Fraction, "Of the players who count", {"decimals": DECIMALS}]
    players: Annotated[tuple[str, ...], "The names of those who count, best first"]


@dataclass(frozen=True)
class TeamStandings:
    title: Annotated[str, "The tournament"]
    scoring: Annotated[Scoring, "What a player's score means"]
    team_score: Annotated[TeamScore, "How a team's is made from them"]
    team_best: Annotated[int | None, "Only so many players of each team count"]
    hidden: Annotated[bool, "Whether the curtain keeps the latest results out of it"]
    items: Annotated[tuple[TeamLine, ...], "Best first"]

    @property
    def podium(self) -> list[TeamLine]:
        return [line for line in self.items if line.rank and line.rank <= PODIUM]


def show(tx: Transaction, scope: Scope) -> TeamStandings:
    if scope.tournament is None or scope.group is not None:
        raise Refusal("invalid_scope", _("Teams are the groups of a tournament. Say which one."))
    tournament = lookup.competition(tx, Tournament, scope.tournament)
    return of(tx, tournament, standings.of_tournament(tx, tournament))


def of(tx: Transaction, tournament: Tournament, whole: Standings) -> TeamStandings:
    """Those who have not played, and the disqualified, count for no team."""
    sign, best, way = whole.scoring.sign, tournament.team_best, TeamScore(tournament.team_score)
    groups_of = {one.player_id: one.groups or () for one in tournament.entrants}
    players = [line for line in whole.lines if line.sessions and not line.disqualified]
    players.sort(key=lambda line: sign * line.score)
    teams = []
    for name in tournament.groups:
        own = [line for line in players if name in groups_of.get(line.player_id, ())][:best]
        if own and name not in (tournament.categories or ()):
            total = sum((line.score for line in own), Fraction())
            score = total / len(own) if way is TeamScore.MEAN else total
            teams.append((len(own) < (best or 0), score, name, tuple(line.name for line in own)))
    teams.sort(key=lambda team: (team[0], sign * team[1]))
    # A team that is not public keeps its rank, so that the others' are the same for everyone.
    shown, scores = visibility.groups(tx, tournament), [score for _short, score, *_rest in teams]
    lines = tuple(
        TeamLine(None if is_short else scores.index(score) + 1, name, score, names)
        for is_short, score, name, names in teams
        if name in shown
    )
    return TeamStandings(whole.title, whole.scoring, way, best, whole.hidden, lines)


def of_a_contest(tx: Transaction, tournament: Tournament, whole: Standings) -> TeamStandings | None:
    """None unless there are teams to compare."""
    table = of(tx, tournament, whole)
    return table if len(table.items) > 1 else None
