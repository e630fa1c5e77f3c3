"""Scoring at the table, by its link or as an organiser.

A form posts a hand and is sent on to the page. The page's script posts the same fields with an id
of its own, and gets a receipt with the table inside it. It polls for the table with `as=json`.
"""

import datetime as dt
from collections.abc import Callable
from functools import partial

from flask import Blueprint, Response, abort, jsonify, request

from papayoo_league import writes
from papayoo_league.club.access.policy import TABLE_LINK, Action
from papayoo_league.club.play import changes, hands, permissions, rounds, score_sheets, table_links
from papayoo_league.club.play.table_links import Lapsed, Replaced
from papayoo_league.errors import Conflict, Refusal, Unavailable
from papayoo_league.http.refusals import for_strangers
from papayoo_league.http.site import site
from papayoo_league.i18n import LANGUAGES, _
from papayoo_league.storage.models import Session
from papayoo_league.storage.transaction import Transaction
from papayoo_league.web import addresses, forms, rendering, responses, visitors
from papayoo_league.web.rendering import Page
from papayoo_league.web.table import pages, round_forms
from papayoo_league.web.table.pages import Done, Facts

blueprint = Blueprint("scoring", __name__)

# A room whose tables were drawn again must stay within its limit on wrong links.
_SECONDS_BETWEEN_POLLS_OF_A_WRONG_LINK = 60
_SHELL_KEPT_SECONDS = 24 * 3600

Show = Callable[[Done, Refusal | None], Response]


@blueprint.route(table_links.PATH, methods=["GET", "POST"])
def by_link() -> Response:
    """A table's page. The link's secret key also serves as its form's CSRF token."""
    key = request.args.get("key") or abort(404)

    def show(done: Done, refusal: Refusal | None) -> Response:
        with site().database.reading(TABLE_LINK) as tx:
            facts = _by_key(tx, key)
            works = facts["sheet"] and not facts["lapsed"]
            club = tx.club.name if facts["sheet"] or facts["public"] else None
        response = _shown(facts, done, refusal if works or round_forms.by_script() else None, club)
        if not (works or round_forms.by_script()):
            response.status_code = Lapsed.status
        return response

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
        run = partial(writes.run, dry_run=forms.ticked("check"))
        return run(site().database, change, TABLE_LINK, TABLE_LINK, forms.answers())[0]

    def shared(tx: Transaction) -> Response:
        facts = pages.facts_of(tx, table_links.session_of(tx, key))
        return _shown(facts, Done.in_url(), None, tx.club.name)

    if request.method == "POST":
        return _answer(write, show)
    if request.cookies.get("papayoo_shell") == key and not _wants_json():
        return _shell()
    revision = site().revision()
    try:
        # A link lapses with time alone, so it is checked even when its page is kept.
        with site().database.reading() as tx:
            secret(tx)
            fresh = table_links.session_of(tx, key).played_since(tx.now - permissions.GRACE)
        parameters = ("key", "as", *pages.DONE)
        return site().cache.answer(
            revision, shared, TABLE_LINK, parameters=parameters, variant=fresh
        )
    except Lapsed as lapsed:
        response = show(Done.in_url(), None)
        if isinstance(lapsed, Replaced):
            response.headers["Retry-After"] = str(_SECONDS_BETWEEN_POLLS_OF_A_WRONG_LINK)
        return response


def _by_key(tx: Transaction, key: str) -> Facts:
    try:
        session, works = table_links.find(tx, key)
    except Replaced:
        return pages.without_a_table(tx, lapsed=False)
    # A sheet that was left lying about must not open a private club's results for good.
    is_recent = tx.tonight - session.date <= dt.timedelta(days=1)
    if works or is_recent or not tx.club.private:
        return pages.facts_of(tx, session, lapsed=not works)
    return pages.without_a_table(tx, lapsed=True)


def _shell() -> Response:
    """The script has this cached at the link's own address, to be opened with no network.

    Only a phone whose script runs ever gets it: a plain form must never come from the cache.
    """
    response = responses.html(pages.shell())
    response.cache_control.private, response.cache_control.max_age = True, _SHELL_KEPT_SECONDS
    return response


@blueprint.get(f"{table_links.PATH}-worker.js")
def worker() -> Response:
    """A service worker sees only the addresses beside and below its own."""
    return Response(rendering.assets()["table-worker.js"], mimetype="text/javascript")


@blueprint.route("/organiser/sessions/<int:session_id>/score", methods=["GET", "POST"])
def as_organiser(session_id: int) -> Response:
    def show(done: Done, refusal: Refusal | None) -> Response:
        def facts(tx: Transaction) -> Facts:
            return pages.facts_of(tx, changes.get(tx, session_id))

        if not _wants_json():

            def page(tx: Transaction) -> Page:
                return forms.filled_in(pages.page(facts(tx), done), refusal)

            return responses.own(Action.RECORD, page, refusal.status if refusal else 200)
        with site().database.reading(visitors.admit(site().revision(), Action.RECORD)) as tx:
            return _shown(facts(tx), done, refusal, None)

    def change(tx: Transaction) -> Done:
        session = changes.get(tx, session_id)
        return _receive(tx, session) if "number" in request.form else _change(tx, session)

    def write() -> Done:
        visitors.count_write()
        return forms.write_with_notes(change, Action.RECORD, dry_run=forms.ticked("check"))[0]

    if request.method != "POST":
        return show(Done.in_url(), None)
    visitors.admit(site().revision(), Action.RECORD)
    visitors.check_form()
    return _answer(write, show)


def _wants_json() -> bool:
    return round_forms.by_script() or request.args.get("as") == "json"


def _shown(facts: Facts, done: Done, refusal: Refusal | None, club: str | None) -> Response:
    if not _wants_json():
        page = forms.filled_in(pages.page(facts, done), refusal)
        return responses.html(page, club, status=refusal.status if refusal else 200)
    # A wifi's login page answers 200 too, so the phone believes only its own hand's id.
    return jsonify(
        hand=request.form.get("hand"),
        outcome=done.what,
        said=[refusal.detail, *refusal.hints] if refusal else [],
        table=pages.for_script(facts, LANGUAGES),
    )


def _answer(write: Callable[[], Done], show: Show) -> Response:
    refusal = None
    try:
        done = write()
    except Refusal as error:
        # With no receipt, the script keeps its hand and sends it again. A form is shown again.
        is_busy = error.code in ("database_busy", "too_many_requests")
        if round_forms.by_script() if is_busy else isinstance(error, Unavailable):
            raise
        done = Done("revoked" if isinstance(error, Lapsed) else "refused")
        refusal = for_strangers(error)
    if round_forms.by_script():
        return show(done, refusal)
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
