"""How to read a list of people that is sent as a file, and the settings that go with it."""

from collections.abc import Callable, Collection
from copy import copy
from functools import wraps
from typing import Any, ClassVar

from flask import Response

from papayoo_league.api.calls import Call
from papayoo_league.api.export_formats import SHEET_TYPES
from papayoo_league.api.operations import Routes, Upload, View
from papayoo_league.api.replies import Reply
from papayoo_league.api.routes.tournaments import ONE
from papayoo_league.club.access.policy import Action
from papayoo_league.club.competitions import tournaments
from papayoo_league.club.competitions.nights import Split
from papayoo_league.club.competitions.tournaments import TournamentCard, TournamentSettings
from papayoo_league.club.people.players import PlayerCard
from papayoo_league.club.play.seatings import Seating
from papayoo_league.club.play.sessions import Plan
from papayoo_league.http.bodies import NewTournamentBody, NightBody
from papayoo_league.http.fields import Body, Choice, Flag, Many, Query, Text, optional
from papayoo_league.http.site import site
from papayoo_league.spreadsheets.name_lists.people import (
    ENTRY,
    MARKS,
    MAX_BYTES,
    Choices,
    Meaning,
    Person,
    each_once,
)
from papayoo_league.spreadsheets.name_lists.reader import read_list
from papayoo_league.spreadsheets.questions import Repeated
from papayoo_league.spreadsheets.text import ENCODINGS
from papayoo_league.storage.transaction import Transaction
from papayoo_league.transfers import import_names, member_lists

routes = Routes(
    "Lists",
    "A list of people as a text file or a workbook, sent as the body. `Papayoo-Notes` says who was "
    "left out and which columns were ignored. When the columns are unclear, `unknown_layout` gives "
    "the `headings`. Rows with one name need confirmation, which makes them numbered namesakes",
)

_FILE = Upload(SHEET_TYPES, MAX_BYTES)
_READING = [
    *("unknown_layout", "unknown_column", "unknown_sheet", "ambiguous_encoding"),
    *("unsupported_format", "unreadable_file", "file_too_large"),
    *("invalid_name", "duplicate_player"),
]
_ENTERING = [*_READING, "field_too_large"]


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


def _post_list(
    path: str, action: Action, takes: Collection[Meaning] = (), **details: Any
) -> Callable[[View], View]:
    """Declares a view that gets the `people` of the list, which is read outside the lock."""

    def declare(view: View) -> View:
        @routes.post(path, action, upload=_FILE, returns=view.__annotations__["return"], **details)
        @wraps(view, assigned=["__name__", "__doc__"])
        def with_list(call: Call, upload: bytes, choices: Choices, **others: Any) -> Response:
            with site().database.reading() as tx:
                known = import_names.occasion(tx).names
            found = read_list(upload, choices, takes, known=known)

            def change(tx: Transaction) -> object:
                people, notes = each_once(found.people, tx.answers, choices.repeated)
                # A reply has room for few notes, so those on repeated names count as one.
                for note in filter(None, [*found.notes, " ".join(notes[:10])]):
                    tx.note(note)
                return view(tx, people, **others)

            return call.write(change)

        return view

    return declare


@_post_list(
    "/players/from-list",
    Action.ADD_PLAYER,
    takes=MARKS,
    query=MembersQuery,
    statuses={201: "Those who were added"},
    refuses=_READING,
)
def add_listed_players(tx: Transaction, people: list[Person], guest: bool) -> list[PlayerCard]:
    """Add those of a list who are not players yet.

    An export of the players brings their aliases too, and whether they are guests or inactive.
    """
    return member_lists.add(tx, people, guest=guest)


@_post_list(
    "/tournaments/from-list",
    Action.RUN_TOURNAMENTS,
    takes=ENTRY,
    query=with_settings_of(NewTournamentBody),
    statuses={201: "The tournament was created"},
    refuses=[*_ENTERING, "name_taken", "invalid_setting", "invalid_length", "table_size"],
)
def create_tournament_from_list(
    tx: Transaction, people: list[Person], name: str, settings: TournamentSettings
) -> Reply[TournamentCard]:
    """Create a tournament, with a list as its field."""
    made = member_lists.enter(tx, tournaments.create(tx, name, settings).id, people)
    return Reply.of(made, location=f"/tournaments/{made.id}")


@_post_list(
    f"{ONE}/players/from-list",
    Action.RUN_TOURNAMENTS,
    takes=ENTRY,
    query=ListQuery,
    statuses={201: "They were entered"},
    refuses=[*_ENTERING, "tournament_finished"],
)
def add_listed_entrants(
    tx: Transaction, people: list[Person], tournament_id: int
) -> TournamentCard:
    """Enter a list in a tournament. An unknown name becomes a guest of the club.

    A list that names some of the field is compared with it. Withdrawing or moving anyone needs
    confirmation, and the problem lists who is `new`, `cancelled` or `moved` to another group.
    Whoever withdrew stays withdrawn.
    """
    return member_lists.enter(tx, tournament_id, people)


@_post_list(
    f"{ONE}/checked-in/from-list",
    Action.RUN_TOURNAMENTS,
    query=CheckInQuery,
    refuses=[*_READING, "unknown_player", "not_entered", "tournament_finished"],
)
def check_in_list(
    tx: Transaction, people: list[Person], tournament_id: int, undo: bool
) -> TournamentCard:
    """Mark a list of entrants as here. Once anyone has checked in, only they are drawn."""
    return member_lists.check_in(tx, tournament_id, people, undo=undo)


@_post_list(
    "/seatings/from-list",
    Action.START,
    query=with_settings_of(NightBody),
    statuses={201: "The sessions were started"},
    refuses=[*_ENTERING, "table_size", "invalid_setting", "nothing_drawn", "table_started"],
)
def seat_list(tx: Transaction, people: list[Person], plan: Plan, split: Split) -> Seating:
    """Split a list of whoever came into tables, and start their sessions."""
    return member_lists.seat(tx, people, plan, split)
