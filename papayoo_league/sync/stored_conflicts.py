"""Storing a conflict with the other copy's versions, so that each sync can try them again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from papayoo_league.storage.models import StoredConflict
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import tracking, versions
from papayoo_league.sync.copies import Copy
from papayoo_league.sync.drafts import Clash, Offer, Why
from papayoo_league.sync.records import Kind
from papayoo_league.sync.versions import Version

KIND = "sync"


@dataclass(frozen=True)
class OpenConflict:
    """A clash, and what it takes to offer their side of it again."""

    clash: Clash
    offer: Offer

    @classmethod
    def of(cls, details: dict[str, Any]) -> "OpenConflict":
        fields = {uid: set(its) for uid, its in details["disputed"].items()}
        found = {
            one["uid"]: Version(Kind(one["kind"]), one["parts"], tracking.loads(one["stamps"]))
            for one in details["things"]
        }
        clash = Clash(Why(details["why"]), fields, details["allows_both"])
        return cls(clash, Offer(found, source=details["file"]))

    @property
    def details(self) -> dict[str, Any]:
        return {
            "why": self.clash.why.value,
            "allows_both": self.clash.allows_both,
            "file": self.offer.source,
            "disputed": {uid: sorted(fields) for uid, fields in sorted(self.clash.fields.items())},
            "things": [
                {"uid": uid, "kind": v.kind, "parts": v.fields, "stamps": tracking.dumps(v.stamps)}
                for uid, v in sorted(self.offer.versions.items())
            ],
        }

    @property
    def closings(self) -> set[str]:
        """The leagues whose closing is in dispute."""
        return {uid for uid, fields in self.clash.fields.items() if "closed" in fields}

    def is_settled_in(self, ours: Copy) -> bool:
        """Whether this copy has since seen all of it, as when another copy settled it."""
        ours.load(self.offer.versions)
        return all(theirs.is_behind(ours[uid]) for uid, theirs in self.offer.versions.items())

    def is_moot_in(self, ours: Copy) -> bool:
        """Whether ours has since been made the same by hand."""
        ours.load(self.clash.fields)
        return not any(
            versions.differing(ours[uid], self.offer.versions[uid]) & {tracking.EXISTS, *fields}
            for uid, fields in self.clash.fields.items()
        )

    def is_part_of(self, other: "OpenConflict") -> bool:
        return all(
            uid in other.clash.fields
            and fields <= other.clash.fields[uid]
            and self.offer.versions[uid].is_behind(other.offer.versions[uid])
            for uid, fields in self.clash.fields.items()
        )


def open_ones(tx: Transaction) -> Sequence[StoredConflict]:
    query = select(StoredConflict).filter_by(kind=KIND, kept=None).order_by(StoredConflict.id)
    return tx.scalars(query).all()


def keep_only(tx: Transaction, found: Iterable[OpenConflict]) -> None:
    """Make these the open conflicts. One about the same records as before keeps its id."""
    distinct: list[OpenConflict] = []
    for one in found:
        if not any(one.is_part_of(other) for other in distinct):
            distinct = [*(other for other in distinct if not other.is_part_of(one)), one]
    earlier = list(open_ones(tx))
    for one in distinct:
        same = (row for row in earlier if row.details["disputed"].keys() & one.clash.fields.keys())
        if row := next(same, None):
            earlier.remove(row)
            if row.details | {"file": ""} != one.details | {"file": ""}:
                row.details = one.details
        else:
            tx.add(StoredConflict(kind=KIND, at=tx.now, details=one.details))
    for row in earlier:
        close(row, "elsewhere")
    tx.flush()


def close(conflict: StoredConflict, kept: str) -> None:
    conflict.kept, conflict.details = kept, {}
