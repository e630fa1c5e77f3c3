"""Loading a package's modules on first use, so that `--help` does not wait for SQLAlchemy."""

from collections.abc import Callable
from importlib import import_module
from types import ModuleType


def on_first_use(package: str) -> Callable[[str], ModuleType]:
    """A `__getattr__` for `package`. Its type checkers need the modules listed as well."""

    def load(name: str) -> ModuleType:
        if name.startswith("_"):
            raise AttributeError(name)
        return import_module(f"{package}.{name}")

    return load
