"""A tournament's desk: its settings, its field, its draws and its end."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from flask import Response, request

from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import draws, entrants, knockouts, moves, tournaments
from papayoo_league.club.competitions.tournaments import TournamentCard
from papayoo_league.club.people import players
from papayoo_league.club.results import archives, standings, teams
from papayoo_league.club.results.standings import Scope
from papayoo_league.http.bodies import (
    DrawBody,
    FinalBody,
    GroupBody,
    KnockoutBody,
    MoveBody,
    NewTournamentBody,
    PinBody,
)
from papayoo_league.i18n import _
from papayoo_league.rules.names import list_order
from papayoo_league.rules.standings import Rules
from papayoo_league.spreadsheets.name_lists.people import ENTRY, Person
from papayoo_league.storage.transaction import Transaction
from papayoo_league.transfers import member_lists
from papayoo_league.web import forms
from papayoo_league.web.organiser import shared_fields
from papayoo_league.web.organiser.desk import DESK
from papayoo_league.web.organiser.name_lists import ListForm
from papayoo_league.web.rendering import Page

blueprint = forms.Routes("tournaments", __name__, url_prefix="/organiser/tournaments")

TOURNAMENTS = "organiser/tournaments"


@blueprint.page("", Action.RUN_TOURNAMENTS)
def overview(tx: Transaction) -> Page:
    facts = {"events": archives.events(tx), "usual": Rules()}
    return Page("organiser/tournaments.html", _("Tournaments"), facts)


@blueprint.post("")
def new() -> Response:
    def create(tx: Transaction, people: list[Person]) -> str:
        made = tournaments.create(tx, **_settings())
        return _enter(tx, people, made.id) if people else f"{TOURNAMENTS}/{made.id}"

    return ListForm(Action.RUN_TOURNAMENTS, overview, ENTRY, needs_names=False).act(create)


@blueprint.page("/<int:tournament_id>/door", Action.RUN_TOURNAMENTS)
def door_list(tx: Transaction, tournament_id: int) -> Page:
    card = tournaments.show(tx, tournament_id)
    expected = sorted(card.in_play, key=lambda one: list_order(one.name))
    return Page("organiser/door_list.html", card.name, {"event": card, "expected": expected})


@blueprint.page("/<int:tournament_id>", Action.RUN_TOURNAMENTS)
def show(tx: Transaction, tournament_id: int) -> Page:
    card = tournaments.show(tx, tournament_id)
    table = standings.show(tx, Scope(tournament=card.id))
    facts = {
        "event": card,
        "version": forms.version(_terms(card)),
        "field": sorted(card.players, key=lambda one: list_order(one.name)),
        "players": players.search(tx, active=True),
        "table": table,
        "teams": teams.of_a_contest(tx, tournaments.get(tx, card.id), table),
    }
    return Page("organiser/tournament.html", card.name, facts)


@blueprint.post("/<int:tournament_id>/enter")
def enter(tournament_id: int) -> Response:
    page = partial(show, tournament_id=tournament_id)
    form = ListForm(Action.RUN_TOURNAMENTS, page, ENTRY)
    return form.act(partial(_enter, id=tournament_id))


def _enter(tx: Transaction, people: list[Person], id: int) -> str:
    told = len(tx.notes)
    card = member_lists.enter(tx, id, people)
    tx.notes.insert(told, _("Entrants: {count}.").format(count=len(card.in_play)))
    return f"{TOURNAMENTS}/{id}"


@blueprint.post("/<int:tournament_id>/check-in-list")
def check_in_list(tournament_id: int) -> Response:
    def check_in(tx: Transaction, people: list[Person]) -> str:
        member_lists.check_in(tx, tournament_id, people)
        return f"{TOURNAMENTS}/{tournament_id}"

    page = partial(show, tournament_id=tournament_id)
    return ListForm(Action.RUN_TOURNAMENTS, page).act(check_in)


def _settings() -> dict[str, Any]:
    return forms.load(NewTournamentBody, tie_breaks=shared_fields.tie_breaks())


def _terms(card: TournamentCard) -> TournamentCard:
    groups = ("groups", "groups_apart", "groups_public", "categories")
    empty: dict[str, Any] = dict.fromkeys((*groups, "players", "drawn", "notices", "bracket"), ())
    return replace(card, entered=0, seed=0, first_day=None, last_day=None, **empty)


def _edit(tx: Transaction, id: int) -> None:
    forms.confirm_unchanged(tx, _terms(tournaments.show(tx, id)))
    if "scoring" in request.form:
        tournaments.edit(tx, id, **_settings())
    else:
        tournaments.edit(tx, id, tournaments.TournamentSettings(), forms.text("name"))


def _check_in(tx: Transaction, id: int) -> None:
    """Only the boxes that this form changed count, so that two people can keep the door."""
    now, before = (set(request.form.getlist(name, int)) for name in ("here", "was_here"))
    told = len(tx.notes)
    entrants.check_in(tx, id, sorted(now - before))
    if before - now:
        del tx.notes[told:]
        entrants.check_in(tx, id, sorted(before - now), undo=True)


def _walk_in(tx: Transaction, id: int) -> None:
    forms.confirm_newcomers(tx, [forms.text("name")])
    entrants.add(tx, id, [forms.text("name")], here=True)


def _pin(tx: Transaction, id: int) -> None:
    entrants.pin(tx, id, forms.picked("player"), forms.load(PinBody)["pinned_table"])


def _keep_apart(tx: Transaction, id: int) -> None:
    pair = forms.picked("one"), forms.picked("other")
    entrants.keep_apart(tx, id, *pair, apart=not forms.ticked("undo"))


def _draw_again(tx: Transaction, id: int) -> None:
    shared_fields.draw_again(
        tx, lambda different: draws.draw(tx, id, redraw=True, different=different)
    )


def _cancel(tx: Transaction, id: int) -> None:
    draws.cancel(tx, id)
    shared_fields.confirm_taking_back(tx, _("Take back the draw"))


def _finish(tx: Transaction, id: int) -> None:
    name = tournaments.finish(tx, id).name
    if not tx.answers.confirmed:  # One question is enough.
        question = _("This ends {name}, and makes its standings final.").format(name=name)
        tx.answers.confirm("finish", question, button=_("Finish the tournament"))


def _delete(tx: Transaction, id: int) -> None:
    sentence = _("{name} and its list of entrants will be removed for good.")
    forms.confirm_deleting(tx, sentence, tournaments.delete(tx, id).name)


_STEPS: dict[str, Callable[[Transaction, int], object]] = {
    "edit": _edit,
    "check-in": _check_in,
    "walk-in": _walk_in,
    "withdraw": lambda tx, id: entrants.withdraw(tx, id, [forms.picked("player")]),
    "return": lambda tx, id: entrants.add(tx, id, [forms.picked("player")], here=True),
    "disqualify": lambda tx, id: entrants.disqualify(tx, id, forms.picked("player")),
    "reinstate": lambda tx, id: entrants.disqualify(tx, id, forms.picked("player"), undo=True),
    "group": lambda tx, id: entrants.edit_group(tx, id, **shared_fields.group(GroupBody)),
    "pin": _pin,
    "apart": _keep_apart,
    "move": lambda tx, id: moves.move(tx, id, **forms.load(MoveBody)),
    "swap": lambda tx, id: moves.swap(tx, id, forms.picked("one"), forms.picked("other")),
    "draw": lambda tx, id: draws.draw(tx, id, **forms.load(DrawBody)),
    "redraw": _draw_again,
    "final": lambda tx, id: knockouts.final(tx, id, **forms.load(FinalBody)),
    "knockout": lambda tx, id: knockouts.start(tx, id, **forms.load(KnockoutBody)),
    "redraw-stage": lambda tx, id: draws.draw(tx, id, redraw=True),
    "cancel": _cancel,
    "finish": _finish,
    "reopen": tournaments.reopen,
    "delete": _delete,
}


@blueprint.post(f"/<int:tournament_id>/<any({', '.join(map(repr, _STEPS))}):step>")
def take_step(tournament_id: int, step: str) -> Response:
    def change(tx: Transaction) -> str:
        shared_fields.check_same_draw(
            next(reversed(tournaments.show(tx, tournament_id).drawn), None)
        )
        _STEPS[step](tx, tournament_id)
        if step == "delete":
            return TOURNAMENTS
        # The desk lists no finished tournament.
        stays = "from_desk" in request.form and step != "finish"
        return DESK if stays else f"{TOURNAMENTS}/{tournament_id}"

    page = None if "from_desk" in request.form else partial(show, tournament_id=tournament_id)
    return forms.act(Action.RUN_TOURNAMENTS, change, page)
