"""Every error under /api, as an RFC 9457 problem."""

from flask import Response
from werkzeug.exceptions import HTTPException

from papayoo_league.api.operations import PREFIX
from papayoo_league.api.replies import json_response
from papayoo_league.errors import NeedsConfirmation
from papayoo_league.http import refusals
from papayoo_league.i18n import N_, _, language

MEDIA_TYPE = "application/problem+json"

# Refusals speak of the club's records in any setting. These add what to send here.
_ADVICE = {
    "needs_confirmation": N_('To take it as sent, send it again with "confirm": true.'),
    "choice": N_('Send it again with ?answer= and one of the choices. "confirm" takes the first.'),
    "papayoo_needed": N_('Add "papayoo" with spades, hearts, diamonds or clubs.'),
}


def response(error: Exception) -> Response:
    refusal = refusals.of(error)
    if isinstance(error, HTTPException) and error.code == 404:
        sentence = _("There is nothing at this address. {docs} lists what there is.")
        refusal.detail = sentence.format(docs=f"{PREFIX}/docs")
    document = refusal.as_problem()
    is_a_choice = isinstance(refusal, NeedsConfirmation) and "choices" in refusal.facts
    if advice := _ADVICE.get("choice" if is_a_choice else refusal.code):
        document["advice"] = _(advice)
    answer = json_response(document, refusal.status, MEDIA_TYPE)
    answer.headers.update({"Content-Language": language(), "Cache-Control": "no-store"})
    if isinstance(refusal, refusals.Unauthorised):
        answer.headers["WWW-Authenticate"] = "Bearer"
    answer.headers.update(refusals.headers(refusal))
    return answer
