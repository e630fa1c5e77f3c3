"""For inputs that change some settings and keep the others, where None is a value like any."""

from dataclasses import field, fields
from enum import Enum
from typing import Any


class Keep(Enum):
    """The value of a setting that was not given."""

    KEEP = "keep"


def setting(label: str) -> Any:
    """A dataclass field that may be left out. `label`, marked with `N_`, is its name for users."""
    return field(default=Keep.KEEP, metadata={"label": label})


def given(settings: Any) -> dict[str, Any]:
    return {name: value for name, value in vars(settings).items() if value is not Keep.KEEP}


def labels(kind: type[Any]) -> dict[str, str]:
    return {one.name: one.metadata["label"] for one in fields(kind)}
