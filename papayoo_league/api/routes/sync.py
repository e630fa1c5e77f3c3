"""/sync."""

import io
from collections.abc import Sequence
from dataclasses import replace

from flask import Response

from papayoo_league.api.calls import Call
from papayoo_league.api.operations import Routes, Upload
from papayoo_league.api.replies import Reply
from papayoo_league.club.access.policy import Action
from papayoo_league.http import files
from papayoo_league.http.fields import Bounded, Many, Query, optional
from papayoo_league.http.site import site
from papayoo_league.i18n import _
from papayoo_league.storage.transaction import Transaction
from papayoo_league.sync import digests, payloads, syncing
from papayoo_league.sync.summaries import Synced
from papayoo_league.sync.syncing import Identity

routes = Routes("Sync", "Merging with another copy of the club")

_BYTES = "application/octet-stream"


@routes.get("/sync", Action.SYNC, returns=Identity, secret=True)
def show_identity(_call: Call) -> Response:
    """Say which club this is a copy of, and whether it has changed.

    The answer sets a cookie, without which a body of over 9 MB is refused.
    """
    with site().database.reading() as tx:
        return files.with_pass(Reply.of(syncing.identity_of(tx)).response())


@routes.post(
    "/sync",
    Action.SYNC,
    upload=Upload([files.BACKUP, payloads.MEDIA_TYPE], syncing.MAX_BYTES, needs_pass=True),
    returns=Synced,
    refuses=[
        *("other_club", "invalid_records", syncing.OUTDATED),
        *("not_a_backup", "damaged_backup", "newer_backup", "file_too_large"),
    ],
)
def sync_with_copy(call: Call, upload: bytes) -> Response:
    """Bring in what was done on another copy. Its backup or its excerpt is the body."""
    with payloads.unpacked(site().database, io.BytesIO(upload), _("The file sent")) as other:

        def merge(tx: Transaction) -> Synced:
            done = syncing.sync(tx, replace(other, name=tx.actor), dry_run=call.dry_run)
            return replace(done, copy=None)

        return call.write(merge)


@routes.get("/sync/copy", Action.SYNC, returns=[payloads.MEDIA_TYPE], secret=True)
def download_copy(_call: Call) -> Response:
    """Download what another copy needs to sync with this one.

    It is a gzipped backup with no access and no derived results, so do not keep it as a backup.
    """
    content = payloads.packed(site().database)
    return files.download(content, payloads.MEDIA_TYPE, "club.sync.gz")


@routes.get("/sync/digests", Action.SYNC, returns=[_BYTES], secret=True)
def download_digests(tx: Transaction) -> Response:
    """Download 4 bytes for each of the club's 4,096 parts, to tell which differ in another copy."""
    return files.download(b"".join(digests.of(tx).parts), _BYTES, "club.digests")


class PartsQuery(Query):
    part = Many(Bounded(0, digests.PARTS - 1), most=digests.MOST_PARTS, **optional("Which to send"))


@routes.get(
    "/sync/excerpt", Action.SYNC, query=PartsQuery, returns=[payloads.MEDIA_TYPE], secret=True
)
def download_excerpt(tx: Transaction, part: Sequence[int] = ()) -> Response:
    """Download some parts, for a copy of the same release that agrees on all the others."""
    return files.download(payloads.packed_excerpt(tx, part), payloads.MEDIA_TYPE, "club.excerpt.gz")
