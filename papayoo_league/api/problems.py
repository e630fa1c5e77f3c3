"""Every error under /api, as an RFC 9457 problem."""

from collections.abc import Callable
from typing import Any

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, InternalServerError, MethodNotAllowed

from papayoo_league.api.operations import PREFIX
from papayoo_league.api.replies import json_response
from papayoo_league.errors import NeedsConfirmation, NotFound, Refusal, Unavailable
from papayoo_league.http import refusals
from papayoo_league.i18n import N_, _, alternatives, language
from papayoo_league.presentation import documents

MEDIA_TYPE = "application/problem+json"

# Refusals speak of the club's records in any setting. These add what to send here.
_ADVICE = {
    "needs_confirmation": N_('To take it as sent, send it again with "confirm": true.'),
    "choice": N_('Send it again with ?answer= and one of the choices. "confirm" takes the first.'),
    "papayoo_needed": N_('Add "papayoo" with spades, hearts, diamonds or clubs.'),
}


def register(app: Flask) -> None:
    """Errors outside /api stay with the handlers that `app` already has."""
    # Flask looks for a handler by status first, so each status that has one is taken over too.
    taken = {
        kind: handler
        for by_kind in app.error_handler_spec[None].values()
        for kind, handler in by_kind.items()
    }
    for kind in {Refusal, HTTPException, *taken} - {Exception}:
        app.register_error_handler(kind, _handler(taken))


def _handler(others: dict[type[Exception], Any]) -> Callable[[Exception], Any]:
    def handle(error: Exception) -> Any:
        if f"{request.path}/".startswith("/api/"):
            return response(error)
        for kind in type(error).__mro__:
            if kind in others:
                return others[kind](error)
        return error if isinstance(error, HTTPException) else InternalServerError()

    return handle


def response(error: Exception) -> Response:
    refusal = refusals.for_strangers(error) if isinstance(error, Refusal) else _refusal(error)
    document = documents.problem(refusal)
    is_a_choice = isinstance(refusal, NeedsConfirmation) and "choices" in refusal.facts
    if advice := _ADVICE.get("choice" if is_a_choice else refusal.code):
        document["advice"] = _(advice)
    answer = json_response(document, refusal.status, MEDIA_TYPE)
    answer.headers.update({"Content-Language": language(), "Cache-Control": "no-store"})
    if isinstance(refusal, refusals.Unauthorised):
        answer.headers["WWW-Authenticate"] = "Bearer"
    elif isinstance(refusal, refusals.WrongMethod):
        answer.headers["Allow"] = ", ".join(refusal.facts["allowed"])
    elif isinstance(refusal, Unavailable):
        answer.headers["Retry-After"] = str(refusals.RETRY_AFTER_SECONDS)
    return answer


def _refusal(error: Exception) -> Refusal:
    if isinstance(error, MethodNotAllowed):
        allowed = sorted(error.valid_methods or ())
        sentence = _("This address takes {methods}.").format(methods=alternatives(allowed))
        return refusals.WrongMethod("method_not_allowed", sentence, allowed=allowed)
    return of_status(error.code if isinstance(error, HTTPException) and error.code else 500)


def of_status(status: int) -> Refusal:
    if status == 404:
        sentence = _("There is nothing at this address. {docs} lists what there is.")
        return NotFound("not_found", sentence.format(docs=f"{PREFIX}/docs"))
    if status != 500:
        return refusals.Malformed("bad_request", _("This is not a well-formed HTTP request."))
    return refusals.Fault("internal_error", _("Something went wrong. The server's log says what."))
