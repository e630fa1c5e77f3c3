"""A volunteer needs no terminal: each command has a page, or a stated reason to lack one."""

import click
import pytest

from papayoo_cli.reference import every_command

SESSION, EVENT = "/organiser/sessions/1", "/organiser/tournaments/1"
LEAGUE, PLAYER, DATA = "/organiser/leagues/1", "/organiser/players/1", "/organiser/data"


def under(command, path, buttons):
    """`void` or `penalty=penalise`: a subcommand, and its address if that is spelt otherwise."""
    pairs = (button.partition("=") for button in buttons.split())
    return {f"{command} {name}": f"{path}/{other or name}" for name, _, other in pairs}


PAGES = {
    "record": f"{SESSION}/score",
    "undo": f"{SESSION}/score",
    "correct": f"{SESSION}/rounds/1",
    "conflict list": "/organiser",
    "conflict resolve": "/organiser/conflicts/1",
    "session start": "/organiser/start",
    "session list": "/sessions",
    "session show": SESSION,
    **under("session", SESSION, "edit finish reopen void leave join swap replace penalty=penalise"),
    "session move": f"{SESSION}/move",
    "standings": "/standings",
    "ratings": "/ratings",
    "player add": "/organiser/players",
    "player list": "/organiser/players",
    "player show": "/players/1",
    **under("player", PLAYER, "edit rename=edit merge unmerge anonymise delete"),
    "league create": "/organiser/leagues/new",
    "league list": "/organiser/leagues",
    "league show": LEAGUE,
    "league edit": LEAGUE,
    **under("league", LEAGUE, "group close reopen delete"),
    "seat": "/organiser/seat",
    "tournament create": "/organiser/tournaments",
    "tournament list": "/organiser/tournaments",
    "tournament show": EVENT,
    "tournament sheets": "/organiser/sheets",
    **under("tournament", EVENT, "edit add=enter check-in withdraw disqualify pin apart draw"),
    **under("tournament", EVENT, "group cancel move swap final knockout finish reopen delete"),
    "import": "/organiser/import",
    **{
        f"export {kind}": DATA for kind in ("standings", "players", "ratings", "sessions", "rounds")
    },
    "history": "/organiser/history",
    "club show": "/organiser/settings",
    "club edit": "/organiser/settings",
    "club records": "/records",
    **{command: f"{DATA}/{command}" for command in ("backup", "restore", "verify", "publish")},
    "sync": "/organiser/sync",
    "shortcut": "/organiser/laptop/shortcut",
    "link": f"{SESSION}/renew",
    "curtain": "/organiser/curtain",
    **dict.fromkeys(("timer show", "status", "night"), "/organiser"),
    "help": "/guide",
    **under("timer", "/organiser/timer", "start add pause resume stop"),
    "demo": "/set-up",
    "token list": "/organiser/settings",
    **under("token", "/organiser/settings", "create=token invite revoke"),
}
REASONS = {
    "serve": "It is what serves the pages.",
    "predict": "It changes nothing, and no step of running a club needs a forecast.",
    "tournament plan": "It is for an event run with no club. The pages draw from real names.",
}


def test_every_command_has_a_page_or_a_reason_and_none_is_listed_in_vain():
    commands = {
        " ".join(words)
        for words, command in every_command()
        if not isinstance(command, click.Group)
    }
    assert commands == PAGES.keys() | REASONS.keys()


@pytest.mark.parametrize("address", sorted(set(PAGES.values())))
def test_the_page_is_there(shared_app, address):
    assert shared_app.url_map.bind("").allowed_methods(address)
