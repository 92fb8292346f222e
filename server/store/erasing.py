"""Deleting for good."""

from collections.abc import Sequence

import sqlalchemy as sa

from addon.workspace import SourceEntry
from server.store import Store
from server.store.schema import citations, documents, jobs, records, tasks, working_copies


def erase_source(store: Store, document: str, entry: SourceEntry) -> None:
    """The source, and each of that document's jobs, results and citation records that quotes it."""
    versions = [version for version in (*entry.replaces, entry.version) if version]
    using = sa.select(tasks.c.job).where(tasks.c.job == jobs.c.id, _mentions(tasks.c.task, [entry.id, *versions]))
    with store.database.engine.begin() as connection:
        connection.execute(jobs.delete().filter_by(document=document).where(using.exists()))
        for table, column in ((records, records.c.record), (citations, citations.c.citation)):
            connection.execute(table.delete().filter_by(document=document).where(_mentions(column, versions)))
    # Last, so that if this is interrupted the source is still listed, and can be deleted again.
    store.sources.remove(entry)
    _overwrite_log(store)


def erase_document(store: Store, document: str) -> bool:
    """Whether anything was kept for it."""
    entries = store.sources.of(document)
    for entry in entries:
        store.sources.remove(entry)
    with store.database.engine.begin() as connection:
        tables = (jobs, records, citations, working_copies)
        rows = sum(connection.execute(table.delete().filter_by(document=document)).rowcount for table in tables)
        rows += connection.execute(documents.delete().filter_by(id=document)).rowcount
    _overwrite_log(store)
    return bool(rows or entries)


def _mentions(column: sa.ColumnElement[object], ids: Sequence[str]) -> sa.ColumnElement[bool]:
    """Ids are long and random, so one that occurs anywhere in the JSON is meant."""
    return sa.or_(sa.false(), *(sa.cast(column, sa.Text).contains(each, autoescape=True) for each in ids))


def _overwrite_log(store: Store) -> None:
    """SQLite zeroes deleted pages in its main file, but their old content stays in its write-ahead log."""
    if store.database.file:
        store.database.rows(sa.text("PRAGMA wal_checkpoint(TRUNCATE)"))
