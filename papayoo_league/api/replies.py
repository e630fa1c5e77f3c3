"""What the API answers with: a document, a page of a list, or an RFC 9457 problem."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic, TypeVar
from urllib.parse import urlencode

from flask import Response, request
from marshmallow import Schema, fields
from werkzeug.exceptions import HTTPException

from papayoo_league.api.operations import PREFIX
from papayoo_league.errors import NeedsConfirmation
from papayoo_league.http import refusals
from papayoo_league.http.fields import Bounded, Query, optional
from papayoo_league.i18n import N_, _, language
from papayoo_league.presentation import documents
from papayoo_league.presentation.documents import Document
from papayoo_league.presentation.fields import about

T = TypeVar("T")
USUAL_PAGE_SIZE = 100
MAX_PAGE_SIZE = 1000
MAX_OFFSET = 10**9

PROBLEM_TYPE = "application/problem+json"

# Refusals speak of the club's records in any setting. These add what to send here.
_ADVICE = {
    "needs_confirmation": N_('To take it as sent, send it again with "confirm": true.'),
    "choice": N_('Send it again with ?answer= and one of the choices. "confirm" takes the first.'),
    "papayoo_needed": N_('Add "papayoo" with spades, hearts, diamonds or clubs.'),
}


@dataclass(frozen=True)
class Reply(Generic[T]):
    """The document of a `T`, and where the thing that it shows can be found below /api/v1."""

    document: Document
    status: int | None = None
    location: str | None = None
    notes: list[str] = field(default_factory=list)
    replayed: bool = False

    def to_keep(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "replayed"}

    @classmethod
    def of(cls, result: T, status: int | None = None, location: str | None = None) -> "Reply[T]":
        """The reply with the document of what a use case returned."""
        return result if isinstance(result, Reply) else cls(documents.of(result), status, location)

    def response(self) -> Response:
        response = json_response(self.document, self.status or 200)
        if self.location:
            response.location = request.root_url.rstrip("/") + PREFIX + self.location
        if self.replayed:
            response.headers["Idempotent-Replayed"] = "true"
        if self.notes:
            response.headers["Papayoo-Notes"] = json.dumps(self.notes)
        return response


def json_response(document: Document, status: int, mimetype: str = "application/json") -> Response:
    return Response(encoded(document), status, mimetype=mimetype)


def encoded(document: Document) -> bytes:
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
    return f"{text}\n".encode(errors="replace")


class PageQuery(Query):
    limit = Bounded(1, MAX_PAGE_SIZE, load_default=USUAL_PAGE_SIZE, **optional("Items on a page"))
    offset = Bounded(0, MAX_OFFSET, load_default=0, **optional("Items to skip"))


@dataclass(frozen=True)
class Paging:
    limit: int
    offset: int

    @property
    def reach(self) -> int:
        """How many items to fetch from `offset` on: one more tells that a page follows."""
        return self.limit + 1

    def cut_from(self, everything: Sequence[T]) -> Reply[list[T]]:
        return self.of(everything[self.offset : self.offset + self.reach])

    def of(self, fetched: Sequence[T]) -> Reply[list[T]]:
        """The page, from the items that were fetched with `offset` and `reach`."""
        document = documents.of(list(fetched[: self.limit]))
        return Reply(document | {"next": self.next_url() if len(fetched) > self.limit else None})

    def next_url(self) -> str:
        kept = [pair for pair in request.args.items(multi=True) if pair[0] != "offset"]
        return f"{request.base_url}?{urlencode([*kept, ('offset', self.offset + self.limit)])}"


@cache
def list_of(item: type[Schema]) -> type[Schema]:
    """The schema of a list, for the spec."""
    return Schema.from_dict(
        {
            "items": fields.List(fields.Nested(item), required=True),
            "next": fields.String(**about("The URL of the next page", nullable=True)),
        },
        name=item.__name__.removesuffix("Schema") + "List",
    )


def problem_response(error: Exception) -> Response:
    refusal = refusals.of(error)
    if isinstance(error, HTTPException) and error.code == 404:
        sentence = _("There is nothing at this address. {docs} lists what there is.")
        refusal.detail = sentence.format(docs=f"{PREFIX}/docs")
    document = refusal.as_problem()
    is_a_choice = isinstance(refusal, NeedsConfirmation) and "choices" in refusal.facts
    if advice := _ADVICE.get("choice" if is_a_choice else refusal.code):
        meaning = refusal.meaning_of_yes if isinstance(refusal, NeedsConfirmation) else []
        document["advice"] = " ".join([*meaning, _(advice)])
    answer = json_response(document, refusal.status, PROBLEM_TYPE)
    answer.headers.update({"Content-Language": language(), "Cache-Control": "no-store"})
    if isinstance(refusal, refusals.Unauthorised):
        answer.headers["WWW-Authenticate"] = "Bearer"
    answer.headers.update(refusals.headers(refusal))
    return answer
