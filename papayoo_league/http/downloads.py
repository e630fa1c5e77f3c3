"""Answers that are files to save."""

from flask import Response

from papayoo_league.http.site import site
from papayoo_league.storage.files import scratch_folder
from papayoo_league.transfers import backups

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
BACKUP = "application/octet-stream"


def download(data: bytes, content_type: str, filename: str) -> Response:
    """A file to save. `filename` is the program's own, never a user's text."""
    disposition = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return Response(data, content_type=content_type, headers=disposition)


def backup(moment: str) -> Response:
    """A fresh backup, named after `moment`. It counts as the club's last one."""
    name = f"club-{moment}.backup"
    with scratch_folder() as folder:
        backups.write(site().database, folder / name)
        return download((folder / name).read_bytes(), BACKUP, name)
