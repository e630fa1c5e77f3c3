"""A module a resource. Each has a `routes`, and is found without being listed.

After changing one, run `python -m papayoo_league.api` to bring openapi.yaml up to date.
"""

import pkgutil
from importlib import import_module

from papayoo_league.api.operations import Operation, Routes


def resources() -> list[Routes]:
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    return [import_module(f"{__name__}.{name}").routes for name in names]


def operations() -> list[Operation]:
    return [operation for resource in resources() for operation in resource.operations]
