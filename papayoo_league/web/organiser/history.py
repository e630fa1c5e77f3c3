"""The history of changes, newest first, for the club, a player or a session."""

from urllib.parse import urlencode

from flask import Blueprint, Response

from papayoo_league.club import history
from papayoo_league.club.access.policy import Action
from papayoo_league.club.people import players, roster
from papayoo_league.i18n import _
from papayoo_league.presentation import history_words
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import forms, responses
from papayoo_league.web.rendering import Page

blueprint = Blueprint("history", __name__, url_prefix="/organiser/history")

PER_PAGE = 50
_LAST_PAGE = 10**6


@blueprint.get("")
def show() -> Response:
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
