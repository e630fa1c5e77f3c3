"""Leagues: their dates and rules, with the table that those would give."""

from dataclasses import replace
from functools import partial
from typing import Any

from flask import Blueprint, Response, request

from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import leagues
from papayoo_league.club.competitions.leagues import LeagueCard
from papayoo_league.club.results import standings
from papayoo_league.club.results.standings import Scope
from papayoo_league.errors import Refusal
from papayoo_league.http.bodies import NewLeagueBody
from papayoo_league.i18n import _
from papayoo_league.rules.standings import Rules
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import forms, responses
from papayoo_league.web.organiser import shared_fields
from papayoo_league.web.rendering import Page

blueprint = Blueprint("leagues", __name__, url_prefix="/organiser/leagues")

LEAGUES = "organiser/leagues"
_BLANK = LeagueCard(0, "", None, None, Rules(), counts_tournaments=False, closed=False)


@blueprint.get("")
def overview() -> Response:
    def page(tx: Transaction) -> Page:
        return Page("organiser/leagues.html", _("Leagues"), {"leagues": leagues.search(tx)[::-1]})

    return responses.own(Action.RUN_LEAGUES, page)


@blueprint.route("/new", methods=["GET", "POST"])
def create() -> Response:
    def page(tx: Transaction) -> Page:
        like = forms.id_in_url("like")
        proposal = _BLANK if like is None else replace(leagues.next_season(tx, like), id=0)
        return Page("organiser/league.html", _("New league"), {"league": proposal, "table": None})

    def change(tx: Transaction) -> str:
        return f"{LEAGUES}/{leagues.create(tx, **_posted()).id}"

    return _preview_or_act(page, change)


@blueprint.route("/<int:league_id>", methods=["GET", "POST"])
def edit(league_id: int) -> Response:
    def change(tx: Transaction) -> str:
        forms.confirm_unchanged(tx, leagues.show(tx, league_id))
        if "scoring" in request.form:
            leagues.edit(tx, league_id, **_posted())
        else:
            leagues.edit(tx, league_id, leagues.LeagueSettings(), forms.text("name"))
        return f"{LEAGUES}/{league_id}"

    return _preview_or_act(partial(_page, league_id=league_id), change)


@blueprint.post("/<int:league_id>/<any(close, reopen, delete):step>")
def take_step(league_id: int, step: str) -> Response:
    def change(tx: Transaction) -> str:
        league = getattr(leagues, step)(tx, league_id)
        if step != "delete":
            return f"{LEAGUES}/{league_id}"
        sentence = _("{name} will be removed for good. Its sessions stay.")
        forms.confirm_deleting(tx, sentence, league.name)
        return LEAGUES

    return forms.act(Action.RUN_LEAGUES, change, partial(_page, league_id=league_id))


def _page(tx: Transaction, league_id: int) -> Page:
    card = leagues.show(tx, league_id)
    facts = {
        "league": card,
        "version": forms.version(card),
        "table": standings.show(tx, Scope(league=league_id)),
    }
    return Page("organiser/league.html", card.name, facts)


def _posted() -> dict[str, Any]:
    counts = forms.ticked("counts_tournaments")
    return forms.load(
        NewLeagueBody, tie_breaks=shared_fields.tie_breaks(), counts_tournaments=counts
    )


def _preview_or_act(page: responses.Build, change: forms.Change) -> Response:
    def previewed(tx: Transaction) -> Page:
        shown = page(tx)
        try:
            table = leagues.preview(tx, **_posted())
        except Refusal as refusal:
            return forms.filled_in(shown, refusal)
        return forms.filled_in(replace(shown, facts={**shown.facts, "table": table}))

    if "preview" in request.form:
        return responses.own(Action.RUN_LEAGUES, previewed)
    return forms.show_or_act(Action.RUN_LEAGUES, page, change)
