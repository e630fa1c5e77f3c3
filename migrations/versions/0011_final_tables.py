"""The tables of closed leagues and finished tournaments, stored as release 1.1.0 showed them.

The arithmetic here is that release's, and must never follow a later change of the rules. It reads
the sessions, since a copy that was sent over HTTP has no results.
"""

import datetime as dt
import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from math import sqrt
from typing import Any, NamedTuple

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

JSON = sa.JSON(none_as_null=True)
Line = dict[str, Any]


def upgrade() -> None:
    op.add_column(
        "leagues", sa.Column("closed", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.execute("UPDATE leagues SET closed = (guests_at_close IS NOT NULL)")
    for table in ("leagues", "tournaments"):
        op.add_column(table, sa.Column("final_table", JSON))
    leagues = [one for one in _rows("leagues") if one.closed]
    tournaments = [one for one in _rows("tournaments") if one.finished]
    if leagues or tournaments:
        club = Club()
        for league in leagues:
            _store("leagues", league.id, "closed", club.league_table(league))
        for tournament in tournaments:
            _store("tournaments", tournament.id, "final_table", club.tournament_table(tournament))


def _rows(name: str) -> Sequence[Any]:
    table = sa.Table(name, sa.MetaData(), autoload_with=op.get_bind())
    return op.get_bind().execute(sa.select(table).order_by(*table.primary_key)).all()


def _store(kind: str, own: int, part: str, lines: list[Line]) -> None:
    """Two copies give it the same stamp only if they worked out the same table."""
    table = sa.table(kind, sa.column("id"), sa.column("final_table", JSON))
    op.execute(table.update().where(table.c.id == own).values(final_table=lines))
    figures = [line | {"player_id": 0, "dropped": len(line["dropped"])} for line in lines]
    stamp = "~" + hashlib.blake2b(json.dumps(figures).encode(), digest_size=5).hexdigest()
    things = sa.table("stamps", sa.column("kind"), sa.column("row_id"), sa.column("stamps"))
    which = (things.c.kind == kind) & (things.c.row_id == own)
    stamps = json.loads(op.get_bind().scalar(sa.select(things.c.stamps).where(which)) or "{}")
    stamps[part] = " ".join(sorted([*stamps.get(part, "").split(), stamp]))
    written = json.dumps(stamps, sort_keys=True, separators=(",", ":"))
    op.execute(things.update().where(which).values(stamps=written))


@dataclass(frozen=True)
class Session:
    """`totals` are by player, with penalties. `game` is the id of its chain's first session."""

    row: Any
    game: int
    totals: dict[int, int]
    rounds: int
    weight: Fraction

    @property
    def counts(self) -> bool:
        return bool(self.rounds) and self.row.status != "void" and not self.row.friendly


class Score(NamedTuple):
    """A player's result in one game. `points` are by session."""

    points: dict[int, int]
    rounds: int
    over_par: Fraction
    win: Fraction
    score: Fraction

    @property
    def session(self) -> int:
        return next(iter(self.points), 0)


class Club:
    def __init__(self) -> None:
        keys = {(one.player_id, one.name): one.key for one in _rows("player_names")}
        self.keys = {one.id: keys.get((one.id, one.name), one.name) for one in _rows("players")}
        self.rotations = _rows("rotations")
        self.entrants = _rows("entrants")
        self.sessions = sorted(_sessions(), key=lambda one: (one.row.date, one.row.turn))

    def league_table(self, league: Any) -> list[Line]:
        first, last = league.first_day or dt.date.min, league.last_day or dt.date.max
        drawn = {one.id for one in self.rotations if one.tournament_id}
        played = [
            replace(one, game=one.row.id) if league.counts_parts else one
            for one in self.sessions
            if one.counts and first <= one.row.date <= last
            if league.counts_tournaments or one.row.rotation_id not in drawn
        ]
        earlier = {one.row.id for one in played if one.row.date < played[-1].row.date}
        now = _by_player(played, league.scoring)
        before = {p: [one for one in own if one.session in earlier] for p, own in now.items()}
        tables = (
            self._ranked(
                [_line(player, own, own, league) for player, own in results.items() if own],
                league,
                league.guests_at_close,
            )
            for results in (now, before)
        )
        return _with_movement(*tables)

    def tournament_table(self, tournament: Any) -> list[Line]:
        drawn = [one for one in self.rotations if one.tournament_id == tournament.id]
        drawn.sort(key=lambda rotation: rotation.number)
        tables = [[s for s in self.sessions if s.row.rotation_id == one.id] for one in drawn]
        played = [
            sessions
            for rotation, sessions in zip(drawn, tables, strict=True)
            if not rotation.final and any(one.counts for one in sessions)
        ]
        now = self._ranked(self._entrants_lines(tournament, played), tournament, ())
        if drawn and drawn[-1].final and (totals := _final_totals(tables[-1])):
            return _with_movement(_after_final(now, totals), now)
        before = self._ranked(self._entrants_lines(tournament, played[:-1]), tournament, ())
        return _with_movement(now, before)

    def _entrants_lines(self, tournament: Any, rotations: list[list[Session]]) -> list[Line]:
        scoring = tournament.scoring
        stood_up = {(session, one.player_id) for one in self.entrants for session in one.stood_up}
        games = (_by_player([one for one in its if one.counts], scoring) for its in rotations)
        results = [{p: _joined(own, scoring) for p, own in its.items()} for its in games]
        own: dict[int, list[Score]] = defaultdict(list)
        charged: dict[int, list[Score]] = defaultdict(list)
        missed = Counter[int]()
        everyone = {player for its in results for player in its}
        for sessions, found in zip(rotations, results, strict=True):
            worst = max(found.values(), key=lambda one: _sign(scoring) * one.score)
            seats = [
                (player, one.row.status not in ("planned", "open"))
                for one in sessions
                for player in one.totals
                if one.row.status != "void" or (one.row.id, player) not in stood_up
            ]
            skipped, whole = _skipped(sessions), (worst.rounds, Fraction(1))
            for player in everyone:
                parts = [found[player]] if player in found else []
                own[player] += parts
                if absent := skipped.get(player) if player in dict(seats) else whole:
                    parts.append(_charge(worst, *absent, scoring, tournament.missed == "par"))
                    missed[player] += 1
                elif not parts and (player, True) in seats:
                    parts.append(_charge(worst, *whole, scoring, average=True))
                charged[player] += [_joined(parts, scoring)] if parts else []
        return [_line(p, own[p], charged[p], tournament) | {"missed": missed[p]} for p in everyone]

    def _ranked(self, lines: list[Line], rules: Any, guests: Sequence[int]) -> list[Line]:
        sign = _sign(rules.scoring)
        lines.sort(key=lambda line: (sign * line["score"], self.keys[line["player_id"]]))
        lines = [line | {"guest": line["player_id"] in guests} for line in lines]
        out = [line for line in lines if line["guest"] or line["played"] < rules.min_sessions]
        table: list[Line] = []
        for _score, level in groupby((x for x in lines if x not in out), lambda x: x["score"]):
            for equals, decided_by in _break_ties(list(level), rules.tie_breaks, sign, None):
                table += [x | {"rank": len(table) + 1, "decided_by": decided_by} for x in equals]
        return table + out


def _sessions() -> Iterator[Session]:
    players, rounds, penalties = defaultdict(list), defaultdict(list), Counter[tuple[int, int]]()
    for seat in _rows("seats"):
        players[seat.session_id].append(seat.player_id)
    for played in _rows("rounds"):
        rounds[played.session_id].append(played.points)
    for given in _rows("penalties"):
        penalties[given.session_id, given.player_id] += given.points
    game_of: dict[int, int] = {}
    for row in _rows("sessions"):
        game_of[row.id] = game_of.get(row.continues_id, row.continues_id or row.id)
        lines = [row.bare_totals] if row.bare_totals else [one for one in rounds[row.id] if one]
        points = [sum(line[seat] for line in lines) for seat in range(len(players[row.id]))]
        counted = sum(points) // 250
        dealt = counted if row.bare_totals else len(rounds[row.id])
        done = min(row.planned_rounds, dealt) if row.planned_rounds else min(row.until, max(points))
        totals = {
            player: own + penalties[row.id, player]
            for player, own in zip(players[row.id], points, strict=True)
        }
        weight = Fraction(done * (row.status == "finished"), row.whole_length)
        yield Session(row, game_of[row.id], totals, counted, weight)


def _sign(scoring: str) -> int:
    return -1 if scoring == "places" else 1


def _by_player(sessions: Iterable[Session], scoring: str) -> dict[int, list[Score]]:
    games, results = defaultdict(list), defaultdict(list)
    for session in sessions:
        games[session.game].append(session)
    for parts in games.values():
        weight, rounds = max(1, sum(p.weight for p in parts)), sum(p.rounds for p in parts)
        own = defaultdict(list)
        for part in parts:
            for player in part.totals:
                share = Fraction(part.rounds, rounds)
                own[player].append(_score(part, player, scoring, part.weight / weight, share))
        for player, scores in own.items():
            results[player].append(_joined(scores, scoring))
    return results


def _score(part: Session, player: int, scoring: str, weight: Fraction, share: Fraction) -> Score:
    total, totals, size = part.totals[player], part.totals.values(), len(part.totals)
    score = over_par = total - Fraction(250 * part.rounds, size)
    if scoring == "places":
        halves = sum((other > total) + (other >= total) for other in totals) - 1
        score = weight * Fraction(10 * halves, 2 * (size - 1))
    elif scoring == "standard":
        spread = sqrt(size * sum(one * one for one in totals) - sum(totals) ** 2) or 1.0
        score = share * Fraction(round((size * total - sum(totals)) / spread * 10**9), 10**9)
    return Score(
        {part.row.id: total}, part.rounds, over_par, weight * (total == min(totals)), score
    )


def _joined(parts: Sequence[Score], scoring: str) -> Score:
    return Score(
        {session: points for part in parts for session, points in part.points.items()},
        sum(part.rounds for part in parts),
        sum((part.over_par for part in parts), Fraction()),
        sum((part.win for part in parts), Fraction()),
        _average(parts) if scoring == "average" else sum((p.score for p in parts), Fraction()),
    )


def _average(results: Sequence[Score]) -> Fraction:
    return Fraction(sum(one.over_par for one in results), sum(one.rounds for one in results))


def _line(player: int, own: list[Score], scored: list[Score], rules: Any) -> Line:
    """`scored` are a player's `own` results, with what a tournament charges for absences."""
    best = sorted(scored, key=lambda one: _sign(rules.scoring) * one.score)
    counted = best[: rules.best]
    whole = _joined(own, rules.scoring)
    return {
        "player_id": player,
        "rank": None,
        "decided_by": None,
        "final_total": None,
        "played": len(own),
        "wins": whole.win,
        "rounds": whole.rounds,
        "points": sum(whole.points.values()),
        "score": _joined(counted, rules.scoring).score,
        "dropped": sorted(one.session for one in best[len(counted) :] if one.session),
        "missed": 0,
        "scored_by": "1.1.0",
        "results": own,
    }


def _break_ties(
    tied: list[Line], tie_breaks: list[str], sign: int, decided_by: str | None
) -> Iterator[tuple[list[Line], str | None]]:
    if len(tied) == 1 or not tie_breaks:
        yield tied, decided_by
        return
    keys: dict[str, Callable[[Line], Any]] = {
        "wins": lambda line: -line["wins"],
        "head-to-head": lambda line: sum(_behind(line, other) for other in tied),
        "best-session": lambda line: min(sign * one.score for one in line["results"]),
        "par": lambda line: sum(one.over_par for one in line["results"]),
        "average": lambda line: _average(line["results"]),
        "sessions": lambda line: -line["played"],
    }
    key = keys[tie_breaks[0]]
    groups = [list(group) for _key, group in groupby(sorted(tied, key=key), key)]
    for group in groups:
        decider = tie_breaks[0] if len(groups) > 1 else decided_by
        yield from _break_ties(group, tie_breaks[1:], sign, decider)


def _behind(line: Line, other: Line) -> int:
    theirs = {session: points for one in other["results"] for session, points in one.points.items()}
    gaps = [
        sum(points - theirs.get(session, points) for session, points in one.points.items())
        for one in line["results"]
    ]
    return sum((gap > 0) - (gap < 0) for gap in gaps)


def _skipped(sessions: list[Session]) -> dict[int, tuple[int, Fraction]]:
    """The rounds that each player's table played without them, and their share of its game."""
    by_table, absences = defaultdict(list), {}
    for session in sorted(sessions, key=lambda one: (one.row.table_number or 0, one.row.id)):
        if session.row.status != "void":
            by_table[session.row.table_number].append(session)
    for parts in by_table.values():
        planned = parts[0].row.whole_length if parts[0].row.planned_rounds else 0
        whole = max(planned, sum(part.rounds for part in parts))
        for player in {player for part in parts for player in part.totals}:
            if rounds := sum(part.rounds for part in parts if player not in part.totals):
                absences[player] = rounds, Fraction(rounds, whole)
    return absences


def _charge(worst: Score, rounds: int, share: Fraction, scoring: str, average: bool) -> Score:
    if average:
        return Score({}, rounds, Fraction(), Fraction(), share * 5 * (scoring == "places"))
    over_par = Fraction(round(840 * rounds * worst.over_par / worst.rounds), 840)
    return Score({}, rounds, over_par, Fraction(), share * worst.score)


def _final_totals(sessions: list[Session]) -> dict[int, int]:
    played = [one for one in sessions if one.counts]
    if not played or any(one.row.status in ("planned", "open") for one in sessions):
        return {}
    return {p: sum(one.totals.get(p, 0) for one in played) for p in played[-1].totals}


def _after_final(table: list[Line], totals: dict[int, int]) -> list[Line]:
    def order(line: Line) -> tuple[int, int]:
        return totals[line["player_id"]], line["rank"] or len(table)

    finalists = sorted((line for line in table if line["player_id"] in totals), key=order)
    others = [line for line in table if line["player_id"] not in totals]
    orders, ranks = list(map(order, finalists)), [line["rank"] for line in others]
    return [
        x | {"rank": orders.index(order(x)) + 1, "decided_by": "final", "final_total": order(x)[0]}
        for x in finalists
    ] + [x | {"rank": x["rank"] and len(finalists) + ranks.index(x["rank"]) + 1} for x in others]


def _with_movement(now: list[Line], before: list[Line]) -> list[Line]:
    was = {line["player_id"]: line["rank"] for line in before}
    return [
        {key: value for key, value in line.items() if key != "results"}
        | {"rank_before": was.get(line["player_id"])}
        | {"wins": float(line["wins"]), "score": str(line["score"])}
        for line in now
    ]
