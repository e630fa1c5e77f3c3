"""`player` and its subcommands."""

from collections.abc import Iterator, Sequence
from typing import Any

import click

from papayoo_league.club.competitions.deleting_players import delete_player
from papayoo_league.club.people import anonymising, merges, players
from papayoo_league.club.people.players import PlayerCard
from papayoo_league.club.results import statistics
from papayoo_league.club.results.statistics import Outing, Profile
from papayoo_league.i18n import N_, _, day, number, short_number
from papayoo_league.presentation import phrases
from papayoo_league.rules.dates import period
from papayoo_league.spreadsheets.name_lists.people import MARKS
from papayoo_league.transfers import member_lists

from .. import name_lists, running
from ..framework import flag, group, option, subcommand
from ..output import bold, facts, table

player = group("player", N_("Add, show, rename and merge players."), "player show Ana")

CHART_HEIGHT = 6
CHART_WIDTH = 60
RIVALS_SHOWN = 10


@subcommand(
    player,
    "add",
    N_("Add players. Recording a round adds new names too."),
    'player add "Marie L."',
    "player add Sam Kim --guest",
    "player add --file members.csv",
)
@click.argument("names", nargs=-1, metavar="NAME...")
@name_lists.file_options
@flag("--guest", help=N_("A guest counts as an opponent, but is not ranked."))
def add(names: Sequence[str], guest: bool, **typed: Any) -> None:
    has_file, people = typed["file"] is not None, name_lists.take(names, typed, MARKS)
    if has_file:
        added = running.write(lambda tx: member_lists.add(tx, people, guest=guest), creates=True)
    else:
        added = running.write(lambda tx: players.add_all(tx, names, guest=guest), creates=True)
    if len(added) == 1 and not has_file:
        running.present(added[0], _card)
    else:
        running.present(added, _overview if added else lambda _none: ())


@subcommand(player, "list", N_("List the players."), "player list", "player list --guests")
@option("--name", metavar="TEXT", help=N_("Those with this in a name or an alias."))
@option("--guests/--members", "guest", default=None, help=N_("Only guests, or only members."))
@option("--active/--inactive", default=None, help=N_("Only the active, or only the inactive."))
def list_(**only: Any) -> None:
    running.present(running.read(lambda tx: players.search(tx, **only)), _overview)


@subcommand(
    player, "show", N_("Show a player's rating, form, figures and head-to-head."), "player show Ana"
)
@click.argument("name")
def show(name: str) -> None:
    running.present(running.read(lambda tx: statistics.profile(tx, name)), _profile)


@subcommand(
    player,
    "edit",
    N_("Mark a player as a guest or inactive, or change their aliases."),
    "player edit Sam --member",
    "player edit Jean-Luc --alias JL",
)
@click.argument("name")
@option(
    "--guest/--member", default=None, help=N_("A guest counts as an opponent, but is not ranked.")
)
@option("--active/--inactive", default=None, help=N_("The inactive keep their results."))
@option("--alias", "add_aliases", multiple=True, metavar="NAME", help=N_("Also go by this name."))
@option(
    "--remove-alias", "remove_aliases", multiple=True, metavar="NAME", help=N_("Free this alias.")
)
def edit(name: str, **changes: Any) -> None:
    running.present(
        running.write(lambda tx: players.edit(tx, name, players.PlayerChanges(**changes))),
        _card,
    )


@subcommand(
    player,
    "rename",
    N_("Rename a player. The old name stays as an alias."),
    'player rename Marie "Marie D."',
)
@click.argument("old")
@click.argument("new")
def rename(old: str, new: str) -> None:
    running.present(running.write(lambda tx: players.rename(tx, old, new)), _card)


@subcommand(
    player,
    "merge",
    N_("Merge a duplicate into the right player, as if the name had always been typed rightly."),
    "player merge Chole Chloé",
)
@click.argument("duplicate")
@click.argument("keep")
def merge(duplicate: str, keep: str) -> None:
    running.present(running.write(lambda tx: merges.merge(tx, duplicate, keep)), _card)


@subcommand(
    player,
    "unmerge",
    N_("Undo a merge. The duplicate gets back the sessions that it had."),
    "player unmerge Chole",
)
@click.argument("duplicate")
def unmerge(duplicate: str) -> None:
    running.present(running.write(lambda tx: merges.unmerge(tx, duplicate)), _card)


@subcommand(
    player,
    "anonymise",
    N_(
        "Remove a player's name for good. Their results stay.\n\n"
        "It leaves the automatic copies too, and no restore or sync brings it back."
    ),
    "player anonymise Dev",
)
@click.argument("name")
def anonymise(name: str) -> None:
    running.present(running.write(lambda tx: anonymising.anonymise(tx, name)), _card)


@subcommand(player, "delete", N_("Delete a player who has no result."), "player delete Chole")
@click.argument("name")
def delete(name: str) -> None:
    running.present(running.write(lambda tx: delete_player(tx, name)), lambda _was: ())


def _card(player: PlayerCard) -> Iterator[str]:
    yield bold(", ".join([player.name, *_marks(player)]))
    if player.aliases:
        yield _("Also goes by: {names}").format(names=", ".join(player.aliases))


def _overview(players: Sequence[PlayerCard]) -> list[str]:
    if not players:
        return [_("There are no such players.")]
    rows = [(p.id, p.name, ", ".join(p.aliases), ", ".join(_marks(p))) for p in players]
    return table((_("No."), _("Player"), _("Aliases"), ""), rows, "><<<")


def _profile(shown: Profile) -> Iterator[str]:
    yield from _card(shown.player)
    yield ""
    if shown.rating is None or shown.against_par is None:
        yield _("No round counts here yet.")
        return
    rating = f"{number(shown.rating.value)} ± {number(shown.rating.uncertainty)}"
    yield from facts(
        [
            (_("Rating"), ", ".join([rating] + [_("provisional")] * shown.rating.provisional)),
            (_("Sessions"), shown.sessions),
            (_("Wins"), short_number(shown.wins)),
            (_("Rounds"), shown.rounds),
            (_("Against par, a round"), number(shown.against_par, 1, signed=True)),
            (_("Rounds at zero"), phrases.share(shown.zeros)),
            (_("Papayoos taken"), phrases.share(shown.papayoos)),
            (_("Best session"), shown.best_session and phrases.outing(shown.best_session)),
            (_("Worst session"), shown.worst_session and phrases.outing(shown.worst_session)),
        ]
    )
    yield from ["", bold(_("Rating over time")), *_chart(shown.outings)]
    yield from ["", bold(_("Form")), *_form(shown.form)]
    if shown.head_to_head:
        rows = [
            (rival.name, rival.sessions, rival.ahead, rival.level, rival.behind)
            for rival in shown.head_to_head[:RIVALS_SHOWN]
        ]
        header = (_("Opponent"), _("Sessions"), _("Ahead"), _("Level"), _("Behind"))
        yield from ["", bold(_("Head-to-head")), *table(header, rows, "<>>>>")]


def _marks(player: PlayerCard) -> list[str]:
    return [_("guest")] * player.guest + [_("inactive")] * (not player.active)


def _form(outings: Sequence[Outing]) -> list[str]:
    rows = [
        (
            day(one.date),
            one.session_id,
            f"{one.place or '-'}/{one.table_size}",
            one.points,
            number(one.rating.change, signed=True),
            phrases.rating_reason(one.rating),
        )
        for one in outings
    ]
    header = (_("Date"), _("Session"), _("Place"), _("Points"), _("Rating"), "")
    return table(header, rows, "<>>>><")


def _chart(outings: Sequence[Outing]) -> Iterator[str]:
    """A column a session, or evenly spaced ones of a long career. It needs only ASCII."""
    ratings = [outings[0].rating.before, *(one.rating.after for one in outings)]
    if len(ratings) > CHART_WIDTH:
        step = (len(ratings) - 1) / (CHART_WIDTH - 1)
        ratings = [ratings[round(column * step)] for column in range(CHART_WIDTH)]
    low, span = min(ratings), max(ratings) - min(ratings) or 1
    levels = [round((rating - low) / span * (CHART_HEIGHT - 1)) for rating in ratings]
    gap = " " * min(3, CHART_WIDTH // len(levels) - 1)
    for level in reversed(range(CHART_HEIGHT)):
        marks = gap.join("*" if at == level else " " for at in levels)
        yield f"{number(low + span * level / (CHART_HEIGHT - 1)):>5} | {marks}".rstrip()
    yield " " * 8 + period(outings[0].date, outings[-1].date)
