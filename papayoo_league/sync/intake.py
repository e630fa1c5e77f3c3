"""Taking offers into this copy, one after another, within one transaction."""

from collections.abc import Sequence

from papayoo_league.club.play import stored_sheets
from papayoo_league.sync import held, mending, merging, storing
from papayoo_league.sync.copies import Copy
from papayoo_league.sync.drafts import Clash, Draft
from papayoo_league.sync.held import Held
from papayoo_league.sync.records import Kind
from papayoo_league.sync.storing import Changes


class Intake:
    """It gathers what changed and what was held back, for `finish` to act on once."""

    def __init__(self, ours: Copy) -> None:
        self.ours = ours
        self.changes: Changes = {}
        self.held: list[Held] = []
        self.same_players: list[str] = []
        self._forgotten: dict[str, list[str]] = {}

    def take(self, draft: Draft, clashes: Sequence[Clash]) -> Changes:
        self.held += (Held(clash, merging.parcel(draft, clash)) for clash in clashes)
        self.same_players += draft.same_players
        self._forgotten |= mending.to_forget(draft)
        for note in draft.notes:
            self.ours.tx.note(note)
        changes = storing.store(draft)
        for uid, (old, new) in changes.items():
            self.changes[uid] = (self.changes[uid][0] if uid in self.changes else old, new)
        return changes

    def take_checked(self, draft: Draft, clashes: Sequence[Clash]) -> None:
        """For what was held back: its scores were not checked in the copy that it came from."""
        storing.keep_ids(draft)
        stored = self.ours.by_kind(self.take(draft, clashes))
        stored_sheets.check_sessions(self.ours.tx, stored.get(Kind.SESSION, ()))

    def offer_again(self, earlier: Held) -> None:
        """It may fit by now, or have been settled on another copy."""
        if any(map(earlier.is_part_of, self.held)) or earlier.is_settled_in(self.ours):
            return
        if any(earlier.closings & other.closings for other in self.held):
            # Its closing must not come before the results that the league was closed with.
            self.held.append(earlier)
        else:
            self.take_checked(*merging.work_out(self.ours, earlier.offer))

    def finish(self) -> None:
        held.keep_only(self.ours.tx, self.held)
        mending.mend(self.ours, self.changes, self._forgotten)
