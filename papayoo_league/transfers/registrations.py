"""Compares a list of registrations with a tournament's field."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from papayoo_league.club.people import roster
from papayoo_league.i18n import _, listing
from papayoo_league.rules.names import name_key
from papayoo_league.spreadsheets.files.cells import notes_on, some
from papayoo_league.spreadsheets.name_lists.people import Person
from papayoo_league.storage.models import Entrant, Tournament
from papayoo_league.storage.transaction import Transaction


@dataclass
class Changes:
    entering: list[Person] = field(default_factory=list)
    """Those to enter, and those who are entered already and stay."""
    new: list[str] = field(default_factory=list)
    cancelled: list[str] = field(default_factory=list)
    moved: dict[str, tuple[list[str], str]] = field(default_factory=dict)
    """For each name, the groups that they leave and the one that they join."""

    def confirm(self, tx: Transaction) -> None:
        """Say what differs. Only what takes something from an entrant is a question."""
        moves = [
            f"{name} ({listing(left)} → {group})" if left else f"{name} ({group})"
            for name, (left, group) in self.moved.items()
        ]
        lists = {
            _("New: {items}."): self.new,
            _("No longer coming, and so withdrawn: {items}."): self.cancelled,
            _("In another group: {items}."): moves,
        }
        said = notes_on(lists)
        if self.cancelled or any(left for left, _group in self.moved.values()):
            tx.answers.confirm(
                "field_differs",
                _("This list differs from the field. Apply its changes?"),
                button=_("Apply the changes"),
                hints=said,
                new=self.new,
                cancelled=self.cancelled,
                moved=list(self.moved),
            )
        for sentence in said:
            tx.note(sentence)


def compare(tx: Transaction, tournament: Tournament, people: Sequence[Person]) -> Changes:
    entered = {entrant.player: entrant for entrant in tournament.entrants}
    from_file = [one for one in people if one.is_listed or one.cancelled]
    found = roster.lookup_all(tx, [roster.meant(tx, one.name) for one in from_file])
    known = {one: entered[p] for one, p in zip(from_file, found, strict=True) if p in entered}
    staying = {one: e for one, e in known.items() if not (one.cancelled or e.withdrawn)}
    changes = Changes(without_the_withdrawn(tx, tournament, [p for p in people if not p.cancelled]))
    if not known:
        return changes
    changes.new = [one.name for one in changes.entering if one.is_listed and one not in known]
    in_play = (e for e in known.values() if not e.withdrawn and e not in staying.values())
    changes.cancelled = list(dict.fromkeys(entrant.player.name for entrant in in_play))
    changes.moved = _moves(staying, {name_key(one.group) for one in people})
    listed = set(known.values())
    if missing := [e.player.name for e in entered.values() if e.in_play and e not in listed]:
        tx.note(_("Not on the list, and still entered: {items}.").format(items=some(missing)))
    return changes


def without_the_withdrawn(
    tx: Transaction, tournament: Tournament, people: Sequence[Person]
) -> list[Person]:
    """A name that is typed lets its player back in. One in a file never does."""
    withdrawn = {entrant.player for entrant in tournament.entrants if entrant.withdrawn}
    listed = [one for one in people if one.is_listed and withdrawn]
    found = roster.lookup_all(tx, [one.name for one in listed])
    gone = [one for one, player in zip(listed, found, strict=True) if player in withdrawn]
    if gone:
        sentence = _(
            "Still withdrawn, though on the list: {items}. Enter them by name if they come."
        )
        tx.note(sentence.format(items=some(one.name for one in gone)))
    return [one for one in people if not (one.is_listed and one in gone)]


def _moves(
    staying: Mapping[Person, Entrant], in_file: set[str]
) -> dict[str, tuple[list[str], str]]:
    """A group that the file's column has nothing to do with, such as a family, is never left."""
    groups = {one: {name_key(g): g for g in e.groups or ()} for one, e in staying.items()}
    settled = [one for one, own in groups.items() if name_key(one.group) in own]
    still_used = {key for one in settled for key in groups[one]}
    moves = {}
    for one, own in groups.items():
        if one.group and name_key(one.group) not in own:
            left = [group for key, group in own.items() if key in in_file]
            if not left and settled and len(own) == 1:
                # The last of a category have left it, so the file no longer names it.
                left = [group for key, group in own.items() if key not in still_used]
            moves[one.name] = (left, one.group)
    return moves
