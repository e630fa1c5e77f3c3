"""What an import adds and leaves out, in words for the command line and the pages."""

from collections.abc import Sequence

from papayoo_league.i18n import _, day
from papayoo_league.transfers.import_matching import Likeness
from papayoo_league.transfers.importing import Imported


def verdict(done: Imported, *, dry_run: bool) -> str:
    if done.rounds:
        return _("It would add") if dry_run else _("Added")
    if done.not_applied or done.left_out:
        return _("It adds nothing, but it differs from the club's records.")
    return _("There is nothing new in it.")


def counts(done: Imported, new_players: object) -> list[tuple[str, object]]:
    """Labels and their values, which are None where there is nothing to say."""
    dates = None
    if done.first and done.last:
        pattern = "{first}" if done.first == done.last else _("{first} to {last}")
        dates = pattern.format(first=day(done.first), last=day(done.last))
    return [
        (_("Sessions"), done.sessions if done.rounds else None),
        (_("Rounds"), done.rounds or None),
        (_("Dates"), dates),
        (_("New players"), new_players or None),
        (_("Taken for the club's players"), ", ".join(done.matched_players) or None),
        (_("More rounds for session"), ", ".join(map(str, done.extended)) or None),
        (_("Sessions already there"), done.known if done.known or not done.rounds else None),
    ]


def left_out(done: Imported) -> list[str]:
    redated = set(done.twins)
    return [
        *_likenesses(
            [one for one in done.left_out if one not in redated],
            _("{date}, {place}: differs from session {id}."),
        ),
        *_likenesses(
            [one for one in done.left_out if one in redated],
            _("{date}, {place}: has the players and points of session {id}, under another date."),
        ),
    ]


def twins(done: Imported) -> list[str]:
    not_added = set(done.left_out)
    added = [one for one in done.twins if one not in not_added]
    return _likenesses(added, _("{date}, {place}: has the same points as session {id}."))


def not_applied(done: Imported) -> list[str]:
    pattern = _("Session {id}, {place}. {subject}: {in_file} in the file; {in_club} in the club.")
    return [
        pattern.format(
            id=one.session_id,
            place=one.place,
            subject=one.label,
            in_file=one.in_file,
            in_club=one.in_club,
        )
        for one in done.not_applied
    ]


def _likenesses(found: Sequence[Likeness], pattern: str) -> list[str]:
    return [pattern.format(date=day(one.date), place=one.place, id=one.session_id) for one in found]
