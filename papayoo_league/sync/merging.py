"""Working out a merge: what goes through, and what is held back as a conflict."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from papayoo_league.rules.names import name_key
from papayoo_league.sync import closings, draws, namesakes, records, score_sheets, versions
from papayoo_league.sync.copies import Copy
from papayoo_league.sync.drafts import Clash, Disputed, Draft, Offer, Why, pooled
from papayoo_league.sync.records import ROUND, Kind
from papayoo_league.sync.tracking import EXISTS
from papayoo_league.sync.versions import Version


def work_out(ours: Copy, offer: Offer) -> tuple[Draft, list[Clash]]:
    """Holding one record back can make another clash, so it is tried until nothing more does."""
    clashes: list[Clash] = []
    # What was held back must not slip into a league that has been closed since.
    for uid in () if offer.whole else ours.all_of(Kind.LEAGUE):
        if records.is_closed(ours[uid].fields):
            offer.versions.setdefault(uid, ours[uid].without("closed"))
    while True:
        held = pooled(*(clash.fields for clash in clashes))
        draft = Draft(ours, offer, held)
        namesakes.settle(draft)
        found = [
            *(_of_rivals(draft, uid, fields) for uid, fields in draft.rivals.items()),
            *_names_taken_twice(draft),
            *score_sheets.clashes(draft),
            *draws.clashes(draft),
            *closings.clashes(draft),
            *closings.finished_tournaments(draft),
        ]
        found = [clash for clash in found if not _is_among(clash.fields, held)]
        if not found:
            _finish(draft)
            return draft, clashes
        clashes = _joined([*clashes, *found])
        _add_what_needs_them(draft, clashes)
        clashes = _joined(clashes)


def _is_among(disputed: Disputed, held: Disputed) -> bool:
    return all(fields <= held.get(uid, set()) for uid, fields in disputed.items())


def _of_rivals(draft: Draft, uid: str, fields: set[str]) -> Clash:
    """Two rounds of one number may have been two hands, unless they began as one."""
    ours, theirs = draft.ours[uid], draft.their(uid)
    ours_played = [played["points"] for played in records.rounds_of(ours.fields).values()]
    two_hands = all(
        field.startswith(ROUND)
        and ours[field]
        and theirs[field]
        and not (ours[field]["totals_of"] or theirs[field]["totals_of"])
        and theirs[field]["points"] not in ours_played
        and ours[field]["recorded_at"] != theirs[field]["recorded_at"]
        for field in fields
    )
    return Clash(Why.CHANGE, {uid: fields}, allows_both=two_hands)


def _names_taken_twice(draft: Draft) -> Iterator[Clash]:
    for kind in (Kind.LEAGUE, Kind.TOURNAMENT):
        named = defaultdict(list)
        for uid, version in draft.all_of(kind).items() if any(draft.offered(kind)) else ():
            named[name_key(version["name"])].append(uid)
        for first, *others in named.values():
            for other in others:
                if kind is Kind.LEAGUE and not versions.differing(draft[first], draft[other]):
                    draft.remove(other)
                else:
                    both = draft.differing([first, other])
                    disputed = {uid: fields & {"name", EXISTS} for uid, fields in both.items()}
                    yield Clash(Why.NAME, disputed, allows_both=True)


def _add_what_needs_them(draft: Draft, clashes: Iterable[Clash]) -> None:
    """A record that only one copy has is kept or discarded with all that is built on it."""
    owner = {uid: c for c in clashes for uid, fields in c.fields.items() if EXISTS in fields}
    waiting = list(owner)
    while waiting:
        needing, waiting = draft.needing(waiting), []
        for needed, uids in needing.items():
            for uid in uids:
                # What was built on it since the conflict arose is unknown to the other copy.
                if draft.ours[needed] and uid not in draft.offer.versions:
                    draft.offer.versions[uid] = Version(draft.ours[uid].kind)
                fields = versions.differing(draft.ours[uid], draft.their(uid))
                owner[needed].fields.setdefault(uid, set()).update(fields)
                if EXISTS in fields and uid not in owner:
                    owner[uid] = owner[needed]
                    waiting.append(uid)


def _joined(clashes: Iterable[Clash]) -> list[Clash]:
    """Clashes that share a record are one question."""
    owner: dict[str, Clash] = {}
    for clash in clashes:
        same = {id(one): one for uid in clash.fields if (one := owner.get(uid)) is not None}
        whole, *others = sorted([clash, *same.values()], key=lambda one: -len(one.fields))
        for other in others:
            whole.why = min(whole.why, other.why, key=list(Why).index)
            # What keeping both leaves open in these two is asked about next.
            takes_all = whole.why in (Why.NAME, Why.CLOSED)
            whole.allows_both = takes_all or (whole.allows_both and other.allows_both)
            for uid, fields in other.fields.items():
                whole.fields[uid] = whole.fields.get(uid, set()) | fields
                owner[uid] = whole
        if whole is clash:
            owner |= dict.fromkeys(clash.fields, whole)
    return list({id(clash): clash for clash in owner.values()}.values())


def _finish(draft: Draft) -> None:
    draws.drop_empty(draft)
    closings.drop_stale_tables(draft)
    score_sheets.note_games_voided_twice(draft)
    for uid, version in list(draft.merged.items()):
        if version and version.kind is Kind.SESSION:
            draft.change(uid, records.ending_of(version.fields, records.status_of(version.fields)))


def conflict_payload(draft: Draft, clash: Clash) -> Offer:
    """Their versions of what is in dispute, with all that those need, to be offered again."""
    found, waiting = {}, list(clash.fields)
    # Their view of a rotation's other tables says whether the draws still differ.
    drawn = (draft.their(uid)["rotation_id"] for uid in clash.fields if clash.why is Why.DRAW)
    waiting += (uid for uids in draft.needing(filter(None, drawn)).values() for uid in uids)
    while waiting:
        if (uid := waiting.pop()) not in found:
            is_agreed = uid not in clash.fields and draft[uid]
            found[uid] = draft[uid] if is_agreed else draft.their(uid)
            waiting += versions.needs(found[uid])
            if not found[uid] and clash.fields.get(uid) == {"closed"}:
                found[uid] = draft.ours[uid].without("closed")
    return Offer(found, source=draft.offer.source)
