"""Idempotency keys: a request that is sent twice is carried out once.

A receipt is stored in the transaction that it vouches for, so there is never one without the other.
"""

import datetime as dt
import hmac
from typing import Any

from sqlalchemy import delete, update

from papayoo_league.club.access.tokens import digest
from papayoo_league.errors import Conflict, Refusal
from papayoo_league.i18n import _
from papayoo_league.storage.models import Receipt
from papayoo_league.storage.transaction import Transaction

KEPT_FOR = dt.timedelta(days=7)

Answer = dict[str, Any]


def earlier_answer(tx: Transaction, token_id: int, key: str, request: bytes) -> Answer | None:
    """What this token was told when it first sent `key`, if it has."""
    receipt = tx.get(Receipt, (token_id, digest(key)))
    if receipt is None or receipt.at <= tx.now - KEPT_FOR:
        return None
    if receipt.request != _fingerprint(key, request):
        raise Refusal(
            "idempotency_key_reused",
            _("This Idempotency-Key came with another request before. Use a new key for each."),
        )
    if receipt.answer is None:
        raise Conflict(
            "already_done", _("This request was already carried out, but its answer was not kept.")
        )
    return receipt.answer


def keep(tx: Transaction, token_id: int, key: str, request: bytes, answer: Answer | None) -> None:
    """With no `answer`, a repeat is refused instead of being answered again."""
    tx.execute(delete(Receipt).where(Receipt.at <= tx.now - KEPT_FOR))
    fingerprint = _fingerprint(key, request)
    tx.add(
        Receipt(token_id=token_id, key=digest(key), request=fingerprint, at=tx.now, answer=answer)
    )


def forget_answers(tx: Transaction) -> None:
    """Answers hold names. Without them, the receipts still stop a repeat."""
    tx.execute(update(Receipt).values(answer=None))


def _fingerprint(key: str, request: bytes) -> str:
    # Keyed, so that a name in the request cannot be found by trying likely ones.
    return hmac.new(key.encode(), request, "sha256").hexdigest()
