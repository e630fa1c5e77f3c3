"""Leagues: their dates and rules, with the table that those would give."""

from dataclasses import replace
from functools import partial
from typing import Any

from flask import Response, request

from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import leagues
from papayoo_league.club.people import players
from papayoo_league.club.results import standings
from papayoo_league.club.results.standings import Scope
from papayoo_league.errors import Refusal
from papayoo_league.http.bodies import LeagueGroupBody, NewLeagueBody
from papayoo_league.i18n import _
from papayoo_league.rules.scoring import Scoring
from papayoo_league.rules.seasons import read_scale
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import forms, responses
from papayoo_league.web.organiser import shared_fields
from papayoo_league.web.rendering import Page

blueprint = forms.Routes("leagues", __name__, url_prefix="/organiser/leagues")

LEAGUES = "organiser/leagues"


@blueprint.page("", Action.RUN_LEAGUES)
def overview(tx: Transaction) -> Page:
    return Page("organiser/leagues.html", _("Leagues"), {"leagues": leagues.search(tx)[::-1]})


@blueprint.page("/new", Action.RUN_LEAGUES)
def new(tx: Transaction) -> Page:
    like = forms.id_in_url("like") or forms.picked("after") or None
    facts = {"league": leagues.proposal(tx, like), "table": None, "after": like}
    return Page("organiser/league.html", _("New league"), facts)


@blueprint.post("/new")
def create() -> Response:
    return _preview_or_act(new, lambda tx: f"{LEAGUES}/{leagues.create(tx, **_posted()).id}")


@blueprint.page("/<int:league_id>", Action.RUN_LEAGUES)
def show(tx: Transaction, league_id: int) -> Page:
    card = leagues.show(tx, league_id)
    facts = {
        "league": card,
        "version": forms.version(replace(card, groups=())),
        "players": players.search(tx, active=True, guest=False),
        "table": standings.show(tx, Scope(league=league_id)),
    }
    return Page("organiser/league.html", card.name, facts)


@blueprint.post("/<int:league_id>")
def edit(league_id: int) -> Response:
    def change(tx: Transaction) -> str:
        forms.confirm_unchanged(tx, replace(leagues.show(tx, league_id), groups=()))
        if "scoring" in request.form:
            leagues.edit(tx, league_id, **_posted())
        else:
            leagues.edit(tx, league_id, leagues.LeagueSettings(), forms.text("name"))
        return f"{LEAGUES}/{league_id}"

    return _preview_or_act(partial(show, league_id=league_id), change)


@blueprint.post("/<int:league_id>/<any(close, reopen, delete):step>")
def take_step(league_id: int, step: str) -> Response:
    def change(tx: Transaction) -> str:
        league = getattr(leagues, step)(tx, league_id)
        if step != "delete":
            return f"{LEAGUES}/{league_id}"
        sentence = _("{name} will be removed for good. Its sessions stay.")
        forms.confirm_deleting(tx, sentence, league.name)
        return LEAGUES

    return forms.act(Action.RUN_LEAGUES, change, partial(show, league_id=league_id))


@blueprint.change("/<int:league_id>/group", Action.RUN_LEAGUES, show)
def edit_group(tx: Transaction, league_id: int) -> str:
    leagues.edit_group(tx, league_id, **shared_fields.group(LeagueGroupBody))
    return f"{LEAGUES}/{league_id}"


def _posted() -> dict[str, Any]:
    """The form holds every scoring's settings, and those of the others are passed over."""
    if (scale := read_scale(forms.text("scale"))) is None:
        raise Refusal("invalid_setting", _("Give whole numbers, such as 25,18,15."))
    given: dict[str, object] = {
        "tie_breaks": shared_fields.tie_breaks(),
        "counts_tournaments": forms.ticked("counts_tournaments"),
        "weekdays": forms.every("weekdays"),
        "divisions": forms.lines("divisions"),
        "scale": scale,
    }
    unused = ("best",) if forms.text("scoring") == Scoring.CHALLENGE else leagues.OF_THE_CHALLENGE
    return forms.load(NewLeagueBody, **given | dict.fromkeys(unused))


def _preview_or_act(page: responses.Build, change: forms.Change) -> Response:
    def previewed(tx: Transaction) -> Page:
        shown = page(tx)
        try:
            table = leagues.preview(tx, **_posted(), of=shown.facts["league"].id or None)
        except Refusal as refusal:
            return forms.filled_in(shown, refusal)
        return forms.filled_in(shown.with_facts(table=table))

    if "preview" in request.form:
        return responses.own(Action.RUN_LEAGUES, previewed)
    return forms.act(Action.RUN_LEAGUES, change, page)
