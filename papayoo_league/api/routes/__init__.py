"""The API's operations, by resource. A module's `Routes` are found without being listed.

After changing one, run `python -m papayoo_league.api` to bring openapi.yaml up to date.
"""

import pkgutil
from importlib import import_module

from papayoo_league.api.operations import Operation, Routes


def resources() -> list[Routes]:
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    modules = (import_module(f"{__name__}.{name}") for name in names)
    return [one for module in modules for one in vars(module).values() if isinstance(one, Routes)]


def operations() -> list[Operation]:
    return [operation for resource in resources() for operation in resource.operations]
