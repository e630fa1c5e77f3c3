"""The access policy in English, for the manual and the API's description.

`python -m papayoo_league.presentation.access_words` rewrites the table in docs/roles.md.
"""

import re
from pathlib import Path

from papayoo_league.club.access import policy
from papayoo_league.club.access.policy import ANYONE, TABLE_LINK, Action, Role, State

_STATES = {
    State.PUBLIC: "in a public club",
    State.PLAYING: "while the session is open",
    State.NO_KNOCKOUT: "except in a final or a knockout",
    State.JUST_PLAYED: "just after that round",
}
_COLUMNS = {ANYONE: "Anyone", TABLE_LINK: "A table's link"} | {role: f"`{role}`" for role in Role}


def sentence(action: Action) -> str:
    """Which token an operation needs."""
    if policy.allows(ANYONE, action):
        return "Open to anyone, even in a private club."
    if policy.allows(ANYONE, action, State.PUBLIC):
        return "Public, unless the club is private: then any token will do."
    role = policy.least_role(action, policy.precheck_state(private=True))
    if role is Role.ADMIN:
        return "Needs an admin's token."
    if policy.allows(role, action):
        return f"Needs a {role}'s or an admin's token."
    return f"Needs a {role}'s token {_when(role, action)}; otherwise an admin's."


def table() -> str:
    """Each action and who may take it, in Markdown."""
    rows = [
        ["Action", *_COLUMNS.values()],
        ["---"] * (1 + len(_COLUMNS)),
        *([action.value, *(_when(role, action) for role in _COLUMNS)] for action in Action),
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def _when(role: str | None, action: Action) -> str:
    states = policy.states_for(role, action)
    if State.ANY in states:
        return "yes"
    return ", or ".join(", ".join(_STATES[part] for part in state) for state in states)


if __name__ == "__main__":
    _page = Path("docs/roles.md")
    _text = re.sub(r"(?m)^\| Action .*\n(\|.*\n)*", table(), _page.read_text("utf-8"))
    _page.write_text(_text, "utf-8", newline="\n")
