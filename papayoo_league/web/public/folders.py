"""Putting a published site into a folder that may hold other files too."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from papayoo_league.confirmations import Answers
from papayoo_league.i18n import _, ngettext
from papayoo_league.storage.files import cannot_write

MANIFEST = ".papayoo-files.json"
_OWN_NAME = re.compile(r"([a-z0-9]+/)*[a-z0-9-]+\.(html|json|csv|table\.csv|css|svg|atom)")


@dataclass(frozen=True)
class Filled:
    files: int
    removed: int


def fill(folder: Path, files: Iterable[tuple[str, bytes]], answers: Answers) -> Filled:
    """Write the files, and remove those of the last time that are no longer among them.

    Nothing is touched until every file is ready, and then each is replaced whole.
    """
    try:
        with tempfile.TemporaryDirectory() as scratch:
            drafts = {name: _draft(Path(scratch), name, data) for name, data in files}
            own = _listed(folder)
            _confirm_replacing(folder, drafts.keys() - own, answers)
            folder.mkdir(exist_ok=True)
            # Listed first, so that a run that is cut short leaves nothing unaccounted for.
            _list(folder, Path(scratch), own | drafts.keys())
            for name, draft in drafts.items():
                _place(draft, folder / name)
            obsolete = own - drafts.keys()
            for name in obsolete:
                _remove(folder, name)
            _list(folder, Path(scratch), drafts)
    except OSError as error:
        raise cannot_write(folder, error) from None
    return Filled(len(drafts), len(obsolete))


def _draft(scratch: Path, name: str, data: bytes) -> Path:
    draft = scratch / name.replace("/", "_")
    draft.write_bytes(data)
    return draft


def _place(draft: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    part = target.with_name(f".{target.name}.part")
    try:
        shutil.copyfile(draft, part)
        part.replace(target)
    finally:
        part.unlink(missing_ok=True)


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink(missing_ok=True)
    with suppress(OSError):  # It stops at the first folder that is not empty.
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def _listed(folder: Path) -> set[str]:
    """The files of the last publishing, within the folder; none if their list is damaged."""
    try:
        names = json.loads((folder / MANIFEST).read_bytes())
        return {name for name in names if _OWN_NAME.fullmatch(name)}
    except (FileNotFoundError, ValueError, TypeError):
        return set()


def _list(folder: Path, scratch: Path, names: Iterable[str]) -> None:
    _place(_draft(scratch, MANIFEST, json.dumps(sorted(names)).encode()), folder / MANIFEST)


def _confirm_replacing(folder: Path, names: Iterable[str], answers: Answers) -> None:
    if foreign := sorted(name for name in names if (folder / name).exists()):
        answers.confirm(
            "overwrite",
            ngettext(
                "{count} file in {folder} was not published from here, and would be replaced.",
                "{count} files in {folder} were not published from here, and would be replaced.",
                len(foreign),
            ).format(count=len(foreign), folder=folder),
            files=foreign[:20],
            hints=[*foreign[:5], _("A folder of its own keeps the site apart from other pages.")],
        )
