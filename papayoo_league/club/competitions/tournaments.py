"""A tournament from its creation to its end. Its field and its draws have modules of their own."""

import datetime as dt
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from sqlalchemy import func, select

from papayoo_league.club import closed_leagues, history, lookup
from papayoo_league.club.access import policy, visibility
from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import brackets, notices, scoring_rules
from papayoo_league.club.competitions.brackets import BracketStage
from papayoo_league.club.competitions.notices import Notice
from papayoo_league.club.competitions.scoring_rules import Keep, RuleSettings, given, setting
from papayoo_league.club.history import State
from papayoo_league.club.lookup import Ref
from papayoo_league.club.play import seatings, sessions
from papayoo_league.club.play.seatings import RotationLine
from papayoo_league.club.play.sessions import Plan
from papayoo_league.club.results import final_tables, standings
from papayoo_league.errors import Conflict, Refusal
from papayoo_league.i18n import N_, _, day, ngettext
from papayoo_league.rules import limits, seating
from papayoo_league.rules.limits import USUAL_ROUNDS, USUAL_TABLE_SIZE, check_table_size
from papayoo_league.rules.scoring import Scoring
from papayoo_league.rules.sessions import UNFINISHED, Status
from papayoo_league.rules.standings import Rules
from papayoo_league.rules.tournaments import MAX_SEED, USUAL_ROTATIONS, Draw, Missed, TeamScore
from papayoo_league.storage.models import Rotation, Session, Tournament
from papayoo_league.storage.transaction import Transaction


@dataclass(frozen=True, kw_only=True)
class TournamentSettings(RuleSettings):
    """Each is a column of `Tournament`. With no `date`, a table is dated when it is played."""

    date: dt.date | Keep | None = setting(N_("Date"))
    rotations: int | Keep = setting(N_("Rotations"))
    rounds: int | Keep = setting(N_("Rounds"))
    table_size: int | Keep = setting(N_("Table size"))
    draw: str | Keep = setting(N_("Draw"))
    seed: int | Keep = setting(N_("Seed"))
    missed: str | Keep = setting(N_("Missed rotations"))


@dataclass(frozen=True)
class EntrantLine:
    player_id: Annotated[int, "The player"]
    name: Annotated[str, "The player's name"]
    guest: Annotated[bool, "A guest of the club, who is ranked in the tournament"]
    withdrawn: Annotated[bool, "Left out of later draws"]
    checked_in: Annotated[bool, "Once anyone has checked in, only they are drawn"]
    disqualified: Annotated[bool, "Unranked, and left out of later draws"]
    pinned_table: Annotated[
        int | None, "The table at which they stay. Shown to scorers and admins only"
    ]
    apart_from: Annotated[
        tuple[int, ...], "Players never drawn to their table. Shown to scorers and admins only"
    ]
    groups: Annotated[tuple[str, ...], "Such as a category or a home club"]


@dataclass(frozen=True)
class TournamentCard:
    id: int
    name: str
    date: dt.date | None
    rules: Rules
    rotations: int
    rounds: int
    table_size: int
    draw: Draw
    seed: int
    missed: Missed
    finished: bool
    players: tuple[EntrantLine, ...]
    drawn: tuple[RotationLine, ...]
    notices: tuple[Notice, ...]
    groups: tuple[str, ...]
    groups_apart: tuple[str, ...]
    groups_public: tuple[str, ...]
    categories: tuple[str, ...]
    team_score: TeamScore
    team_best: int | None
    bracket: tuple[BracketStage, ...]
    first_day: dt.date | None
    last_day: dt.date | None
    """Of its tables, or with none its own date."""
    entered: int
    """How many have entered and not withdrawn, though a stranger is not told who."""

    @property
    def in_play(self) -> list[EntrantLine]:
        return [one for one in self.players if not (one.withdrawn or one.disqualified)]

    @property
    def tables_out(self) -> list[int]:
        """The tables of the latest rotation whose result is still awaited."""
        return [
            table.number for rotation in self.drawn[-1:] for table in rotation.tables if table.out
        ]


_DEFAULTS: dict[str, Any] = scoring_rules.DEFAULT_RULES | {
    "rotations": USUAL_ROTATIONS,
    "rounds": USUAL_ROUNDS,
    "table_size": USUAL_TABLE_SIZE,
    "draw": Draw.MIXED,
    "missed": Missed.WORST,
    "scoring": Scoring.PAR,
    "finished": False,
}


def create(
    tx: Transaction, name: str, settings: TournamentSettings | None = None
) -> TournamentCard:
    tournament = Tournament(**_DEFAULTS, seed=secrets.randbelow(10**6), entrants=[])
    scoring_rules.set_name(tx, tournament, name)
    apply(tournament, settings or TournamentSettings())
    tx.add(tournament)
    tx.flush()
    history.log(tx, "tournament_created", None, _state(tournament))
    return card(tx, tournament)


def show(tx: Transaction, ref: Ref) -> TournamentCard:
    return card(tx, get(tx, ref))


def search(tx: Transaction, *, finished: bool | None = None) -> list[TournamentCard]:
    found = tx.scalars(select(Tournament).order_by(Tournament.id)).all()
    return [card(tx, tournament) for tournament in found if finished in (None, tournament.finished)]


def edit(
    tx: Transaction, ref: Ref, settings: TournamentSettings, name: str | None = None
) -> TournamentCard:
    """Change what is given. Drawn tables keep their seats, and unplayed ones follow the date."""
    tournament = running(tx, ref) if given(settings) else get(tx, ref)
    drawn = sum(not rotation.knockout for rotation in seatings.rotations_of(tx, tournament))
    date, rounds = tournament.date, tournament.rounds
    with history.logging(tx, "tournament_edited", _state, tournament):
        if name is not None:
            scoring_rules.set_name(tx, tournament, name)
        if settings.seed not in (Keep.KEEP, tournament.seed):
            tournament.plan = None
        apply(tournament, settings, drawn)
    if tournament.date != date:
        _move_unplayed_tables(tx, tournament)
    if tournament.rounds != rounds and tables_out(tx, tournament):
        sentence = _("The tables already drawn keep their length, unless they are drawn again.")
        tx.note(sentence)
    tx.stale_draws.setdefault(tournament.id, False)
    return card(tx, tournament)


def _move_unplayed_tables(tx: Transaction, tournament: Tournament) -> None:
    date = tournament.date or tx.tonight
    for rotation in seatings.rotations_of(tx, tournament):
        for session in seatings.sessions_of(tx, rotation):
            if session.status in UNFINISHED and not session.lines:
                sessions.edit(tx, session.id, Plan(date=date))
                rotation.date = date
                tx.note(_("The tables that have not begun move to {date}.").format(date=day(date)))
            elif tournament.date and session.date != date and session.lines:
                tx.note(_("The tables that have played keep their date. Each can be edited."))


def finish(tx: Transaction, ref: Ref) -> TournamentCard:
    """End the event. If it is cut short, tables end as they stand."""
    tournament = get(tx, ref)
    if tournament.finished:
        return card(tx, tournament)
    drawn = seatings.rotations_of(tx, tournament)
    out = tables_out(tx, tournament)
    if out:
        tx.answers.confirm(
            "unfinished",
            ngettext(
                "{count} table is still out. Finishing ends it as it stands.",
                "{count} tables are still out. Finishing ends them as they stand.",
                len(out),
            ).format(count=len(out)),
            button=_("End them, and finish the tournament"),
            sessions=[session.id for session in out],
        )
    elif drawn and drawn[-1].stage:
        sentence = _("The knockout has not reached its final, which will not be played.")
        tx.answers.confirm("cut_short", sentence, button=_("Finish the tournament"))
    elif not any(rotation.final for rotation in drawn):
        confirm_cut_short(tx, tournament, len(drawn))
    for session in out:
        sessions.cut_short(tx, session)
    with history.logging(tx, "tournament_finished", _state, tournament):
        tournament.finished = True
        tournament.final_table = final_tables.written(standings.tournament_ranking(tx, tournament))
    return card(tx, tournament)


def reopen(tx: Transaction, ref: Ref) -> TournamentCard:
    """Undo the finish. The tables that it cut short are out again."""
    tournament = get(tx, ref)
    theirs = select(Session).join(Rotation).filter_by(tournament_id=tournament.id)
    ended = tx.scalars(theirs.where(Session.cut_short_from.is_not(None)).order_by(Session.id))
    for session in ended.all() if tournament.finished else ():
        try:
            closed_leagues.check_not_covered(tx, session)
            for player in session.took_part:
                sessions.check_not_at_another_table(tx, session, player)
        except Conflict as obstacle:
            sentence = _("Table {table} stays as it is.").format(table=session.table_number)
            tx.note(f"{sentence} {obstacle.detail}")
        else:
            sessions.resume(tx, session)
    with history.logging(tx, "tournament_reopened", _state, tournament):
        tournament.finished, tournament.final_table = False, None
    return card(tx, tournament)


def delete(tx: Transaction, ref: Ref) -> TournamentCard:
    """Remove a tournament in which nothing was played. Its entrants stay players of the club."""
    tournament = get(tx, ref)
    was, drawn = card(tx, tournament), seatings.rotations_of(tx, tournament)
    if any(s.lines for rotation in drawn for s in seatings.sessions_of(tx, rotation)):
        raise Conflict(
            "has_results",
            _("{name} has results, so it cannot be deleted.").format(name=tournament.name),
            hints=[_("Finish it instead. Void any of its sessions that should not count.")],
        )
    for rotation in reversed(drawn):
        seatings.cancel(tx, rotation)
    tx.note(_("{name} was deleted.").format(name=tournament.name))
    history.log(tx, "tournament_deleted", _state(tournament), None)
    tx.delete(tournament)
    return was


def get(tx: Transaction, ref: Ref) -> Tournament:
    return lookup.competition(tx, Tournament, ref)


def running(tx: Transaction, ref: Ref) -> Tournament:
    tournament = get(tx, ref)
    if tournament.finished:
        raise Conflict(
            "tournament_finished",
            _("{name} is finished. Reopen it to go on.").format(name=tournament.name),
            tournament=tournament.name,
        )
    return tournament


def tables_out(tx: Transaction, tournament: Tournament) -> Sequence[Session]:
    query = select(Session).join(Rotation).filter_by(tournament_id=tournament.id)
    return tx.scalars(query.where(Session.status.in_(UNFINISHED)).order_by(Session.id)).all()


def confirm_cut_short(tx: Transaction, tournament: Tournament, drawn: int) -> None:
    if drawn < tournament.rotations:
        tx.answers.confirm(
            "cut_short",
            _("Rotations played: {drawn} of {planned}. The others will not be.").format(
                drawn=drawn, planned=tournament.rotations
            ),
            button=_("Skip the other rotations"),
        )


def card(tx: Transaction, tournament: Tournament) -> TournamentCard:
    # A pin tells who has a disability, and keeping apart tells who must not meet.
    shown = policy.allows(tx.role, Action.SEE_CONSTRAINTS)
    player_of = {entrant.id: entrant.player_id for entrant in tournament.entrants}
    rotations = seatings.rotations_of(tx, tournament)
    lines = (seatings.line(tx, rotation) for rotation in rotations)
    days = select(func.min(Session.date), func.max(Session.date)).join(Rotation)
    days = days.filter_by(tournament_id=tournament.id).where(Session.status != Status.VOID)
    first_day, last_day = tx.execute(days).one()
    drawn = tuple(line for line in lines if line.tables or visibility.sees_all(tx))
    groups = visibility.groups(tx, tournament)
    return TournamentCard(
        id=tournament.id,
        name=tournament.name,
        date=tournament.date,
        rules=tournament.rules,
        rotations=tournament.rotations,
        rounds=tournament.rounds,
        table_size=tournament.table_size,
        draw=Draw(tournament.draw),
        seed=tournament.seed,
        missed=Missed(tournament.missed),
        finished=tournament.finished,
        players=tuple(
            EntrantLine(
                entrant.player.id,
                entrant.player.name,
                entrant.player.guest,
                entrant.withdrawn,
                entrant.checked_in,
                entrant.disqualified,
                entrant.pinned_table if shown else None,
                tuple(player_of[other] for other in entrant.apart_from if shown),
                tuple(group for group in entrant.groups or () if group in groups),
            )
            for entrant in visibility.entrants(tx, tournament)
        ),
        drawn=drawn,
        groups=tuple(groups),
        groups_apart=tuple(one for one in tournament.groups_apart or () if shown),
        groups_public=tuple(one for one in tournament.groups_public or () if one in groups),
        categories=tuple(one for one in tournament.categories or () if one in groups),
        team_score=TeamScore(tournament.team_score),
        team_best=tournament.team_best,
        bracket=tuple(brackets.of(tx, rotations)),
        first_day=first_day or tournament.date,
        last_day=last_day or tournament.date,
        entered=sum(not entrant.withdrawn for entrant in tournament.entrants),
        notices=tuple(notices.of(tx, tournament)),
    )


def apply(tournament: Tournament, settings: TournamentSettings, drawn: int = 0) -> None:
    """Give the tournament these settings, and check all that it then has."""
    scoring_rules.apply(tournament, settings)
    tournament.draw = limits.one_of(Draw, tournament.draw)
    tournament.missed = limits.one_of(Missed, tournament.missed)
    if tournament.scoring == Scoring.CHALLENGE:
        raise Refusal("invalid_setting", _("The challenge scores nights, so it is for leagues."))
    check_table_size(tournament.table_size)
    Plan(rounds=tournament.rounds).length(tournament.table_size)
    limits.check_range(_("The seed"), tournament.seed, 0, MAX_SEED)
    limits.check_range(
        _("The number of rotations"), tournament.rotations, max(1, drawn), seating.MAX_ROTATIONS
    )


def _state(tournament: Tournament) -> State:
    state = scoring_rules.state(tournament, TournamentSettings, "finished")
    # In the history, `rounds` are those that were played.
    state["planned_rounds"] = state.pop("rounds")
    return state
