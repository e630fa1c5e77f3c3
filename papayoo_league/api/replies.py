"""What a view answers with."""

import json
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from flask import Response, request

from papayoo_league.api.operations import PREFIX
from papayoo_league.presentation import documents
from papayoo_league.presentation.documents import Document

T = TypeVar("T")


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
