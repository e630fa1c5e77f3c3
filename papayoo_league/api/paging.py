"""Lists come a page at a time, each with the URL of the next."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeVar
from urllib.parse import urlencode

from flask import request
from marshmallow import Schema, fields

from papayoo_league.api.replies import Reply
from papayoo_league.http.fields import Bounded, Query, optional
from papayoo_league.presentation import documents
from papayoo_league.presentation.fields import about

T = TypeVar("T")
USUAL_PAGE_SIZE = 100
MAX_PAGE_SIZE = 1000
MAX_OFFSET = 10**9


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
