"""Scoring at the table, by its link or as an organiser.

A form posts a hand and is sent on to the page. The page's script posts the same fields with the
hand's own id, and gets a receipt with the page inside it.
"""

from collections.abc import Callable

from flask import Blueprint, Response, abort, jsonify, request

from papayoo_league import writes
from papayoo_league.club.access.policy import TABLE_LINK, Action
from papayoo_league.club.play import changes, hands, permissions, rounds, score_sheets, table_links
from papayoo_league.club.play.table_links import Lapsed, Replaced
from papayoo_league.errors import Conflict, Refusal, Unavailable
from papayoo_league.http.refusals import for_strangers
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.storage.models import Session
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import addresses, forms, responses, visitors
from papayoo_league.web.rendering import Page
from papayoo_league.web.table import pages, round_forms
from papayoo_league.web.table.pages import Done

blueprint = Blueprint("scoring", __name__)

# A room whose tables were drawn again must stay within its limit on wrong links.
_SECONDS_BETWEEN_POLLS_OF_A_WRONG_LINK = 60

Show = Callable[[Done, Refusal | None], Response]


@blueprint.route(table_links.PATH, methods=["GET", "POST"])
def by_link() -> Response:
    """A table's page. The link's secret key also serves as its form's CSRF token."""
    key = request.args.get("key") or abort(404)

    def show(done: Done, refusal: Refusal | None) -> Response:
        with site().database.reading(TABLE_LINK) as tx:
            try:
                page, status = pages.scoring(tx, table_links.session_of(tx, key), done), 200
            except Lapsed as lapsed:
                page, status, refusal = pages.lapsed(tx, lapsed, done), lapsed.status, None
            status = refusal.status if refusal else status
            club = None if tx.club.private and status == Lapsed.status else tx.club.name
            return responses.html(forms.filled_in(page, refusal), club, status=status)

    def change(tx: Transaction) -> Done:
        session, works = table_links.find(tx, key)
        if "number" in request.form:
            return _receive(tx, session, lapsed=not works)
        return _change(tx, table_links.session_of(tx, key))

    def secret(tx: Transaction) -> str:
        with site().limits.trying_secret(of_table=True):
            return table_links.issued(tx, key).secret

    def write() -> Done:
        with site().database.reading() as tx:
            site().limits.write_by_link(secret(tx))
        return writes.run(site().database, change, TABLE_LINK, TABLE_LINK, forms.answers())[0]

    if request.method == "POST":
        return _answer(write, show)
    revision = site().revision()
    try:
        # A link lapses with time alone, so it is checked even when its page is kept.
        with site().database.reading() as tx:
            secret(tx)
            fresh = table_links.session_of(tx, key).played_since(tx.now - permissions.GRACE)
        return responses.shared(
            revision,
            TABLE_LINK,
            lambda tx: pages.scoring(tx, table_links.session_of(tx, key), Done.in_url()),
            parameters=("key", *pages.DONE),
            variant=fresh,
        )
    except Lapsed as lapsed:
        response = show(Done.in_url(), None)
        if isinstance(lapsed, Replaced):
            response.headers["Retry-After"] = str(_SECONDS_BETWEEN_POLLS_OF_A_WRONG_LINK)
        return response


@blueprint.route("/organiser/sessions/<int:session_id>/score", methods=["GET", "POST"])
def as_organiser(session_id: int) -> Response:
    def show(done: Done, refusal: Refusal | None) -> Response:
        def page(tx: Transaction) -> Page:
            return forms.filled_in(pages.scoring(tx, changes.get(tx, session_id), done), refusal)

        return responses.own(Action.RECORD, page, refusal.status if refusal else 200)

    def change(tx: Transaction) -> Done:
        session = changes.get(tx, session_id)
        return _receive(tx, session) if "number" in request.form else _change(tx, session)

    def write() -> Done:
        visitors.count_write()
        return forms.write(change, Action.RECORD)

    if request.method != "POST":
        return show(Done.in_url(), None)
    visitors.admit(site().revision(), Action.RECORD)
    visitors.check_form()
    return _answer(write, show)


def _answer(write: Callable[[], Done], show: Show) -> Response:
    refusal = None
    try:
        done = write()
    except Refusal as error:
        # With no receipt, the script keeps its hand and sends it again. A form is shown again.
        if error.code in ("database_busy", "too_many_requests"):
            if round_forms.by_script():
                raise
        elif isinstance(error, Unavailable):
            raise
        done, refusal = (
            Done("revoked" if isinstance(error, Lapsed) else "refused"),
            for_strangers(error),
        )
    if round_forms.by_script():
        # A wifi's login page answers 200 too, so the phone believes only its own hand's id.
        return jsonify(
            hand=request.form["hand"],
            outcome=done.what,
            said=[refusal.detail, *refusal.hints] if refusal else [],
            page=show(done, None).get_data(as_text=True),
        )
    if refusal or done.what == hands.Outcome.KEPT:
        response = show(done, refusal)
        response.status_code = refusal.status if refusal else Conflict.status
        return response
    path = addresses.here()
    return responses.go_to(f"{path}{'&' if '?' in path else '?'}{done.what}={done.number}")


def _receive(tx: Transaction, session: Session, *, lapsed: bool = False) -> Done:
    hand = round_forms.posted_hand()
    return Done(hands.receive(tx, session, hand, lapsed=lapsed), hand.number)


def _change(tx: Transaction, session: Session) -> Done:
    if "conflict" in request.form:
        another = forms.text("answer") == "another"
        number = hands.answer(tx, session, forms.picked("conflict"), another=another)
        return Done("stored", number) if number else Done("answered")
    sheet = score_sheets.of(tx, session)
    round_forms.check_same_seats(sheet)
    round_forms.check_same_state(sheet)
    try:
        rounds.undo(tx, session.id, sheet.rounds_played)
    except Conflict as conflict:
        if tx.role != TABLE_LINK:
            raise
        # Its own advice, such as to reopen a league, is not for a player to follow.
        sentence = _("This round can no longer be undone here. Ask the organiser to correct it.")
        raise Conflict(conflict.code, sentence) from None
    return Done("undone", sheet.rounds_played)
