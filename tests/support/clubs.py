"""Calling use cases from tests, each in its own real transaction."""

import datetime as dt
from contextlib import contextmanager

import pytest

from papayoo_league import writes
from papayoo_league.club.access.policy import Role
from papayoo_league.club.play import recording
from papayoo_league.club.play.entries import Entry
from papayoo_league.club.play.sessions import Plan
from papayoo_league.club.play.targets import Target
from papayoo_league.club.results import standings
from papayoo_league.confirmations import Answers
from papayoo_league.errors import Refusal

TONIGHT = dt.date(2026, 3, 14)


class Clock:
    """Stands at 20:00 in Paris on TONIGHT until it is moved."""

    def __init__(self):
        self.now = dt.datetime(2026, 3, 14, 19, tzinfo=dt.UTC)

    def __call__(self):
        return self.now

    def wait(self, **period):
        self.now += dt.timedelta(**period)


def entry(typed, **details):
    """`"Ana=62 Ben=0 Chloé=188"`, or `"62 0 188"` in seat order."""
    pairs = [word.rpartition("=") for word in typed.split()]
    names = [name.replace("_", " ") for name, _, _ in pairs if name]
    return Entry(names, [score for _, _, score in pairs], **details)


class Club:
    def __init__(self, database):
        self.database = database
        self.notes = []

    def read(self, use_case, *args, **options):
        with self.database.reading(Role.ADMIN) as tx:
            return use_case(tx, *args, **options)

    def write(self, use_case, *args, yes=False, answer=None, **options):
        result, self.notes = writes.run(
            self.database,
            lambda tx: use_case(tx, *args, **options),
            "tester",
            Role.ADMIN,
            Answers(yes, chosen=[answer] if answer else ()),
        )
        return result

    def record(self, typed, *, yes=False, **options):
        """Options are those of a Plan or a Target. Returns the score sheet."""
        plan = Plan(**{key: options.pop(key) for key in vars(Plan()) if key in options})
        made = entry(typed) if isinstance(typed, str) else typed
        return self.write(recording.record, made, Target(plan=plan, **options), yes=yes).sheet

    def play(self, *rounds, **plan):
        """A whole session of these rounds, the first of which names the players."""
        sheet = self.record(rounds[0], new=True, yes=True, **{"rounds": len(rounds)} | plan)
        for typed in rounds[1:]:
            sheet = self.record(typed, session_id=sheet.id, yes=True)
        return sheet

    def standings(self, **scope):
        """The lines by name, in order."""
        shown = self.read(standings.show, standings.Scope(**scope))
        return {line.name: line for line in shown.lines}

    def revision(self):
        return self.read(lambda tx: tx.club.revision)


@contextmanager
def refused(code, match=None):
    with pytest.raises(Refusal, match=match) as caught:
        yield caught
    assert caught.value.code == code, caught.value.detail


@contextmanager
def asked(question, match=None):
    with refused("needs_confirmation", match) as caught:
        yield caught
    assert caught.value.question == question, caught.value.detail
