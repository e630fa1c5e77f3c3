"""Refusals that only arise over HTTP, and refusals made fit for strangers to read."""

import logging

from papayoo_league.errors import Refusal, Unavailable
from papayoo_league.i18n import N_, _

RETRY_AFTER_SECONDS = 5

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
