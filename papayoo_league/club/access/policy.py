"""Who may do what: the one table that use cases, routes, pages, buttons and the manual read.

An admin may do everything, and so may the command line, whose user holds the database itself.
"""

from enum import Enum, Flag, StrEnum, auto
from typing import Final, NamedTuple

from papayoo_league.errors import Forbidden
from papayoo_league.i18n import _, pgettext


class Role(StrEnum):
    """A token's role. Each may do all that the ones before it may."""

    READER = "reader"
    SCORER = "scorer"
    ADMIN = "admin"

    @property
    def in_words(self) -> str:
        return {
            Role.READER: pgettext("role", "reader"),
            Role.SCORER: pgettext("role", "scorer"),
            Role.ADMIN: pgettext("role", "admin"),
        }[self]


ANYONE: Final = None
TABLE_LINK: Final = "table link"
"""Stands for a role when someone acts by a table's link, which opens that table's session only."""
LAPTOP_TOKEN: Final = "serve --open"
"""The name of the admin's token by which that command signs a browser in."""


class Action(Enum):
    """What can be done, in the manual's words."""

    CHECK_SERVER = "Check the server's health, and read the API's description"
    READ = "Read players, sessions, leagues, tournaments, standings and ratings"
    READ_DETAILS = "Read aliases, penalties' reasons, all groups, and who has not played yet"
    READ_HIDDEN = "Read the results that the curtain hides, on the desk and by the API"
    RECORD = "Record a round"
    UNDO = "Undo the last round"
    RECORD_TOTALS = "Record a sheet's final totals"
    CORRECT = "Correct or annul a round, or swap two players' scores"
    FINISH = "Finish a session early"
    CHANGE_SEATS = "Let a player leave or join, or replace one"
    TAKE_BACK_SEATS = "Take back a change of players"
    START = "Start a session, seat a club night, or take back its seating"
    ADD_PLAYER = "Add a player"
    ISSUE_LINK = "Get or renew a table's link"
    KEEP_TIME = "Start, pause and stop the room's clock"
    SETTLE = "See and settle the hands that phones sent and that could not be stored"
    USE_DESK = "Open the organiser's pages"
    SEE_CONSTRAINTS = "See who stays at one table, and who is kept apart"
    DOWNLOAD_WORKBOOKS = "Download all sessions or rounds as a workbook"
    CORRECT_TOTALS = "Correct or remove final totals"
    EDIT_SESSION = "Edit, reopen or void a session"
    PENALISE = "Give or cancel a penalty, or replace a player who has one"
    EDIT_PLAYERS = "Edit, merge, anonymise or delete players"
    RUN_LEAGUES = "Create, edit and close leagues"
    RUN_TOURNAMENTS = "Create, draw, finish and delete tournaments, and change their field"
    HIDE_STANDINGS = "Hide or show the standings, and reveal the podium"
    IMPORT = "Import a spreadsheet, or undo an import"
    READ_HISTORY = "Read the history"
    BACK_UP = "Download or restore a backup, and verify the records"
    SYNC = "Sync with another copy of the club, and settle their conflicts"
    EXPORT = "Export or publish from the Data page"
    MANAGE_TOKENS = "Invite someone, and create and revoke tokens"
    EDIT_CLUB = "Change the club's settings, and see the server's paths"
    RUN_LAPTOP = "At the laptop itself: let phones in, choose the folder for copies, and quit"


class State(Flag):
    """What is true of the club, or of the session that an action would change."""

    ANY = 0
    PUBLIC = auto()
    PLAYING = auto()
    NO_KNOCKOUT = auto()
    JUST_PLAYED = auto()
    """Its last round was entered in the last half hour, and nothing has followed from it."""


class Grant(NamedTuple):
    """`role`, and the roles after it, may take `action` when all of `state` holds."""

    action: Action
    role: str | None
    state: State = State.ANY


GRANTS = (
    Grant(Action.CHECK_SERVER, ANYONE),
    Grant(Action.READ, ANYONE, State.PUBLIC),
    Grant(Action.READ, Role.READER),
    Grant(Action.READ_DETAILS, Role.READER),
    Grant(Action.READ_HIDDEN, TABLE_LINK),
    Grant(Action.READ_HIDDEN, Role.SCORER),
    Grant(Action.RECORD, TABLE_LINK),
    Grant(Action.RECORD, Role.SCORER),
    Grant(Action.UNDO, TABLE_LINK, State.JUST_PLAYED),
    Grant(Action.UNDO, Role.SCORER, State.PLAYING),
    Grant(Action.UNDO, Role.SCORER, State.JUST_PLAYED),
    Grant(Action.RECORD_TOTALS, Role.SCORER),
    Grant(Action.CORRECT, Role.SCORER, State.PLAYING),
    Grant(Action.FINISH, Role.SCORER, State.PLAYING),
    Grant(Action.CHANGE_SEATS, Role.SCORER, State.PLAYING | State.NO_KNOCKOUT),
    Grant(Action.TAKE_BACK_SEATS, Role.SCORER, State.NO_KNOCKOUT),
    Grant(Action.START, Role.SCORER),
    Grant(Action.ADD_PLAYER, Role.SCORER),
    Grant(Action.ISSUE_LINK, Role.SCORER),
    Grant(Action.KEEP_TIME, Role.SCORER),
    Grant(Action.SETTLE, Role.SCORER),
    Grant(Action.USE_DESK, Role.SCORER),
    Grant(Action.SEE_CONSTRAINTS, Role.SCORER),
    Grant(Action.DOWNLOAD_WORKBOOKS, Role.SCORER),
)

_LADDER: Final = (ANYONE, *Role)
_ANY_SESSION = State.PLAYING | State.NO_KNOCKOUT | State.JUST_PLAYED


def states_for(role: str | None, action: Action) -> list[State]:
    """The states in any of which `role` may take `action`. There are none if it never may."""
    if role == Role.ADMIN:
        return [State.ANY]
    covered = (ANYONE, role) if role == TABLE_LINK else _LADDER[: _LADDER.index(role) + 1]
    return [grant.state for grant in GRANTS if grant.action is action and grant.role in covered]


def allows(role: str | None, action: Action, state: State = State.ANY) -> bool:
    return any(needed in state for needed in states_for(role, action))


def least_role(action: Action, state: State) -> Role | None:
    """The lowest token that may take `action` in `state`, or None if it needs no token."""
    return next(role for role in _LADDER if allows(role, action, state))


def precheck_state(*, private: bool) -> State:
    """The state to check a request in before its session is known. The use case checks that."""
    return _ANY_SESSION if private else _ANY_SESSION | State.PUBLIC


def check(role: str | None, action: Action, state: State, why: str | None = None) -> None:
    """Refuse unless `role` may. `why` takes the place of the sentence that names the roles."""
    if not allows(role, action, state):
        needed = least_role(action, state)
        sentence = _("This needs a token with the role {needed}, not {role}.")
        detail = why or sentence.format(needed=needed, role=role)
        raise Forbidden("forbidden", detail, role=role, needed=needed)
