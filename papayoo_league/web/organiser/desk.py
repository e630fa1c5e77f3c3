"""The organiser's desk, with tonight's work and whatever needs attention, and the history."""

from urllib.parse import urlencode

from flask import Blueprint, Response

from papayoo_league.club import history
from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import curtain, rooms, status, tournaments
from papayoo_league.club.competitions.status import Attention, Matter
from papayoo_league.club.people import players, roster
from papayoo_league.club.play import conflicts, timer
from papayoo_league.club.results import standings
from papayoo_league.errors import Conflict
from papayoo_league.http.bodies import CurtainBody, MinutesBody, ResolutionBody, RevealQuery
from papayoo_league.i18n import N_, _
from papayoo_league.presentation import history_words, phrases
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import settling
from papayoo_league.web import addresses, forms, responses
from papayoo_league.web.organiser import syncing
from papayoo_league.web.public import browsing
from papayoo_league.web.rendering import Page

blueprint = Blueprint("desk", __name__, url_prefix="/organiser")

DESK = "organiser"

PER_PAGE = 50
_LAST_PAGE = 10**6

# Conflicts and draws are shown in full instead.
_REMEDIES = {
    Matter.UNFINISHED: ("organiser/sessions/{id}", N_("Finish its sheet")),
    Matter.DUPLICATE: ("organiser/players", N_("Merge them, or tell them apart")),
    Matter.LEAGUE_OVER: ("organiser/leagues/{id}", N_("Close it, and start the next season")),
    Matter.TIME_ZONE: ("organiser/settings", N_("Choose the time zone")),
    Matter.BACKUP: ("organiser/data", N_("Download a backup")),
}


def _remedy(one: Attention) -> tuple[str, str]:
    path, label = _REMEDIES[one.code]
    return path.format(id=one.id), _(label)


@blueprint.get("")
def desk() -> Response:
    def page(tx: Transaction) -> Page:
        now, prizes = status.show(tx), curtain.prizes_scope(tx)
        running, room = tournaments.search(tx, finished=False), now.room
        facts = {
            "room": room,
            "conflicts": conflicts.search(tx),
            **syncing.facts(tx, syncing.CONFLICTS_ON_THE_DESK),
            "attention": [(one, *_remedy(one)) for one in now.attention if one.code in _REMEDIES],
            "date": tx.tonight,
            "events": [one for one in running if one.date is None or one.date <= tx.tonight],
            "coming": [one for one in running if one.date and one.date > tx.tonight],
            "curtain": curtain.show(tx),
            "timer": timer.show(tx),
            # Whoever gives out the prizes needs them, whatever the curtain hides.
            "standings": standings.show(tx, prizes),
            "other_podiums": [
                (standings.show(tx, one).title, one.tournament)
                for one in rooms.parts(tx)
                if one != prizes and (room.tables or room.earlier)
            ],
            "address": addresses.for_phones(),
        }
        return Page("organiser/desk.html", _("Desk"), facts)

    return responses.own(Action.USE_DESK, page)


@blueprint.post("/curtain")
def set_curtain() -> Response:
    def change(tx: Transaction) -> str:
        curtain.edit(tx, **forms.load(CurtainBody))
        return DESK

    return forms.act(Action.HIDE_STANDINGS, change)


@blueprint.post("/conflicts/<int:conflict_id>")
def resolve(conflict_id: int) -> Response:
    def change(tx: Transaction) -> str:
        if (card := settling.show(tx, conflict_id)) and forms.text("seen") != card.seen:
            sentence = _(
                "The sheet has changed since this page was opened. Check it before trying again."
            )
            raise Conflict("sheet_changed", sentence)
        settling.resolve(tx, conflict_id, **forms.load(ResolutionBody))
        if card and card.session_id and forms.text("back") == "table":
            return f"{DESK}/sessions/{card.session_id}"
        return syncing.PATH if forms.text("back") == "sync" else DESK

    return forms.act(Action.SETTLE, change)


@blueprint.get("/projector")
def projector() -> Response:
    """With the button that reveals the podium, for when the room sees the laptop's only screen."""
    return responses.own(Action.HIDE_STANDINGS, lambda tx: _projected(tx))


def _projected(tx: Transaction) -> Page:
    state = curtain.show(tx)
    return browsing.projected(tx).with_facts(curtain=state)


@blueprint.post("/curtain/reveal")
def reveal() -> Response:
    def change(tx: Transaction) -> str:
        # A double tap must not give the champion away.
        if forms.text("revealed") == str(curtain.show(tx).revealed):
            curtain.reveal(tx, **forms.load(RevealQuery))
        return f"{DESK}/projector" if forms.ticked("projected") else DESK

    return forms.act(Action.HIDE_STANDINGS, change)


@blueprint.post("/timer/<any(start, add, pause, resume, stop):step>")
def keep_time(step: str) -> Response:
    def change(tx: Transaction) -> str:
        minutes = forms.load(MinutesBody) if step in ("start", "add") else {}
        tx.note(phrases.timer(getattr(timer, step)(tx, **minutes)))
        return DESK

    return forms.act(Action.KEEP_TIME, change)


@blueprint.get("/history")
def show_history() -> Response:
    player_id, session_id = forms.id_in_url("player"), forms.id_in_url("session")
    number = min(max(forms.id_in_url("page") or 1, 1), _LAST_PAGE)

    def path_of(page: int) -> str:
        query = {"player": player_id, "session": session_id, "page": page}
        given = {key: value for key, value in query.items() if value is not None}
        return f"organiser/history?{urlencode(given)}"

    def page(tx: Transaction) -> Page:
        changes = history.search(
            tx,
            session_id=session_id,
            player_id=player_id,
            newest_first=True,
            limit=PER_PAGE + 1,
            offset=(number - 1) * PER_PAGE,
        )
        facts = {
            "changes": changes[:PER_PAGE],
            "words": history_words,
            "players": players.search(tx),
            "player": roster.lookup(tx, player_id) if player_id else None,
            "session_id": session_id,
            "newer": path_of(number - 1) if number > 1 else None,
            "older": path_of(number + 1) if len(changes) > PER_PAGE else None,
        }
        return Page("organiser/history.html", _("History"), facts)

    return responses.own(Action.READ_HISTORY, page)
