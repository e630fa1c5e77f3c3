"""What keeping one version, or both, means for each thing in a conflict."""

from dataclasses import replace

from papayoo_league.club.play import entries
from papayoo_league.club.play.conflicts import Keep
from papayoo_league.club.play.entries import Entry
from papayoo_league.rules.names import name_key
from papayoo_league.storage.models import Round
from papayoo_league.storage.models.base import Row
from papayoo_league.sync import namesakes, records, sheets, versions
from papayoo_league.sync.drafts import Clash, Draft, Offer, Why
from papayoo_league.sync.records import Kind
from papayoo_league.sync.tracking import EXISTS
from papayoo_league.sync.versions import Version

_NAMED = (Kind.LEAGUE, Kind.TOURNAMENT)


def as_an_offer(draft: Draft, clash: Clash, keep: Keep) -> tuple[Offer, dict[str, set[str]]]:
    """Their offer again, now later than both versions in each part that is decided."""
    found, decided = dict(draft.offer.versions), {}
    for uid, parts in clash.parts.items():
        ours, theirs = draft.ours[uid], draft.their(uid)
        if keep is Keep.BOTH:
            winners = _where_both_are_kept(ours, theirs, parts)
        else:
            winners = dict.fromkeys(parts, ours if keep is Keep.OURS else theirs)
        if ours and theirs:
            # So that what was changed here in other parts is not taken for a rival.
            theirs, _rivals = versions.merge(theirs, ours, held=parts)
        if winners:
            found[uid], decided[uid] = versions.decided(ours, theirs, winners), set(winners)
        if keep is Keep.BOTH and clash.why is Why.NAME and theirs.kind in _NAMED:
            found[uid] = _under_a_free_name(draft, uid, found[uid])
    return replace(draft.offer, versions=found), decided


def _where_both_are_kept(ours: Version, theirs: Version, parts: set[str]) -> dict[str, Version]:
    """Each copy's own changes stand. A part that both changed is asked about next."""
    if not (ours and theirs):
        return {EXISTS: ours or theirs}
    mine, their = ours.news(theirs), theirs.news(ours)
    rivals = mine & their & versions.differing(ours, theirs)
    winners = {part: ours if part in mine else theirs for part in parts - rivals}
    if "closed" in parts:
        winners["closed"] = ours if records.is_closed(ours.parts) else theirs
    if "ending" in parts and sheets.dealt(ours) != sheets.dealt(theirs):
        winners["ending"] = max(ours, theirs, key=sheets.dealt)
    return winners


def _under_a_free_name(draft: Draft, uid: str, version: Version) -> Version:
    ours = {other: draft.ours[other] for other in draft.ours.all_of(version.kind) if other != uid}
    taken = {name_key(other["name"]) for other in ours.values() if other}
    if version and name_key(version["name"]) in taken:
        return version.changed({"name": namesakes.free_name(version["name"], taken)}, by_sync=False)
    return version


def other_hands(draft: Draft, clash: Clash) -> list[tuple[int, Entry, list[int]]]:
    """Two copies' rounds of one number that were two hands: theirs are added after the last.

    Each comes with its session's id, and its seats.
    """
    if clash.why is not Why.CHANGE:
        return []
    return [
        (draft.ours.id_of(Kind.SESSION, uid), _as_entry(played), played["seats"])
        for uid, parts in clash.parts.items()
        for number, played in records.rounds_of(draft.their(uid).parts).items()
        if f"{records.ROUND}{number}" in parts
    ]


def _as_entry(played: Row) -> Entry:
    if played["points"] is None:
        return Entry(annulled=True)
    return Entry(scores=entries.as_entered(Round(**played)), papayoo=played["die"])
