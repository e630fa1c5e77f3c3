"""`shortcut`."""

from papayoo_league import shortcuts
from papayoo_league.i18n import N_, _

from .. import output, running, streams
from ..framework import command, settings


@command(
    "shortcut",
    N_(
        "Put Papayoo on the desktop, to start with a double-click.\n\n"
        "It opens the club that this command would work on."
    ),
    "shortcut",
    "shortcut --db juniors.db",
)
def shortcut() -> None:
    made = shortcuts.put_on_desktop(running.database().location, settings().lang)
    streams.work_is_stored()
    if settings().json:
        output.show_json({"file": str(made)})
    else:
        output.show([_("To start Papayoo, double-click {file}.").format(file=made)])
