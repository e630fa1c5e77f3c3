"""The club's settings."""

from papayoo_league.club.settings import ClubCard
from papayoo_league.i18n import _, day

from ..output import facts


def card(club: ClubCard) -> list[str]:
    backup = club.last_backup
    return facts(
        [
            (_("Name"), club.name),
            (_("Database"), club.path),
            (_("Time zone"), club.timezone),
            (_("Private"), _("yes") if club.private else _("no")),
            (_("Players"), club.players),
            (_("Sessions"), club.sessions),
            (_("Rounds"), club.rounds),
            (_("Leagues"), club.leagues),
            (_("Tournaments"), club.tournaments),
            (_("Backup folder"), club.backup_folder),
            (_("Last backup"), f"{day(backup.date())} {backup:%H:%M}" if backup else _("never")),
        ]
    )
