"""Scoring at the table, by its link or as an organiser.

The form carries its round's number, so however often it is sent, that round is stored once.
"""

from flask import Blueprint, Response, after_this_request, request

from papayoo_league.club.access.policy import TABLE_LINK, Action
from papayoo_league.club.play import changes, hands, permissions, rounds, score_sheets, table_links
from papayoo_league.club.play.hands import Hand
from papayoo_league.club.play.score_sheets import ScoreSheet
from papayoo_league.errors import Refusal
from papayoo_league.http.bodies.rounds import RoundBody
from papayoo_league.http.refusals import for_strangers
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.rules.sessions import Status
from papayoo_league.storage.models import Session
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import addresses, forms, responses, visitors
from papayoo_league.web.rendering import Page
from papayoo_league.web.table import round_forms
from papayoo_league.web.table.round_forms import TypedRound

blueprint = Blueprint("scoring", __name__)


@blueprint.route(table_links.PATH, methods=["GET", "POST"])
def by_link() -> Response:
    """A table's page. The link's secret key also serves as its form's CSRF token."""
    key, revision = request.args.get("key", ""), site().revision()
    # A link lapses with time alone, so it is checked even when its page is kept.
    with site().database.reading() as tx:
        fresh = table_links.session_of(tx, key).played_since(tx.now - permissions.GRACE)

    def page(tx: Transaction) -> Page:
        return _page(tx, table_links.session_of(tx, key))

    def change(tx: Transaction) -> str:
        return _change(tx, table_links.session_of(tx, key))

    if request.method != "POST":
        return responses.shared(
            revision, TABLE_LINK, lambda tx: forms.filled_in(page(tx)), variant=fresh
        )
    try:
        return responses.go_to(forms.write(change, actor=TABLE_LINK, role=TABLE_LINK))
    except Refusal as error:
        refusal = for_strangers(error)
    with site().database.reading(TABLE_LINK) as tx:
        refused = forms.filled_in(page(tx), refusal)
        return responses.html(refused, tx.club.name, status=refusal.status)


@blueprint.route("/organiser/sessions/<int:session_id>/score", methods=["GET", "POST"])
def as_organiser(session_id: int) -> Response:
    return forms.show_or_act(
        Action.RECORD,
        lambda tx: _page(tx, changes.get(tx, session_id)),
        lambda tx: _change(tx, changes.get(tx, session_id)),
    )


def _change(tx: Transaction, session: Session) -> str:
    """Returns where to go next, which says what was done."""
    sheet = score_sheets.of(tx, session)
    round_forms.check_same_seats(sheet)
    if "undo" in request.form:
        round_forms.check_same_state(sheet)
        _remember(rounds.undo(tx, session.id, len(sheet.rounds)))
        return _outcome("undone", sheet.rounds_played)
    body = forms.load(RoundBody, **round_forms.posted(sheet).fields(sheet))
    hand = Hand(body["entry"], body.get("number", 0), request.cookies.get(_cookie(sheet)))
    recorded = hands.record(tx, session.id, hand)
    _remember(recorded.sheet)
    return _outcome("stored" if recorded.stored else "already", hand.number)


def _remember(sheet: ScoreSheet) -> None:
    """A browser keeps the state in which it left a sheet, to tell its own rounds from others'."""
    name, state = _cookie(sheet), sheet.fingerprint
    after_this_request(
        lambda response: visitors.set_cookie(response, name, state, 2 * hands.TOO_SOON)
    )


def _cookie(sheet: ScoreSheet) -> str:
    return f"papayoo_sheet_{sheet.id}"


def _outcome(done: str, number: int) -> str:
    path = addresses.here()
    return f"{path}{'&' if '?' in path else '?'}{done}={number}"


def _page(tx: Transaction, session: Session) -> Page:
    sheet = score_sheets.of(tx, session)
    facts = {
        "sheet": sheet,
        "seats": round_forms.seats_of(sheet),
        "state": sheet.fingerprint,
        "may_undo": bool(sheet.rounds)
        and sheet.status != Status.VOID
        and permissions.may(tx, session, Action.UNDO),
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
