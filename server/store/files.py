"""The workbench's copies of Office files. The user's own file is never written to."""

import time

from server.store.database import Database, new_id
from server.store.schema import working_copies
from toolbox.errors import TieoutError
from toolbox.records import Record


class WorkingCopy(Record):
    id: str
    name: str
    data: bytes
    document: str | None = None


class WorkingCopies:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, name: str, data: bytes, document: str | None = None) -> str:
        """It is deleted with the data of `document`."""
        file_id = new_id()
        self._database.run(
            working_copies.insert().values(id=file_id, name=name, data=data, saved_at=time.time(), document=document)
        )
        return file_id

    def get(self, file_id: str) -> WorkingCopy:
        rows = self._database.rows(working_copies.select().filter_by(id=file_id))
        if not rows:
            raise TieoutError("unknown_file", "That file is no longer open in the workbench. Open it again.")
        return WorkingCopy.model_validate(rows[0], from_attributes=True)

    def save(self, file_id: str, data: bytes) -> None:
        self._database.run(working_copies.update().filter_by(id=file_id).values(data=data, saved_at=time.time()))

    def purge(self, before: float) -> None:
        self._database.run(working_copies.delete().where(working_copies.c.saved_at < before))
