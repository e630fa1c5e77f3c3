"""Refusals that only arise over HTTP, and refusals made fit for strangers to read."""

import logging

from werkzeug.exceptions import HTTPException, MethodNotAllowed

from papayoo_league.errors import NotFound, Refusal, Unavailable
from papayoo_league.i18n import N_, _, alternatives

_RETRY_AFTER_SECONDS = 5

log = logging.getLogger("papayoo_league")


class Malformed(Refusal):
    status = 400
    title = N_("The request cannot be read")


class Unauthorised(Refusal):
    status = 401
    title = N_("A token is needed")


class WrongMethod(Refusal):
    status = 405
    title = N_("Method not allowed")


class TooLarge(Refusal):
    status = 413
    title = N_("The request is too large")


class WrongMediaType(Refusal):
    status = 415
    title = N_("Unsupported media type")


class TooManyRequests(Refusal):
    status = 429
    title = N_("Too many requests")


class Fault(Refusal):
    """Stands in for a bug, whose particulars go to the log."""

    status = 500
    title = N_("The server failed")


def for_strangers(refusal: Refusal) -> Refusal:
    """A database failure names the server's paths and hosts. Those go to the log instead."""
    if not isinstance(refusal, Unavailable):
        return refusal
    log.warning("%s: %s", refusal.code, refusal.detail)
    if refusal.code == "database_busy":
        return Unavailable(refusal.code, _("The database is busy. Try again in a moment."))
    return Unavailable(refusal.code, _("The database cannot be used. The server's log says why."))


def of(error: Exception) -> Refusal:
    """What to tell whoever sent the request that ended in this error."""
    if isinstance(error, Refusal):
        return for_strangers(error)
    if isinstance(error, MethodNotAllowed):
        allowed = sorted(error.valid_methods or ())
        sentence = _("This address takes {methods}.").format(methods=alternatives(allowed))
        return WrongMethod("method_not_allowed", sentence, allowed=allowed)
    match error.code if isinstance(error, HTTPException) else 500:
        case 404:
            return NotFound("not_found", _("There is no page at this address."))
        case 413:
            return TooLarge("too_large", _("This form holds too much text."))
        case 500:
            return Fault("internal_error", _("Something went wrong. The server's log says what."))
    return Malformed("bad_request", _("This is not a well-formed HTTP request."))


def headers(refusal: Refusal) -> dict[str, str]:
    if isinstance(refusal, WrongMethod):
        return {"Allow": ", ".join(refusal.facts["allowed"])}
    return {"Retry-After": str(_RETRY_AFTER_SECONDS)} if isinstance(refusal, Unavailable) else {}
