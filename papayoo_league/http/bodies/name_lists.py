"""How to read a list of people that is sent as a file, and the settings that go with it."""

from copy import copy
from typing import ClassVar

from papayoo_league.http.fields import Body, Choice, Flag, Many, Query, Text, optional
from papayoo_league.spreadsheets.name_lists.people import Choices, Meaning, Repeated
from papayoo_league.spreadsheets.text import ENCODINGS


class ListQuery(Query):
    inputs: ClassVar = {"choices": Choices}

    columns = Many(
        Text(),
        most=50,
        data_key="column",
        **optional(
            "In place of a guess, `HEADING` or `@C` for a column of names, or `HEADING=MEANING`. "
            "The meanings: " + ", ".join(f"`{meaning}`" for meaning in Meaning)
        ),
    )
    headings = Flag(**optional("Whether the file has headings, in place of a guess"))
    sheet = Text(**optional("The workbook's sheet that holds the list"))
    encoding = Choice(ENCODINGS, **optional("Of a text file, in place of a guess"))
    repeated = Choice(Repeated, **optional("What rows with one name are, in place of a question"))


class MembersQuery(ListQuery):
    guest = Flag(load_default=False, **optional("Add them all as guests"))


class CheckInQuery(ListQuery):
    undo = Flag(load_default=False, **optional("They are not here after all"))


def with_settings_of(body: type[Body]) -> type[ListQuery]:
    """When the list is the request's body, what `body` holds besides players goes in the URL."""
    moved = {key: copy(one) for key, one in body().fields.items() if key not in _STAYING}
    for field in moved.values():
        field.allow_none, field.parent, field.root = False, None, None
    name = body.__name__.replace("Body", "ListQuery")
    return type(name, (ListQuery,), {**moved, "inputs": {**ListQuery.inputs, **body.inputs}})


_STAYING = ("players", "confirm")
