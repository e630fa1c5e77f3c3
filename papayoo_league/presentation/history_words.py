"""History entries in words. They are stored as facts, so each reader gets their own language."""

import datetime as dt
from collections.abc import Iterator, Mapping
from typing import Annotated, NamedTuple

from papayoo_league.club.competitions.leagues import LeagueSettings
from papayoo_league.club.competitions.scoring_rules import labels
from papayoo_league.club.competitions.tournaments import TournamentSettings
from papayoo_league.club.history import Change, State
from papayoo_league.i18n import N_, _, clauses, day, ngettext
from papayoo_league.rules.cards import Suit
from papayoo_league.rules.dates import Weekday
from papayoo_league.rules.sessions import Status

ACTIONS = {
    "club_edited": N_("Club settings changed"),
    "zone_chosen": N_("Time zone confirmed"),
    "player_added": N_("Player added: {player}"),
    "player_edited": N_("Player changed: {player}"),
    "player_renamed": N_("Player renamed: {player}"),
    "player_merged": N_("Duplicate merged: {player}"),
    "player_unmerged": N_("Merge undone: {player}"),
    "player_anonymised": N_("Player anonymised: {player}"),
    "player_told_apart": N_("Not a duplicate: {player}"),
    "player_deleted": N_("Player deleted: {player}"),
    "session_started": N_("Session {session} started"),
    "session_edited": N_("Session {session} changed"),
    "session_finished": N_("Session {session} finished early"),
    "session_reopened": N_("Session {session} reopened"),
    "session_voided": N_("Session {session} voided"),
    "session_removed": N_("Session {session} removed, unplayed"),
    "seats_changed": N_("Session {session}: seats changed"),
    "player_replaced": N_("Session {session}: player replaced"),
    "scores_swapped": N_("Session {session}: scores swapped"),
    "round_recorded": N_("Session {session}: round recorded"),
    "round_corrected": N_("Session {session}: round corrected"),
    "round_annulled": N_("Session {session}: round annulled"),
    "round_undone": N_("Session {session}: last entry undone"),
    "totals_recorded": N_("Session {session}: totals recorded"),
    "totals_corrected": N_("Session {session}: totals corrected"),
    "penalty_given": N_("Session {session}: penalty given"),
    "penalty_cancelled": N_("Session {session}: penalty cancelled"),
    "league_created": N_("League created: {name}"),
    "league_edited": N_("League changed: {name}"),
    "league_closed": N_("League closed: {name}"),
    "league_reopened": N_("League reopened: {name}"),
    "league_deleted": N_("League deleted: {name}"),
    "tournament_created": N_("Tournament created: {name}"),
    "tournament_edited": N_("Tournament changed: {name}"),
    "tournament_finished": N_("Tournament finished: {name}"),
    "tournament_reopened": N_("Tournament reopened: {name}"),
    "tournament_deleted": N_("Tournament deleted: {name}"),
    "entrant_disqualified": N_("{player} was disqualified from {name}"),
    "entrant_added": N_("{player} entered {name}"),
    "entrant_checked_in": N_("{player} checked in at {name}"),
    "entrant_changed": N_("{player}'s entry in {name} changed"),
    "entrant_withdrawn": N_("{player} withdrew from {name}"),
    **dict.fromkeys(("group_changed", "league_group_changed"), N_("A group of {name} changed")),
    "rotation_drawn": N_("Rotation {rotation} drawn: {name}"),
    "rotation_cancelled": N_("Draw of rotation {rotation} cancelled: {name}"),
    "hand_kept": N_("Session {session}: a hand was kept for the organiser"),
    "hand_taken": N_("Session {session}: a kept hand was put on the sheet"),
    "hand_discarded": N_("Session {session}: a kept hand was set aside"),
    "link_renewed": N_("Session {session}: table link replaced"),
    "standings_hidden": N_("Standings hidden"),
    "standings_shown": N_("Standings shown"),
    "token_created": N_("Token created: {name}"),
    "token_invited": N_("Invitation made: {name}"),
    "token_revoked": N_("Token revoked: {name}"),
    "sheet_imported": N_("Spreadsheet imported"),
    "import_undone": N_("Import undone"),
    "club_restored": N_("Club restored from a backup"),
    "club_synced": N_("Synced with another copy"),
    "conflict_settled": N_("Conflict between copies settled"),
    "conflict_both_kept": N_("Conflict between copies settled: both versions kept"),
    "player_version_kept": N_("Conflict between copies settled: {player}"),
    "session_moved": N_("Session {session} moved in its night's order"),
    "results_rebuilt": N_("Derived figures rebuilt"),
}

_OF_A_FINAL = {
    "rotation_drawn": N_("Final drawn: {name}"),
    "rotation_cancelled": N_("Draw of the final cancelled: {name}"),
}

# What a state's keys are called. Any other key is only context, and is not listed.
_LABELS = {
    "name": N_("Name"),
    "aliases": N_("Aliases"),
    "guest": N_("Guest"),
    "active": N_("Active"),
    "merged_into": N_("Merged into"),
    "players": N_("Players"),
    "at_table": N_("At the table"),
    "date": N_("Date"),
    "status": N_("Status"),
    "friendly": N_("Friendly"),
    "planned_rounds": N_("Rounds"),
    "until": N_("Threshold"),
    "totals": N_("Final totals"),
    "hand": N_("Points"),
    "penalties": N_("Penalties"),
    **labels(LeagueSettings),
    "closed": N_("Closed"),
    "members": N_("Groups"),
    "rotation": N_("Rotation"),
    "table": N_("Table"),
    "in_night": N_("Place in the night"),
    **labels(TournamentSettings),
    "finished": N_("Finished"),
    "withdrawn": N_("Withdrawn"),
    "apart": N_("Kept apart"),
    "public": N_("Public"),
    "category": N_("Category"),
    "groups_public": N_("Public groups"),
    "checked_in": N_("Checked in"),
    "disqualified": N_("Disqualified"),
    "pinned_table": N_("Stays at table"),
    "apart_from": N_("Kept apart from"),
    "timezone": N_("Time zone"),
    "private": N_("Private"),
    "findable": N_("Open to search engines"),
    "backup_folder": N_("Backup folder"),
    "role": N_("Role"),
    "file": N_("File"),
    "sessions": N_("Sessions"),
}
del _LABELS["rounds"]  # A session's rounds are listed one by one.


class Difference(NamedTuple):
    what: Annotated[str, "What changed"]
    before: Annotated[str | None, "What it was"]
    after: Annotated[str | None, "What it became"]


def summary(change: Change) -> str:
    state = change.after or change.before or {}
    # A deleted player's own entries still have the name.
    gone = state.get("name", "?") if change.action.startswith("player_") else "?"
    player = change.names.get(state.get("player_id", 0), gone)
    sentence = _((ACTIONS | _OF_A_FINAL if state.get("final") else ACTIONS)[change.action])
    facts = {"name": state.get("name"), "rotation": state.get("rotation", "?")}
    return sentence.format(session=change.session_id or "?", player=player, **facts)


def differences(change: Change) -> Iterator[Difference]:
    found = between(change.before or {}, change.after or {}, change.names)
    return (one for one in found if one.before != one.after)


def between(before: State, after: State, names: Mapping[int, str]) -> Iterator[Difference]:
    """All their rounds, and whatever else differs."""
    old_rounds, new_rounds = _rounds(before), _rounds(after)
    for number in sorted(old_rounds.keys() | new_rounds.keys()):
        what = _("Round {number}").format(number=number)
        yield Difference(what, old_rounds.get(number), new_rounds.get(number))
    if before.get("at_table") or after.get("at_table"):
        before, after = (
            state | {"at_table": state.get("at_table") or state.get("players")}
            for state in (before, after)
        )
    for key, label in _LABELS.items():
        if key == "name" and not (before and after):
            continue  # The summary of something created or deleted has named it.
        if (before.get(key) or None) != (after.get(key) or None):
            yield Difference(_(label), _value(key, before, names), _value(key, after, names))


def _rounds(state: State) -> dict[int, str]:
    return {entry["number"]: _round(entry, state["names"]) for entry in state.get("rounds", ())}


def _round(entry: State, seated: list[str]) -> str:
    if entry["points"] is None:
        return _("annulled")
    facts = [_("{name} dealt").format(name=seated[entry["dealer"]])]
    if count := entry.get("totals_of"):
        pattern = ngettext("totals of {played} round", "totals of {played} rounds", count)
        facts = [pattern.format(played=count)]
    if entry.get("die"):
        facts.append(Suit(entry["die"]).in_words)
    return f"{scores(seated, entry['points'])} ({', '.join(facts)})"


def scores(seated: list[str], points: list[int | None]) -> str:
    sat = (pair for pair in zip(seated, points, strict=False) if pair[1] is not None)
    return ", ".join(f"{name} {taken}" for name, taken in sat)


def _value(key: str, state: State, names: Mapping[int, str]) -> str | None:
    match key, state.get(key):
        case _key, None | []:
            return None
        case _key, bool(mark):
            return _("yes") if mark else _("no")
        case "players" | "at_table" | "apart_from", players:
            return ", ".join(names.get(player, "?") for player in players)
        case "members", groups:
            return clauses(f"{one['group']} ({_value('players', one, names)})" for one in groups)
        case "weekdays", weekdays:
            return ", ".join(Weekday(one).in_words for one in weekdays)
        case "merged_into", player:
            return names.get(player, "?")
        case "date" | "first_day" | "last_day", date:
            return day(dt.date.fromisoformat(date))
        case "status", status:
            return Status(status).in_words
        case "totals" | "hand", totals:
            return scores(state["names"], totals)
        case "penalties", penalties:
            return ", ".join(
                f"{names.get(p['player_id'], '?')} +{p['points']} ({p['reason']})"
                for p in penalties
            )
        case _key, list(words):
            return ", ".join(map(str, words))
    return str(state[key])
