"""Throwing away what is old."""

import time

from server.store import Store
from server.store.documents import API_DOCUMENT
from server.store.erasing import erase_document

_DAY = 24 * 3600
_RESULT_DAYS, _FILE_DAYS = 7, 30


def expire(store: Store, retention_days: int | None) -> None:
    """Without `retention_days`, a document's own data is kept for good."""

    def ago(days: int) -> float:
        return time.time() - min(days, retention_days or days) * _DAY

    for document in store.documents.unused_since(ago(retention_days)) if retention_days else ():
        erase_document(store, document)
    store.jobs.purge(before=ago(_RESULT_DAYS))
    store.files.purge(before=ago(_FILE_DAYS))
    for upload in store.sources.added_before(ago(_FILE_DAYS), API_DOCUMENT):
        store.sources.remove(upload)
    store.contents.purge(before=ago(_FILE_DAYS))
