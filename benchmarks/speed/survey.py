"""Times every address that can be opened, and the commands that read, to find the slowest."""

import json
import re
from collections.abc import Iterator
from contextlib import closing
from statistics import median

from benchmarks.speed.clubs import Club
from benchmarks.speed.serving import API, Client, Failed, started
from papayoo_league.app import create_app

COMMANDS = (
    *("status", "standings", "standings --league Season", "standings --tonight", "ratings"),
    *("player list", "player show {name}", "session list", "session list --player {name}"),
    *("session show 1", "history", "history --last 10", "history --player {name}", "club show"),
    *("club records", "league list", "league show Season", "tournament list", "conflict list"),
    *("predict --league Season --nights-left 5", "export standings", "export sessions"),
    *("export rounds", "export ratings", "export players", "token list", "verify"),
)
# Their job is the whole history, and they take seconds.
_WHOLE = re.compile(r"(rounds|sessions)\.(csv|xlsx)$|/backup$|/sync/copy$|/data/")
_IDS = {"nights/1-1-1": "nights/2024-07-26", "nights/1": "nights/2024-07-26", "1-1-1": "2024-7-1"}
_QUERIES = ("/sessions?player=1", "/history?player=1", "/standings?league=1", "/sessions?league=1")
SHOWN = 25


def _addresses(club: Club) -> list[str]:
    rules = create_app(club.database).url_map.iter_rules()
    paths = {re.sub("<[^>]*>", "1", one.rule) for one in rules if "GET" in (one.methods or ())}
    for placeholder, real in _IDS.items():
        paths = {path.replace(placeholder, real) for path in paths}
    return [*sorted(x for x in paths if not _WHOLE.search(x)), *(API + x for x in _QUERIES)]


def milliseconds(club: Club) -> dict[str, float]:
    """Each address is the median of 3 waits, each just after a round, for an admin."""
    found = {}
    with started(club) as server, closing(Client(server)) as client:
        client.sign_in()
        for path in _addresses(club):
            session, waits = client.start([1, 2, 3, 4]), []
            try:
                for number in (1, 2, 3):
                    client.record(session, number)
                    waits.append(client.get(path))
                found[f"`{path}`"] = median(waits)
            except Failed as failure:
                if re.search(r": 5\d\d ", str(failure)):  # Others name what this club lacks.
                    raise
            client.post(f"/sessions/{session}/void", {})
    name = json.loads(club.run("--json", "ratings").output)["items"][0]["name"]
    for command in COMMANDS:
        words = (word.format(name=name) for word in command.split())
        found[f"`{command.format(name='NAME')}`"] = 1000 * club.run(*words, most=0).wall_seconds
    return found


def rows(clubs: dict[str, Club], shown: int = SHOWN) -> Iterator[str]:
    columns = [milliseconds(club) for club in clubs.values()]
    yield f"| The slowest of {len(columns[0])}, ms | {' | '.join(clubs)} |"
    yield f"|---|{'--:|' * len(clubs)}"
    for is_address in (True, False):
        some = [work for work in columns[0] if work.startswith("`/") == is_address]
        for work in sorted(some, key=lambda work: -max(x[work] for x in columns))[:shown]:
            yield f"| {work} | {' | '.join(f'{one[work]:,.0f}' for one in columns)} |"
