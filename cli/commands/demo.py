"""`demo`."""

import os
from collections.abc import Iterator
from pathlib import Path

from papayoo_league.club import samples
from papayoo_league.club.settings import ClubCard
from papayoo_league.i18n import N_, _
from papayoo_league.storage.files import temporary_folder

from .. import running
from ..framework import command, settings


@command(
    "demo",
    N_(
        "Make a sample club to look around in: a simulated season and tournament.\n\n"
        "It goes into a scratch database, or a new one that you name, and never into a club."
    ),
    "demo",
    "demo --db sample.db",
)
def demo() -> None:
    if settings().db is None and not _environment_names_a_new_file():
        settings().db = str(temporary_folder() / "sample.db")
    running.answers().yes_to_all = True
    running.create()
    running.present(running.write(samples.fill), _invitation)


def _environment_names_a_new_file() -> bool:
    named = os.environ.get("PAPAYOO_DB", "")
    return bool(named) and "://" not in named and not Path(named).exists()


def _invitation(sample: ClubCard) -> Iterator[str]:
    yield _("The sample club has {players} players and {rounds} simulated rounds. Try:").format(
        players=sample.players, rounds=sample.rounds
    )
    yield ""
    for line in ("serve --open", "standings", "player show Ana"):
        yield f'  papayoo-league --db "{sample.path}" {line}'
