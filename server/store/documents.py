"""What is kept for a document besides its sources: its original, its consent and its citations."""

import time

import sqlalchemy as sa

from addon.workspace import Citation
from server.store.database import Database
from server.store.schema import citations, documents
from toolbox.records import Record


class Document(Record):
    id: str
    original: str | None = None
    """The document that this one was copied from, until it has taken over that one's sources."""
    marked: bool = False
    """Whether the file carries the marker by which its own copies will know it."""
    llm_allowed_at: str | None = None
    """The endpoint that the user agreed to, so that consent lapses if the service is pointed at another."""


class Documents:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, document: str) -> Document | None:
        rows = self._database.rows(documents.select().filter_by(id=document))
        return Document.model_validate(rows[0], from_attributes=True) if rows else None

    def get(self, document: str) -> Document:
        return self.find(document) or Document(id=document)

    def update(self, document: str, **changes: str | bool | None) -> None:
        self._database.insert_new(documents, **Document(id=document).model_dump())
        self._database.run(documents.update().filter_by(id=document).values(changes))


class Citations:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, document: str) -> list[Citation]:
        query = sa.select(citations.c.citation).filter_by(document=document).order_by(citations.c.cited_at)
        return [Citation.model_validate(citation) for citation in self._database.values(query)]

    def put(self, document: str, citation: Citation) -> None:
        key: dict[str, object] = {"document": document, "key": citation.cite.key}
        self._database.put(citations, key, citation=citation.model_dump(mode="json"), cited_at=time.time())
