"""The folder of a published site: what was put there last time, and replacing it."""

import json
import re
import shutil
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from papayoo_league.confirmations import Answers
from papayoo_league.i18n import _, ngettext
from papayoo_league.storage.files import cannot_write, scratch_folder

MANIFEST = ".papayoo-files.json"
_CLUB, _PAGE = "club:", "page:"
_OWN_NAME = re.compile(r"([a-z0-9]+/)*[a-z0-9-]+\.(html|json|csv|table\.csv|css|svg|atom)")


@dataclass(frozen=True)
class Filled:
    files: int
    removed: int
    kept: int


class SiteFolder:
    """Its manifest lists the club, its files, and a digest for each page that may be kept."""

    def __init__(self, path: Path, club: str) -> None:
        self._path, self._marks, self._kept = path, {f"{_CLUB}{club}"}, set[str]()
        self._listed = self._read_manifest()
        self._own = set(filter(_OWN_NAME.fullmatch, self._listed))
        self._files_of: dict[str, list[str]] = defaultdict(list)
        for name in self._own:
            self._files_of[name.partition(".")[0]].append(name)

    def keeps(self, page: str, digest: str) -> bool:
        """Whether this page's files are there already, made from the same records."""
        self._marks.add(mark := f"{_PAGE}{page}:{digest}")
        names = self._files_of[page] if mark in self._listed else []
        if is_there := bool(names) and all((self._path / name).exists() for name in names):
            self._kept.update(names)
        return is_there

    def fill(self, files: Iterable[tuple[str, bytes]], answers: Answers) -> Filled:
        """Write the files, and remove those of the last time that are neither these nor kept.

        Nothing is touched until every file is ready, and then each is replaced whole.
        """
        folder, club = self._path, set(self._marks)
        try:
            with scratch_folder() as scratch:
                drafts = {name: _draft(scratch, name, data) for name, data in files}
                _confirm_replacing(folder, drafts.keys() - self._own, answers)
                folder.mkdir(exist_ok=True)
                # Listed first, so that a run that is cut short leaves nothing unaccounted for.
                _list(folder, scratch, self._own | drafts.keys() | club)
                for name, draft in drafts.items():
                    _place(draft, folder / name)
                obsolete = self._own - drafts.keys() - self._kept
                for name in obsolete:
                    _remove(folder, name)
                _list(folder, scratch, drafts.keys() | self._kept | self._marks)
        except OSError as error:
            raise cannot_write(folder, error) from None
        return Filled(len(drafts), len(obsolete), len(self._kept - drafts.keys()))

    def _read_manifest(self) -> set[str]:
        """Empty if it is damaged, or is another club's."""
        try:
            names = set(map(str, json.loads((self._path / MANIFEST).read_bytes())))
        except (OSError, ValueError, TypeError):
            return set()
        return set() if any(x.startswith(_CLUB) for x in names - self._marks) else names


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
