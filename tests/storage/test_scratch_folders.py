import os
import tempfile
import time

from papayoo_league.storage import files


def test_what_a_killed_program_left_is_removed_after_a_day(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    hours_old = {"papayoo-scratch-killed": 25, "papayoo-scratch-in-use": 1, "papayoo-demo": 25}
    for name, hours in hours_old.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "club.db").touch()
        os.utime(tmp_path / name, (time.time() - 3600 * hours,) * 2)
    with files.scratch_folder() as folder:
        assert folder.is_dir()
    assert {path.name for path in tmp_path.iterdir()} == hours_old.keys() - {
        "papayoo-scratch-killed"
    }
