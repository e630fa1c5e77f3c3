"""`publish`."""

import datetime as dt
import gc
from pathlib import Path

import click

from papayoo_league.club.competitions import curtain
from papayoo_league.i18n import N_, _, ngettext
from papayoo_league.web.public import publishing

from .. import output, running, streams
from ..framework import command, date_option, option, settings


@command(
    N_(
        "Write the public pages, with their JSON and CSV, as a static site.\n\n"
        "Upload the folder to any web host. Run it again to bring the site up to date: it removes "
        "its own obsolete pages, and leaves other files alone."
    ),
    "publish site",
    "publish site --lang fr --from 2016-09-01",
)
@click.argument("folder", metavar="DIR", type=click.Path(readable=False))
@date_option("--from", "since", help=N_("Score sheets from this month on (the latest twelve)."))
@option("--url", metavar="URL", help=N_("Where the site will be, for the feed and shared links."))
def publish(folder: str, since: dt.date | None, url: str | None) -> None:
    if not folder.strip():
        # That would be the current folder, and it is more likely an unset variable.
        raise click.BadParameter(_("It cannot be empty."), param_hint="DIR")
    gc.enable()
    done = running.with_questions(
        lambda answers: publishing.publish(running.database(), Path(folder), answers, since, url)
    )
    streams.work_is_stored()
    if running.read(curtain.show).hidden:
        output.tell(_("The standings are hidden. Publish again after the prizes."))
    if settings().json:
        output.show_json(
            {
                "folder": folder,
                "files": done.files + done.kept,
                "removed": done.removed,
                "unchanged": done.kept,
            }
        )
        return
    wrote = ngettext("Wrote {count} file.", "Wrote {count} files.", done.files)
    removed = ngettext(
        "Removed {count} obsolete file.", "Removed {count} obsolete files.", done.removed
    )
    output.show(
        [
            wrote.format(count=done.files),
            *([removed.format(count=done.removed)] if done.removed else []),
            _("The site starts at {file}.").format(file=Path(folder, "index.html")),
        ]
    )
