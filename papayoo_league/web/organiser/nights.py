"""Seating a club night, or starting one session."""

from flask import Response, request

from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import nights, rooms
from papayoo_league.club.people import players, roster
from papayoo_league.club.play import seatings, sessions
from papayoo_league.club.play.seatings import Seating
from papayoo_league.http.bodies import NewSessionBody, NightBody
from papayoo_league.i18n import _, ngettext
from papayoo_league.spreadsheets.name_lists.people import Person
from papayoo_league.storage.transaction import Transaction
from papayoo_league.transfers import member_lists
from papayoo_league.web import forms
from papayoo_league.web.organiser import shared_fields
from papayoo_league.web.organiser.desk import DESK
from papayoo_league.web.organiser.name_lists import Form, ListForm
from papayoo_league.web.rendering import Page

blueprint = forms.Routes("nights", __name__, url_prefix="/organiser")


@blueprint.page("/seat", Action.START)
def who_came(tx: Transaction) -> Page:
    known = [one for one in players.search(tx) if not one.anonymised]
    last = nights.replaceable(tx)
    facts = {
        "players": known,
        "has_divisions": bool(nights.league_with_divisions(tx, tx.tonight)),
        "regulars": players.regulars(tx),
        "seated": rooms.last_seated(tx),
        "last": last and seatings.line(tx, last),
        "terms": shared_fields.plan_fields(**last.terms) if last and last.terms else {},
    }
    return Page("organiser/seat.html", _("Who came tonight?"), facts)


@blueprint.post("/seat")
def seat() -> Response:
    form = ListForm(Action.START, who_came, box="others", needs_names=False, place=_tick_players)
    return form.act(_seat)


def _seat(tx: Transaction, typed: list[Person]) -> str:
    newcomers = [one.name for one in typed]
    forms.confirm_newcomers(tx, newcomers)
    admitted = roster.admit(
        tx,
        [*request.form.getlist("player", int), *newcomers],
        guests=forms.text("as") == "guests",
    )
    member_lists.keep_surnames(tx, typed)
    present = [player.id for player in admitted]

    def draw(different: bool) -> Seating:
        body = forms.load(
            NightBody,
            players=present,
            different=different,
            by_division=forms.ticked("by_division"),
            **shared_fields.posted_plan(),
        )
        return nights.seat(tx, **body)

    if "redraw" in request.form:
        _check_same_seating(tx)
    seating = shared_fields.draw_again(tx, draw)
    tables = len(seating.rotations[0].tables)
    # A form that is sent twice must not seat everyone twice.
    if busy := seatings.still_playing(tx, seating, tx.tonight):
        hints = [_("If you have just seated them, there is nothing more to do.")]
        tx.answers.confirm("busy", busy, button=_("Seat them here too"), hints=hints)
    sentence = ngettext(
        "{players} players are seated at {count} table.",
        "{players} players are seated at {count} tables.",
        tables,
    )
    tx.note(sentence.format(players=len(present), count=tables))
    return DESK


def _tick_players(tx: Transaction, form: Form, names: list[str]) -> list[str]:
    """A file says who came: its players are ticked in place of any others, and the rest are new."""
    known = dict(zip(names, roster.lookup_all(tx, names), strict=True))
    form.setlist("player", [str(player.id) for player in known.values() if player])
    return [name for name in names if known[name] is None]


@blueprint.change("/seat/cancel", Action.START)
def cancel(tx: Transaction) -> str:
    _check_same_seating(tx)
    nights.cancel(tx, tx.tonight)
    shared_fields.confirm_taking_back(tx, _("Take back the seating"))
    return DESK


def _check_same_seating(tx: Transaction) -> None:
    if last := nights.replaceable(tx):
        shared_fields.check_same_draw(seatings.line(tx, last))


@blueprint.page("/start", Action.START)
def new_session(tx: Transaction) -> Page:
    known = [one for one in players.search(tx, active=True) if not one.anonymised]
    return Page("organiser/start.html", _("Start a session"), {"players": known})


@blueprint.change("/start", Action.START, new_session)
def start(tx: Transaction) -> str:
    body = forms.load(NewSessionBody, players=forms.names("name"), **shared_fields.posted_plan())
    return f"organiser/sessions/{sessions.start(tx, **body).id}"
