"""The room's clock."""

import datetime as dt

import pytest

from papayoo_league.club.play import timer
from tests.support.clubs import refused

pytestmark = pytest.mark.parametrize("engine", ["sqlite"])


def minutes_left(club, clock):
    card = club.read(timer.show)
    if card.ends_at is None:
        return card.paused_seconds / 60
    return (card.ends_at - clock.now) / dt.timedelta(minutes=1)


@pytest.mark.parametrize(
    ("steps", "left"),
    [
        ([10], 35),
        ([10, "add"], 40),
        ([60], -15),
        ([60, "add"], 5),
        ([10, "pause", 20], 35),
        ([10, "pause", 5, "pause", 5, "resume", 1], 34),
        ([10, "pause", 60, "add"], 40),
        ([10, "pause", 60, "add", "resume"], 40),
        ([10, "resume"], 35),
        ([50, "pause", 5], -10),
    ],
)
def test_what_is_left_of_45_minutes(club, clock, steps, left):
    """A number is minutes that pass, and "add" gives 5 more."""
    club.write(timer.start, 45)
    for step in steps:
        if isinstance(step, int):
            clock.wait(minutes=step)
        else:
            club.write(getattr(timer, step), *[5] * (step == "add"))
    assert minutes_left(club, clock) == left


@pytest.mark.parametrize(
    ("paused", "waited", "stays"), [(False, 44, True), (False, 45, False), (True, 60, True)]
)
def test_only_a_clock_that_has_run_out_is_cleared(club, clock, paused, waited, stays):
    club.write(timer.start, 45)
    if paused:
        club.write(timer.pause)
    clock.wait(minutes=waited)
    club.write(timer.clear_if_over)
    assert club.read(timer.show).is_set == stays


def test_last_nights_clock_is_gone(club, clock):
    club.write(timer.start, 45)
    clock.wait(days=1)
    with refused("no_timer"):
        club.write(timer.add, 5)
