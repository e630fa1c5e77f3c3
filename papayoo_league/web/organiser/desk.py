"""The organiser's desk, with tonight's work and whatever needs attention, and the history."""

from urllib.parse import urlencode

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
from papayoo_league.web import addresses, forms
from papayoo_league.web.organiser import syncing
from papayoo_league.web.public import browsing
from papayoo_league.web.rendering import Page

blueprint = forms.Routes("desk", __name__, url_prefix="/organiser")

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


@blueprint.page("", Action.USE_DESK)
def desk(tx: Transaction) -> Page:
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


@blueprint.change("/curtain", Action.HIDE_STANDINGS)
def set_curtain(tx: Transaction) -> str:
    curtain.edit(tx, **forms.load(CurtainBody))
    return DESK


@blueprint.change("/conflicts/<int:conflict_id>", Action.SETTLE)
def resolve(tx: Transaction, conflict_id: int) -> str:
    if (card := settling.show(tx, conflict_id)) and forms.text("seen") != card.seen:
        sentence = _(
            "The sheet has changed since this page was opened. Check it before trying again."
        )
        raise Conflict("sheet_changed", sentence)
    settling.resolve(tx, conflict_id, **forms.load(ResolutionBody))
    if card and card.session_id and forms.text("back") == "table":
        return f"{DESK}/sessions/{card.session_id}"
    return syncing.PATH if forms.text("back") == "sync" else DESK


@blueprint.page("/projector", Action.HIDE_STANDINGS)
def projector(tx: Transaction) -> Page:
    """With the button that reveals the podium, for when the room sees the laptop's only screen."""
    state = curtain.show(tx)
    return browsing.projected(tx).with_facts(curtain=state)


@blueprint.change("/curtain/reveal", Action.HIDE_STANDINGS)
def reveal(tx: Transaction) -> str:
    # A double tap must not give the champion away.
    if forms.text("revealed") == str(curtain.show(tx).revealed):
        curtain.reveal(tx, **forms.load(RevealQuery))
    return f"{DESK}/projector" if forms.ticked("projected") else DESK


@blueprint.change("/timer/<any(start, add, pause, resume, stop):step>", Action.KEEP_TIME)
def keep_time(tx: Transaction, step: str) -> str:
    minutes = forms.load(MinutesBody) if step in ("start", "add") else {}
    tx.note(phrases.timer(getattr(timer, step)(tx, **minutes)))
    return DESK


@blueprint.page("/history", Action.READ_HISTORY)
def show_history(tx: Transaction) -> Page:
    player_id, session_id = forms.id_in_url("player"), forms.id_in_url("session")
    number = min(max(forms.id_in_url("page") or 1, 1), _LAST_PAGE)

    def path_of(page: int) -> str:
        query = {"player": player_id, "session": session_id, "page": page}
        given = {key: value for key, value in query.items() if value is not None}
        return f"organiser/history?{urlencode(given)}"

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
