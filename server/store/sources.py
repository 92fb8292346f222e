"""Each document's sources. Their bytes, and what was read from them, are kept once however many documents use them."""

import hashlib
import time
import zlib
from typing import Any

import sqlalchemy as sa

from addon.workspace import SourceEntry
from server.store.database import Database
from server.store.schema import contents, readings, sources
from toolbox.sources.source import Source


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class Sources:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, document: str) -> list[SourceEntry]:
        return self._where(sources.c.document == document)

    def find(self, source_id: str, document: str | None = None) -> SourceEntry | None:
        within = sa.true() if document is None else sources.c.document == document
        return next(iter(self._where((sources.c.id == source_id) & within)), None)

    def document_of(self, source_id: str) -> str | None:
        document: str | None = self._database.value(sa.select(sources.c.document).filter_by(id=source_id))
        return document

    def any_being_read(self, document: str) -> bool:
        return bool(self._database.rows(sa.select(sources.c.id).filter_by(document=document, state="reading").limit(1)))

    def being_read(self) -> list[SourceEntry]:
        return self._where(sources.c.state == "reading")

    def added_before(self, moment: float, document: str) -> list[SourceEntry]:
        return self._where((sources.c.added_at < moment) & (sources.c.document == document))

    def add(self, document: str, entry: SourceEntry) -> None:
        self._database.run(sources.insert().values(document=document, added_at=time.time(), **_columns(entry)))

    def amend(self, source_id: str, **changes: object) -> bool:
        """Only these fields, since a user may mark it confidential while a worker reads it. False if it is gone."""
        row = sources.update().filter_by(id=source_id)
        with self._database.engine.begin() as connection:
            # A write that changes nothing locks the row on either database.
            connection.execute(row.values(state=sources.c.state))
            stored = connection.scalar(sa.select(sources.c.entry).filter_by(id=source_id))
            if stored is not None:
                connection.execute(row.values(_columns(SourceEntry.model_validate(stored | changes))))
        return stored is not None

    def renew(self, entry: SourceEntry) -> None:
        """Count it as added now."""
        self._database.run(sources.update().filter_by(id=entry.id).values(added_at=time.time()))

    def remove(self, entry: SourceEntry) -> None:
        """Its bytes and its text go too, unless another document has the same source."""
        with self._database.engine.begin() as connection:
            connection.execute(sources.delete().filter_by(id=entry.id))
            _drop(connection, entry.digest)

    def _where(self, condition: sa.ColumnElement[bool]) -> list[SourceEntry]:
        query = sa.select(sources.c.entry).where(condition).order_by(sources.c.added_at)
        return [SourceEntry.model_validate(entry) for entry in self._database.values(query)]


class Contents:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, data: bytes) -> str:
        digest = digest_of(data)
        self._database.put(contents, {"digest": digest}, data=data, stored_at=time.time())
        return digest

    def find(self, digest: str) -> bytes | None:
        data: bytes | None = self._database.value(sa.select(contents.c.data).filter_by(digest=digest))
        return data

    def put_reading(self, digest: str, reader_version: int, source: Source) -> None:
        packed = zlib.compress(source.model_dump_json().encode(), level=1)
        self._database.insert_new(
            readings, digest=digest, reader_version=reader_version, source=packed, stored_at=time.time()
        )

    def find_reading(self, digest: str, reader_version: int) -> Source | None:
        query = sa.select(readings.c.source).filter_by(digest=digest, reader_version=reader_version)
        packed = self._database.value(query)
        return None if packed is None else Source.model_validate_json(zlib.decompress(packed))

    def holds(self, digest: str | None) -> bool:
        return bool(self._database.rows(sa.select(contents.c.digest).filter_by(digest=digest)))

    def drop(self, digest: str | None) -> None:
        """The bytes and what was read from them, unless a source has them."""
        with self._database.engine.begin() as connection:
            _drop(connection, digest)

    def purge(self, before: float) -> None:
        """Forget what no document uses, such as what the command line read."""
        for table in (contents, readings):
            self._database.run(table.delete().where(table.c.stored_at < before, _unused(table)))


def _columns(entry: SourceEntry) -> dict[str, Any]:
    return {"id": entry.id, "state": entry.state, "digest": entry.digest, "entry": entry.model_dump(mode="json")}


def _drop(connection: sa.Connection, digest: str | None) -> None:
    for table in (contents, readings):
        connection.execute(table.delete().where(table.c.digest == digest, _unused(table)))


def _unused(table: sa.Table) -> sa.ColumnElement[bool]:
    return ~sa.exists().where(sources.c.digest == table.c.digest)
