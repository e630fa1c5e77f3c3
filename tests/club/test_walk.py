"""A seeded walk through every kind of change. `PAPAYOO_WALK_STEPS=20000` makes it a long one."""

import os
from collections import Counter

from tests.support.walk_steps import KINDS
from tests.support.walks import Walk

STEPS = int(os.environ.get("PAPAYOO_WALK_STEPS", 450))
STEPS_A_CLUB = 150


def test_whatever_is_changed_the_results_stay_sound_and_steps_can_be_taken_back():
    done, taken_back = Counter(), Counter()
    first = int(os.environ.get("PAPAYOO_WALK_SEED", 0))
    for seed in range(first, first - (-STEPS // STEPS_A_CLUB)):
        walk = Walk(seed)
        for _ in range(STEPS_A_CLUB):
            walk.step()
        done += walk.done
        taken_back += walk.taken_back
        walk.club.database.close()
    print(f"{done.total()} changes were made, and {taken_back.total()} taken back")
    assert len(done) >= (len(KINDS) if STEPS > 5000 else len(KINDS) - 6), set(KINDS) - set(done)
    assert len(taken_back) >= 8, taken_back
