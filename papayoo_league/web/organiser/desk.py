"""The organiser's desk, with tonight's work and whatever needs attention, and the history."""

from urllib.parse import urlencode

from flask import Blueprint, Response

from papayoo_league.club import history, settings
from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import curtain, leagues, rooms, tournaments
from papayoo_league.club.people import merges, players, roster
from papayoo_league.club.play import conflicts, timer
from papayoo_league.club.results import standings
from papayoo_league.errors import Conflict
from papayoo_league.http.bodies import CurtainBody, MinutesBody, ResolutionBody, RevealQuery
from papayoo_league.i18n import _
from papayoo_league.presentation import history_words, phrases
from papayoo_league.presentation.printing.addresses import is_local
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


@blueprint.get("")
def desk() -> Response:
    def page(tx: Transaction) -> Page:
        room, address = rooms.tonight(tx), addresses.for_phones()
        prizes = curtain.prizes_scope(tx)
        running, admin = (
            tournaments.search(tx, finished=False),
            policy.allows(tx.role, Action.EDIT_CLUB),
        )
        facts = {
            "room": room,
            "conflicts": conflicts.search(tx),
            **syncing.facts(tx, syncing.CONFLICTS_ON_THE_DESK),
            "overdue": rooms.unfinished_before(tx, room),
            "date": tx.tonight,
            "events": [one for one in running if one.date is None or one.date <= tx.tonight],
            "coming": [one for one in running if one.date and one.date > tx.tonight],
            "duplicates": admin and merges.likely_duplicates(tx, most=3),
            "no_backup": admin and settings.needs_a_backup(tx),
            "no_zone": admin and settings.lacks_a_zone(tx),
            "ended": [
                one
                for one in leagues.search(tx)
                if admin and not one.closed and one.last_day and one.last_day < tx.tonight
            ][-1:],
            "curtain": curtain.show(tx),
            "timer": timer.show(tx),
            # Whoever gives out the prizes needs them, whatever the curtain hides.
            "standings": standings.show(tx, prizes),
            "other_podiums": [
                (standings.show(tx, one).title, one.tournament)
                for one in rooms.parts(tx)
                if one != prizes and (room.tables or room.earlier)
            ],
            "address": address,
            "embeddable": address and not is_local(address) and not tx.club.private,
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
        return syncing.PATH if forms.text("back") == "sync" else DESK

    return forms.act(Action.SETTLE, change)


@blueprint.get("/projector")
def projector() -> Response:
    """With the button that reveals the podium, for when the room sees the laptop's only screen."""
    return responses.own(
        Action.HIDE_STANDINGS, lambda tx: browsing.projected(tx, curtain=curtain.show(tx))
    )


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
