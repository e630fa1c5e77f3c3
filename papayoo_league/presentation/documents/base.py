"""Fields for documents. Every key is always there, with null where there is nothing to say."""

from collections.abc import Iterable
from typing import Any, SupportsFloat

from marshmallow import fields

from papayoo_league.i18n import rounded


def about(description: str, *, nullable: bool = False, **spec: Any) -> dict[str, Any]:
    """The arguments that make a field required, and describe it in the API's spec."""
    metadata = {"description": description, **spec}
    return {"required": True, "allow_none": nullable, "metadata": metadata}


def choice(choices: Iterable[str], description: str, *, nullable: bool = False) -> fields.String:
    allowed: list[str | None] = [str(one) for one in choices]
    return fields.String(**about(description, nullable=nullable, enum=allowed + [None] * nullable))


class Rounded(fields.Float):
    """A fraction or a float, rounded for display. Ranking is done before, and exactly."""

    def __init__(self, decimals: int, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.decimals = decimals

    def _serialize(self, value: SupportsFloat | None, *_args: Any, **_kwargs: Any) -> float | None:
        return None if value is None else rounded(value, self.decimals)
