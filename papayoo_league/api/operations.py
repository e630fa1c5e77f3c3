"""Declaring an operation. One declaration gives its route, its checks and its part of the spec."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import ANYONE, Action, Role
from papayoo_league.http.fields import Request

PREFIX = "/api/v1"
MAX_BODY_BYTES = 64 * 1024

View = TypeVar("View", bound=Callable[..., object])


@dataclass(frozen=True)
class Upload:
    """A body that is a file. The view gets its bytes as `upload`."""

    media_types: Sequence[str]
    max_bytes: int
    needs_pass: bool = False
    """Past the other operations' limits, the server wants the cookie of `http.files`."""


@dataclass(frozen=True)
class Operation:
    """One method on one path. `action` says to the access policy what it does.

    The view's docstring is the summary in the spec, and after a blank line the description.

    The view gets a transaction, then as keywords the path's ids, what `query` and `body` load,
    and a `page` if it takes one. It returns a use case's result, a `Reply`, or a `Response`, and
    the spec goes by its annotation.
    """

    method: str
    path: str
    action: Action
    tag: str
    view: Callable[..., object]
    query: type[Request] | None = None
    body: type[Request] | None = None
    examples: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Bodies, each under a few words that say what it shows."""
    upload: Upload | None = None
    returns: Any = None
    """For a view that gives a `Response`: the class of its result, or a file's media types."""
    statuses: Mapping[int, str] = field(default_factory=lambda: {200: "Done"})
    """What each success means. The first is given unless the view's `Reply` names another."""
    refuses: Sequence[str] = ()
    """The codes of its problems, beyond those that any operation can give."""
    cached: bool = True
    """False for a GET whose answer can change within a night while the records do not."""
    whole_history: bool = False
    """A GET of a file that can take seconds to write."""
    secret: bool = False
    """The answer holds a secret, and is stored nowhere."""
    by_link: bool = False
    """A table link's key will do for a token, on its own session."""
    in_spec: bool = True

    @property
    def name(self) -> str:
        return self.view.__name__

    @property
    def own_transaction(self) -> bool:
        """Whether the view takes the `Call` for a transaction, to do slow work outside the lock."""
        return "tx" not in self.view.__annotations__

    @property
    def paged(self) -> bool:
        return "page" in self.view.__annotations__

    @property
    def writes(self) -> bool:
        return self.method != "GET"

    @property
    def least_role(self) -> Role | None:
        return _least_role(self.action)

    @property
    def is_open(self) -> bool:
        """Whether it needs no token even in a private club."""
        return policy.allows(ANYONE, self.action)

    @property
    def max_bytes(self) -> int:
        return self.upload.max_bytes if self.upload else MAX_BODY_BYTES


def _least_role(action: Action) -> Role | None:
    """The lowest token that can be enough, in a public club."""
    return policy.least_role(action, policy.precheck_state(private=False))


class Routes:
    """One resource's operations. Views' names are their ids in the spec, so each is used once."""

    def __init__(self, tag: str, description: str) -> None:
        self.tag = tag
        self.description = description
        self.operations: list[Operation] = []
        self.get = partial(self._declare, "GET")
        self.post = partial(self._declare, "POST")
        self.put = partial(self._declare, "PUT")
        self.patch = partial(self._declare, "PATCH")
        self.delete = partial(self._declare, "DELETE")

    def _declare(
        self, method: str, path: str, action: Action, **details: Any
    ) -> Callable[[View], View]:
        if method != "GET" and _least_role(action) is None:
            raise ValueError(f"{method} {path} would write without a token")

        def declare(view: View) -> View:
            self.operations.append(Operation(method, path, action, self.tag, view, **details))
            return view

        return declare
