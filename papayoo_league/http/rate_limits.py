"""How often a caller may be wrong, write, or make the server work. docs/hosting.md states it.

A token or a link has allowances of its own. An address's are only used by requests with no right
secret, so nobody can use up what a neighbour's token or link needs.
"""

import datetime as dt
import ipaddress
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from flask import Response, after_this_request, request
from throttled import MemoryStore, Throttled, per_duration

from papayoo_league.club.access.policy import Role
from papayoo_league.errors import Refusal, Unavailable
from papayoo_league.http.refusals import TooManyRequests
from papayoo_league.i18n import N_, _, ngettext

MOST_CALLERS = 4096
"""Each allowance forgets the caller that it heard from longest ago, beyond this many."""


class Limit(NamedTuple):
    """`at_once` can be used in one go, and `a_minute` of it comes back each minute."""

    at_once: int
    a_minute: int
    why: str


_WRONG = N_("Too many wrong tokens or links have come from your network.")
_WRITES = N_("Too many changes were sent in a short time, so this one was not made.")
_READS = N_("Your network has asked for too much in a short time.")

WRONG_SECRETS = Limit(100, 60, _WRONG)
# When tables are drawn again, every phone in the room holds a wrong link.
WRONG_LINKS = Limit(1000, 600, _WRONG)
LINK_WRITES = Limit(300, 10, _WRITES)
TOKEN_WRITES = Limit(1000, 300, _WRITES)
RECEIPT_BYTES = Limit(16_000_000, 4000, _WRITES)
LONG_READS = Limit(120, 30, _READS)
READS = Limit(3000, 1200, _READS)


class Allowance:
    """What each caller has left of one limit."""

    def __init__(self, limit: Limit) -> None:
        self.limit = limit
        # Some costs are only known afterwards, so there is room for as much again as a debt.
        quota = per_duration(dt.timedelta(minutes=1), limit.a_minute, burst=2 * limit.at_once)
        # throttled-py's store has a largest size, which that of `limits` lacks.
        store = MemoryStore(options={"MAX_SIZE": MOST_CALLERS})
        self._used = Throttled(using="gcra", quota=quota, store=store)

    def take(self, caller: str) -> None:
        self.check(caller)
        self.spend(caller, 1)

    def check(self, caller: str) -> None:
        at_once, a_minute, why = self.limit
        wait = self._used.peek(caller).reset_after - (at_once - 1) * 60 / a_minute
        if wait > 0:
            raise too_many(_(why), math.ceil(wait))

    def spend(self, caller: str, cost: int) -> None:
        self._used.limit(caller, min(cost, self._used.peek(caller).remaining))


class RateLimits:
    """One process's allowances."""

    def __init__(self) -> None:
        self.wrong_secrets = Allowance(WRONG_SECRETS)
        self.wrong_links = Allowance(WRONG_LINKS)
        self.link_writes = Allowance(LINK_WRITES)
        self.token_writes = Allowance(TOKEN_WRITES)
        self.receipt_bytes = Allowance(RECEIPT_BYTES)
        self.long_reads = Allowance(LONG_READS)
        self.reads = Allowance(READS)

    @contextmanager
    def trying_secret(self, *, of_table: bool = False) -> Iterator[None]:
        """The block refuses a wrong secret, and must not take the writers' lock to do so."""
        try:
            yield
        except Unavailable:
            raise
        except Refusal as wrong:
            try:
                (self.wrong_links if of_table else self.wrong_secrets).take(_network())
            except TooManyRequests as refusal:
                refusal.facts["hints"] = [wrong.detail, *wrong.hints]
                raise
            raise

    def write_by_link(self, secret: str) -> None:
        self.link_writes.take(secret)

    def write_by_token(self, token_id: int, role: Role, *, with_receipt: bool = False) -> None:
        if role != Role.ADMIN:
            if with_receipt:
                self.receipt_bytes.check(str(token_id))
            self.token_writes.take(str(token_id))

    def kept_receipt(self, token_id: int, size: int) -> None:
        self.receipt_bytes.spend(str(token_id), size)

    def read_by_stranger(self, *, is_long: bool) -> None:
        """For an answer that the cache does not hold."""
        (self.long_reads if is_long else self.reads).take(_network())


def _network() -> str:
    """Where the request came from. With IPv6, one subscriber can pick any address of a /64."""
    # Some proxies add the port, which changes with each connection.
    given = re.sub(r"^(?:\[(.+)\]|([0-9.]+))(?::[0-9]+)?$", r"\1\2", request.remote_addr or "")
    try:
        address = ipaddress.ip_address(given)
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or address.packed[:8].hex())


def too_many(why: str, seconds: int) -> TooManyRequests:
    # Here, since a form that is shown again with this refusal reaches no error handler.
    @after_this_request
    def say_when(response: Response) -> Response:
        if response.status_code == TooManyRequests.status:
            response.headers["Retry-After"] = str(seconds)
        return response

    when = ngettext("Try again in {count} second.", "Try again in {count} seconds.", seconds)
    return TooManyRequests("too_many_requests", f"{why} {when.format(count=seconds)}")
