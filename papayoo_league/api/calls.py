"""Carrying out an operation: who is calling, its arguments, one transaction, and the answer."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from flask import Response, request

from papayoo_league import writes
from papayoo_league.api import parsing
from papayoo_league.api.operations import Operation
from papayoo_league.api.replies import PageQuery, Paging, Reply
from papayoo_league.club.access import idempotency, policy, tokens
from papayoo_league.club.access.policy import ANYONE, TABLE_LINK, Action, Role
from papayoo_league.club.access.tokens import Holder
from papayoo_league.club.play import table_links
from papayoo_league.confirmations import Answers
from papayoo_league.errors import Forbidden
from papayoo_league.http import fields
from papayoo_league.http.fields import Body, WriteQuery
from papayoo_league.http.refusals import Unauthorised
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.storage.database import Revision
from papayoo_league.storage.transaction import Transaction

IDEMPOTENCY_KEY = "^[ -~]{1,255}$"

UseCase = Callable[[Transaction], object]


def view_of(operation: Operation) -> Callable[..., Response]:
    queries = (operation.query, operation.paged and PageQuery, operation.writes and WriteQuery)
    parameters = {key for query in queries if query for key in fields.fields_of(query)}

    def view(**ids: Any) -> Response:
        if operation.is_open:
            parsing.check_no_other_parameter(parameters)
            return _response(operation.view(**ids))
        current = site()
        revision = current.revision()
        token: Holder | None = None
        role: str | None = None
        if key := _link_key():
            with current.limits.trying_secret(of_table=True), current.database.reading() as tx:
                role = _admit_link(tx, operation, key)
        elif token := admit(operation.action, revision):
            role = token.role
        parsing.check_no_other_parameter(parameters)
        if operation.writes and token:
            with_receipt = "Idempotency-Key" in request.headers
            current.limits.write_by_token(token.id, token.role, with_receipt=with_receipt)
            return _write(operation, token.id, ids)
        if operation.writes:
            assert key
            current.limits.write_by_link(key)
            return _write(operation, 0, ids)

        def render(source: Transaction | Call) -> Response:
            response = _response(_run(operation, source, ids | _query(operation)))
            response.headers["Cache-Control"] = "private, no-cache" if role else "no-cache"
            if operation.secret:
                response.cache_control.no_store = True
            return response

        if operation.own_transaction:
            return render(Call(operation))
        return current.cache.answer(
            revision,
            render,
            role,
            parameters=parameters,
            keep=operation.cached,
            is_long=operation.whole_history,
        )

    return view


@dataclass(frozen=True)
class Call:
    """A request that has passed its checks. `content` tells a repeat from another request."""

    operation: Operation
    token_id: int = 0
    answers: Answers | None = None
    dry_run: bool = False
    key: str | None = None
    content: bytes = b""

    def write(self, use_case: UseCase) -> Response:
        def change(tx: Transaction) -> Reply[object]:
            admit_to_write(tx, self.operation)
            if self.key and (
                said := idempotency.earlier_answer(tx, self.token_id, self.key, self.content)
            ):
                return Reply(**said, replayed=True)
            reply = Reply.of(use_case(tx))
            if self.dry_run:
                return replace(reply, status=200, location=None)
            return replace(reply, status=reply.status or next(iter(self.operation.statuses)))

        def complete(tx: Transaction, reply: Reply[object]) -> None:
            # Proxies refuse long headers, and an import can have a note for each of 600 players.
            reply.notes.extend(tx.notes[:8])
            if self.key and not reply.replayed:
                answer = None if self.operation.secret else reply.to_keep()
                idempotency.keep(tx, self.token_id, self.key, self.content, answer)
                site().limits.kept_receipt(self.token_id, len(json.dumps(answer)))

        reply, _notes = writes.run(
            site().database,
            change,
            answers=self.answers,
            dry_run=self.dry_run,
            before_commit=complete,
        )
        return reply.response()


def _write(operation: Operation, token_id: int, ids: dict[str, int]) -> Response:
    data = parsing.data(operation.max_bytes)
    options = parsing.query(WriteQuery)
    if operation.upload:
        parsing.check_media_type(operation.upload.media_types)
        body: dict[str, Any] = {"upload": data}
    else:
        body = parsing.body(operation.body or Body, data)
    confirm = body.pop("confirm", False) or options.get("confirm", False)
    answers = Answers(confirm, chosen=options.get("answer", ()))
    dry_run = options.get("dry_run", False)
    arguments = ids | _query(operation) | body
    key = _idempotency_key() if operation.method == "POST" and token_id else None
    call = Call(operation, token_id, answers, dry_run)
    if key and not dry_run:
        call = replace(call, key=key, content=_content(operation, arguments))
    if operation.own_transaction:
        response = _response(_run(operation, call, arguments))
    else:
        response = call.write(lambda tx: _run(operation, tx, arguments))
    response.cache_control.no_store = True
    return response


def _run(operation: Operation, source: Transaction | Call, arguments: dict[str, Any]) -> object:
    inputs = fields.gathered(operation.query, fields.gathered(operation.body, arguments))
    return operation.view(source, **inputs)


def _query(operation: Operation) -> dict[str, Any]:
    arguments = parsing.query(operation.query) if operation.query else {}
    if operation.paged:
        arguments["page"] = Paging(**parsing.query(PageQuery))
    return arguments


def _idempotency_key() -> str | None:
    key = request.headers.get("Idempotency-Key")
    if key is not None and not re.fullmatch(IDEMPOTENCY_KEY, key):
        raise fields.invalid({"Idempotency-Key": [_("Give 1 to 255 ASCII characters.")]})
    return key


def _content(operation: Operation, arguments: dict[str, Any]) -> bytes:
    """What the request means, however its JSON was laid out."""
    values = {key: value for key, value in arguments.items() if key != "upload"}
    meaning = json.dumps([operation.name, values], sort_keys=True, default=str).encode()
    return meaning + bytes(arguments.get("upload", b""))


def _response(result: object) -> Response:
    return result if isinstance(result, Response) else Reply.of(result).response()


def admit(action: Action, revision: Revision) -> Holder | None:
    """The caller's token, if any. A bad one is refused even where none is needed."""
    secret = _secret()
    if secret is not None:
        with site().limits.trying_secret():
            token = _known(site().bearer(secret, revision))
        return _allowed(token, action)
    if not policy.allows(ANYONE, action, policy.precheck_state(private=revision.private)):
        raise Unauthorised(
            "token_needed", _("This needs a token, sent as “Authorization: Bearer TOKEN”.")
        )
    return None


def admit_to_write(tx: Transaction, operation: Operation) -> None:
    """Checked again under the lock, since the token may have been revoked during the wait."""
    if key := _link_key():
        tx.actor = tx.role = _admit_link(tx, operation, key)
    else:
        token = _allowed(_known(tokens.bearer(tx, _secret() or "")), operation.action)
        tx.actor, tx.role = token.name, token.role


def _link_key() -> str | None:
    """A table link's key begins with its session's id, and a token with a word."""
    secret = _secret()
    return secret if secret and re.match(r"[0-9]+\.", secret) else None


def _admit_link(tx: Transaction, operation: Operation, key: str) -> str:
    try:
        session = table_links.session_of(tx, key)
    except table_links.Lapsed as lapsed:
        raise Unauthorised("link_lapsed", lapsed.detail, **lapsed.facts) from None
    if not (operation.by_link and (request.view_args or {})["session_id"] == session.id):
        sentence = _("A table's link only reads and scores its own session, which is {id}.")
        needed = operation.least_role or Role.READER
        raise Forbidden("forbidden", sentence.format(id=session.id), role=TABLE_LINK, needed=needed)
    return TABLE_LINK


def _secret() -> str | None:
    # Other schemes are not ours: a proxy may have its own password.
    scheme, _space, secret = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def _known(token: Holder | None) -> Holder:
    if token is None:
        raise Unauthorised("invalid_token", _("This token is unknown, or was revoked."))
    return token


def _allowed(token: Holder, action: Action) -> Holder:
    policy.check(token.role, action, policy.precheck_state(private=True))
    return token
