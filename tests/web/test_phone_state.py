"""The phone's state function, in Node. `PAPAYOO_PHONE_STEPS` makes the seeded walk a longer one."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.commands import PROJECT

STATIC = PROJECT / "papayoo_league/web/static"
STEPS = int(os.environ.get("PAPAYOO_PHONE_STEPS", 120_000))


def walk(folder):
    if not (node := shutil.which("node")):
        pytest.skip("Node is not installed")
    script = Path(__file__).with_name("phone_state.js")
    return subprocess.run([node, script, folder, str(STEPS)], capture_output=True, text=True)


def test_every_hand_is_stored_once_as_the_form_showed_it_or_waits_for_the_organiser():
    done = walk(STATIC)
    assert done.returncode == 0, done.stderr
    counts = json.loads(done.stdout)
    print(counts)
    assert counts["steps"] >= 100_000
    for what in ("stored", "kept", "already", "refused", "revoked", "undone", "answers lost"):
        assert counts[what] > 100, what


@pytest.mark.parametrize(
    ("right", "wrong", "found"),
    [
        ("if (mending && (mending <= table.played", "if (false && (true", "on a stored round"),
        ("before) ? [] : typed", "before) ? [] : fields", "Undone figures"),
        ("|| same(points, draft.before)) return", ") return", "offered as never saved"),
        ("(hand.refused && hand.number > played)", "false", "ahead of a refused one"),
        ("form && Round.isEmpty(form.fields) &&", "form &&", "stands above a new hand"),
        ("number: event.number, fields,", "number: table.played + 1, fields,", "what the form"),
        ("hand.revoked = link", "state.hands.splice(state.hands.indexOf(hand), 1)", "was lost"),
        ("...(isSame && { refusal, doubted })", "refusal", "outlived its figures"),
    ],
)
def test_the_walk_finds_a_planted_fault(tmp_path, right, wrong, found):
    source = (STATIC / "table-state.js").read_text("utf-8")
    assert source.count(right) == 1
    (tmp_path / "table-state.js").write_text(source.replace(right, wrong), "utf-8")
    shutil.copy(STATIC / "round.js", tmp_path)
    assert found in walk(tmp_path).stderr
