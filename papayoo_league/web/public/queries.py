"""What a public page takes from its address's query."""

from typing import Any

from flask import request

from papayoo_league.http import loading
from papayoo_league.http.fields import Bounded, Day, OnPage, Query


class UpTo(Query):
    last = Day(data_key="to")


class Dates(UpTo):
    first = Day(data_key="from")


class Night(Query):
    date = Day()


class DatesOrNight(Dates, Night):
    pass


class Top(Query):
    top = Bounded(1, 1000)


_OF_PAGE: dict[str, type[Query]] = {"standings": DatesOrNight, "report": Dates, "ratings": UpTo}


def of_page(path: str) -> dict[str, Any]:
    """The keywords for that page's builder."""
    return read(_schema(path))


def parameters(path: str) -> list[str]:
    return list(loading.fields_of(_schema(path)))


def _schema(path: str) -> type[Query]:
    return Top if path.startswith("embed") else _OF_PAGE.get(path, Query)


def read(schema: type[Query]) -> dict[str, Any]:
    """A form's empty fields are passed over, as is whatever a chat adds to a link."""
    keys = [key for key in loading.fields_of(schema) if request.args.get(key)]
    return loading.load(schema, {key: OnPage(request.args[key]) for key in keys})
