"""A round entered at its table, where two people may each have counted the same hand."""

import datetime as dt
from dataclasses import dataclass

from papayoo_league.club.play import changes, rounds, score_sheets
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.rounds import Recorded
from papayoo_league.i18n import _
from papayoo_league.storage.transaction import Transaction

TOO_SOON = dt.timedelta(seconds=45)
"""No hand is dealt, played and counted this quickly."""


@dataclass(frozen=True)
class Hand:
    """`left_as` is the sheet's fingerprint after this device's own last change, if it made one."""

    entry: Entry
    number: int
    left_as: str | None = None


def record(tx: Transaction, session_id: int, hand: Hand) -> Recorded:
    """Add the round. Ask first if it repeats the last, or closely follows another device's."""
    session = changes.get(tx, session_id)
    # A page that refreshed itself is on the next round, and its owner may not have noticed.
    if hand.number == len(session.rounds) + 1:
        rounds.confirm_repeat(tx, session, hand.entry)
    too_soon = (
        session.played_since(tx.now - TOO_SOON)
        and hand.left_as != score_sheets.of(tx, session).fingerprint
    )
    # The points are checked first: nobody should answer a question, only to be refused afterwards.
    recorded = rounds.add(tx, session_id, hand.entry, hand.number)
    if too_soon and recorded.stored:
        sentence = _("Someone else entered round {number} a moment ago. Is yours another hand?")
        # It shares its key with the question about the same points, so that one yes does for both.
        tx.answers.confirm(
            "repeat",
            sentence.format(number=hand.number - 1),
            button=_("Save it as another round"),
            hints=[_("If it is the same hand, do not save it again: check the stored points.")],
        )
    return recorded
