"""Scoring at the table, by its link or as an organiser.

The form carries its round's number, so however often it is sent, that round is stored once.
"""

import datetime as dt

from flask import Blueprint, Response, after_this_request, request

from papayoo_league.club.access.roles import Role
from papayoo_league.club.play import changes, rounds, score_sheets, table_links
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.errors import Conflict, Refusal
from papayoo_league.http.refusals import for_strangers
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.storage.models import Session
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import addresses, forms, responses, visitors
from papayoo_league.web.rendering import Page
from papayoo_league.web.table import round_forms
from papayoo_league.web.table.round_forms import TypedRound

blueprint = Blueprint("scoring", __name__)

ACTOR = "table link"
TOO_SOON = dt.timedelta(seconds=45)
"""No hand is dealt, played and counted this quickly."""


@blueprint.route(table_links.PATH, methods=["GET", "POST"])
def by_link() -> Response:
    """The key is all the proof there is, so another site cannot forge this form either."""
    key, stamp = request.args.get("key", ""), site().stamp()
    # A link lapses with time alone, so it is checked even when its page is kept.
    with site().database.reading() as tx:
        fresh = rounds.played_within(tx, table_links.session_of(tx, key), table_links.GRACE)

    def page(tx: Transaction) -> Page:
        session = table_links.session_of(tx, key)
        return _page(tx, session, table_links.may_undo(tx, session))

    def change(tx: Transaction) -> str:
        session = table_links.session_of(tx, key)
        return _change(tx, session, table_links.may_undo(tx, session))

    if request.method != "POST":
        return responses.shared(
            stamp, None, lambda tx: forms.filled_in(page(tx)), secret=True, variant=fresh
        )
    try:
        return responses.go_to(forms.write(change, ACTOR))
    except Refusal as error:
        refusal = for_strangers(error)
    with site().database.reading() as tx:
        refused = forms.filled_in(page(tx), refusal)
        return responses.html(refused, tx.club.name, status=refusal.status)


@blueprint.route("/organiser/sessions/<int:session_id>/score", methods=["GET", "POST"])
def as_organiser(session_id: int) -> Response:
    visitor = visitors.admit(site().stamp(), Role.SCORER)

    def may_undo(tx: Transaction, session: Session) -> bool:
        return (visitor is not None and visitor.role is Role.ADMIN) or table_links.may_undo(
            tx, session
        )

    def page(tx: Transaction) -> Page:
        session = changes.get(tx, session_id)
        return _page(tx, session, may_undo(tx, session))

    def change(tx: Transaction) -> str:
        session = changes.get(tx, session_id)
        return _change(tx, session, may_undo(tx, session))

    if request.method == "POST":
        return forms.act(Role.SCORER, change, page)
    return responses.own(Role.SCORER, lambda tx: forms.filled_in(page(tx)))


def _change(tx: Transaction, session: Session, may_undo: bool) -> str:
    """Returns where to go next, which says what was done."""
    sheet = score_sheets.of(tx, session)
    round_forms.check_same_seats(sheet)
    if "undo" in request.form:
        round_forms.check_same_state(sheet)
        if not (may_undo and sheet.rounds):
            raise Conflict(
                "nothing_to_undo",
                _("This round can no longer be undone here. Ask the organiser to correct it."),
            )
        _remember(rounds.undo(tx, session.id))
        return _outcome("undone", sheet.rounds_played)
    number, entry = forms.number("number") or 0, round_forms.posted(sheet).entry(sheet)
    # A page that refreshed itself is on the next round, and its owner may not have noticed.
    if number == len(session.rounds) + 1:
        rounds.confirm_repeat(tx, session, entry)
    too_soon = _just_entered_elsewhere(tx, session, sheet)
    recorded = rounds.add(tx, session.id, entry, number)
    # The figures come first: nobody should answer a question, only to be refused afterwards.
    if too_soon and recorded.stored:
        _confirm_new_hand(tx, number - 1)
    _remember(recorded.sheet)
    return _outcome("stored" if recorded.stored else "already", number)


def _remember(sheet: ScoreSheet) -> None:
    """A browser keeps the state in which it left a sheet, to tell its own rounds from others'."""
    name, state = _cookie(sheet), round_forms.state_of(sheet)
    after_this_request(lambda response: visitors.set_cookie(response, name, state, 2 * TOO_SOON))


def _cookie(sheet: ScoreSheet) -> str:
    return f"papayoo_sheet_{sheet.id}"


def _just_entered_elsewhere(tx: Transaction, session: Session, sheet: ScoreSheet) -> bool:
    own = request.cookies.get(_cookie(sheet)) == round_forms.state_of(sheet)
    return not own and rounds.played_within(tx, session, TOO_SOON)


def _confirm_new_hand(tx: Transaction, previous: int) -> None:
    """Two people may each have counted the same hand, and differently."""
    sentence = _("Someone else entered round {number} a moment ago. Is yours another hand?")
    # It shares its key with the question about the same points, so that one yes does for both.
    tx.answers.confirm(
        "repeat",
        sentence.format(number=previous),
        hints=[_("If it is the same hand, do not save it again: check the stored points.")],
    )


def _outcome(done: str, number: int) -> str:
    path = addresses.here()
    return f"{path}{'&' if '?' in path else '?'}{done}={number}"


def _page(tx: Transaction, session: Session, may_undo: bool) -> Page:
    sheet = score_sheets.of(tx, session)
    facts = {
        "sheet": sheet,
        "seats": round_forms.seats_of(sheet),
        "state": round_forms.state_of(sheet),
        "may_undo": may_undo and bool(sheet.rounds),
        "done": {
            done: request.args.get(done, type=int) for done in ("stored", "already", "undone")
        },
        **_what_was_typed(sheet),
    }
    if sheet.table:
        return Page("table/score.html", _("Table {number}").format(number=sheet.table), facts)
    return Page("table/score.html", _("Session {id}").format(id=sheet.id), facts)


def _what_was_typed(sheet: ScoreSheet) -> dict[str, object]:
    """It stays in the form if its round is still to come, and is otherwise only shown."""
    facts: dict[str, object] = {"typed": TypedRound(), "late": None, "taken": None}
    if "number" not in request.form:
        return facts
    typed, number = round_forms.posted(sheet), request.form.get("number", type=int)
    same_seats = request.form.get("seats") == round_forms.seats_of(sheet)
    if same_seats and sheet.unfinished and number == sheet.rounds_played + 1:
        return facts | {"typed": typed}
    taken = next((one for one in sheet.rounds if same_seats and one.number == number), None)
    return facts | {"late": typed, "taken": taken}
