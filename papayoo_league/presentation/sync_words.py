"""A sync and its conflicts in words, for the terminal and the pages."""

import datetime as dt
from collections.abc import Iterator
from typing import NamedTuple

from papayoo_league.club import history
from papayoo_league.club.play.conflicts import Keep
from papayoo_league.i18n import _, clauses, day, ngettext
from papayoo_league.presentation import history_words
from papayoo_league.rules.dates import period
from papayoo_league.sync.disputes import Dispute, SyncConflict
from papayoo_league.sync.drafts import Why
from papayoo_league.sync.records import Kind
from papayoo_league.sync.summaries import Counts, Synced, Taken

MOST_SHOWN = 12
"""Of one conflict's things. A file imported on both copies has one for each game."""


class Row(NamedTuple):
    what: str
    ours: str | None
    theirs: str | None


def counts(done: Taken, *, named: bool = True) -> list[tuple[str, str]]:
    """What changed in one copy, as labels and values."""

    def steps(counted: Counts) -> str:
        if not (named and counted.altered):
            return _steps(counted)
        more = ["…"] * (counted.changed + counted.removed > len(counted.altered))
        return f"{_steps(counted)} — {clauses([*counted.altered, *more])}"

    found = [
        (_("Sessions"), steps(done.sessions)),
        (_("New rounds"), str(done.rounds or "")),
        (_("Dates"), period(done.first, done.last) if done.first else ""),
        (_("Players"), steps(done.players)),
        (_("New players"), ", ".join(done.new_players)),
        (_("Typed on both copies, and taken as one player"), ", ".join(done.same_players)),
        (_("Leagues"), steps(done.leagues)),
        (_("Tournaments"), steps(done.tournaments)),
    ]
    listed = [(label, value) for label, value in found if value]
    return listed or [(_("Entries in the history"), str(done.history))] * bool(done.history)


def _steps(counted: Counts) -> str:
    steps = [
        (counted.added, ngettext("{count} added", "{count} added", counted.added)),
        (counted.changed, ngettext("{count} changed", "{count} changed", counted.changed)),
        (counted.removed, ngettext("{count} removed", "{count} removed", counted.removed)),
    ]
    return ", ".join(words.format(count=count) for count, words in steps if count)


def taken(done: Synced, *, dry_run: bool) -> str:
    if not done.changed_anything:
        sentence = (
            _("Apart from what is in conflict, {file} has nothing new.")
            if done.conflicts
            else _("{file} has nothing that is new here.")
        )
    else:
        sentence = _("This would come from {file}:") if dry_run else _("This came from {file}:")
    return sentence.format(file=done.source)


def sent(done: Synced, *, dry_run: bool) -> str:
    if not (done.sent and done.sent.changed_anything):
        return _("Nothing changes on {url}.").format(url=done.source)
    return (_("This would go to {url}:") if dry_run else _("This went to {url}:")).format(
        url=done.source
    )


def namesakes() -> str:
    return _("If two people share such a name, rename the player, and then undo the merge.")


def conflicts(count: int) -> str:
    sentence = ngettext(
        "{count} conflict waits for someone to choose. Both versions are kept.",
        "{count} conflicts wait for someone to choose. Both versions are kept.",
        count,
    )
    return sentence.format(count=count)


def why(conflict: SyncConflict) -> str:
    return {
        Why.NAME: _("Each copy has a league or a tournament of this name."),
        Why.DRAW: _("The two copies seated these players differently."),
        Why.CLOSED: _("One copy closed this league, while the other changed its results or rules."),
        Why.GAME: _("This looks like one game, entered on both copies."),
        Why.VOIDED: _(
            "This looks like one game entered twice, and each copy voided a different one."
        ),
        Why.CHANGE: _("The two copies changed this in different ways."),
    }[conflict.why]


def in_brief(conflict: SyncConflict) -> str:
    subject, _rows = next(side_by_side(conflict))
    return f"{subject}. {why(conflict)}"


def choice(conflict: SyncConflict, keep: Keep) -> str:
    """With what it costs, if anything."""
    if keep is not Keep.BOTH:
        words = _("Keep this copy's") if keep is Keep.OURS else _("Keep the other copy's")
        if conflict.why is Why.GAME and keep is Keep.OURS:
            words = _("It is one game: keep this copy's")
        elif conflict.why is Why.GAME:
            words = _("It is one game: keep the other copy's")
        lost = conflict.rounds_lost(keep)
        costs = [
            ngettext("sets aside {count} round", "sets aside {count} rounds", lost).format(
                count=lost
            )
        ] * bool(lost)
        costs += [_("reopens what was closed")] * conflict.reopens(keep)
        return f"{words} ({', '.join(costs)})" if costs else words
    return {
        Why.NAME: _("Keep both, under two names"),
        Why.DRAW: _("Keep both seatings"),
        Why.CLOSED: _("Take the changes, and close the league with them"),
        Why.GAME: _("They are two games: keep both"),
        Why.VOIDED: _("Neither should count: void both"),
        Why.CHANGE: _("They are different hands: keep both"),
    }[conflict.why]


def side_by_side(conflict: SyncConflict) -> Iterator[tuple[str, list[Row]]]:
    """Each thing's name, with what each copy has."""
    for one in conflict.disputes:
        names = conflict.player_names
        ours, theirs = (history.with_names(state, names) or {} for state in (one.ours, one.theirs))
        rows = [Row(*row) for row in history_words.between(ours, theirs, names)]
        yield _subject(one, ours or theirs, conflict), rows


def _subject(dispute: Dispute, state: history.State, conflict: SyncConflict) -> str:
    if dispute.kind is Kind.SESSION:
        title = _("Session {id}").format(id=dispute.id) if dispute.id else _("A session")
        table = [_("Table {number}").format(number=state["table"])] if state.get("table") else []
        return ", ".join([title, *table, day(dt.date.fromisoformat(state["date"]))])
    if dispute.kind is Kind.ENTRANT:
        return clauses([state["name"], conflict.player_names.get(state["player_id"], "?")])
    pattern = {
        Kind.CLUB: _("The club"),
        Kind.PLAYER: _("Player: {name}"),
        Kind.LEAGUE: _("League: {name}"),
        Kind.TOURNAMENT: _("Tournament: {name}"),
    }[dispute.kind]
    return pattern.format(name=state.get("name"))


def after_a_restore(website: str) -> tuple[str, dict[str, str]]:
    """The question for a laptop whose link is paused, and its choices. The first loses nothing."""
    detail = _("A backup was restored here, so nothing is synced with {url} until you choose.")
    return detail.format(url=website), {
        "merge": _("Take back what the website has"),
        "restore": _("Restore the website too: it loses what is not here"),
    }


def hands_waiting(count: int) -> str:
    return ngettext(
        "{count} hand from a phone waits on the website. Settle it on the desk there.",
        "{count} hands from phones wait on the website. Settle them on the desk there.",
        count,
    ).format(count=count)
