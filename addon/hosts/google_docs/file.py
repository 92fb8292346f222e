"""A Google document as a `Host`."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

from addon.citations import cite_of
from addon.edits import Cite, Edit, Span
from addon.hosts.drafts import Draft, drafts_of
from addon.hosts.google_api import GoogleApi, Json
from addon.hosts.google_docs import inserting, requests
from addon.hosts.google_docs.reading import Document, read_document
from addon.hosts.google_docs.selection import selected_spans
from addon.hosts.google_file import GoogleFile
from addon.hosts.host import Outcome
from addon.insertions import Inserted, Insertion, cites_of
from toolbox.checking.blocks import Outline

# Each is two writes, of the 60 a minute that Google allows a user.
_BATCHES_A_CLICK = 10


class GoogleDocs:
    """Lives for one callback: it reads the document once, and again only after writing."""

    def __init__(self, api: GoogleApi, file_id: str) -> None:
        self._api = api
        self._file = GoogleFile(api, "docs", file_id, read_document)

    def outline(self) -> Outline:
        document = self._file.snapshot()
        return Outline(title=document.title, blocks=document.blocks, unread=document.unread)

    def selected(self, selection: Mapping[str, Any]) -> list[Span]:
        return selected_spans(self._file.snapshot(), selection)

    def apply(self, edit: Edit) -> Outcome:
        cite = cite_of(edit)
        if requests.is_begun(self._file.snapshot(), cite):
            return Outcome.FOOTNOTE if self._finish(cite) else Outcome.ALREADY_THERE
        segment = requests.segment_for(self._file.snapshot(), cite)
        reply = self._file.change(lambda document: requests.begin(document, edit)) or {}
        if segment.kind != "body":
            return Outcome.INLINE
        created = [
            item["createFootnote"]["footnoteId"] for item in reply.get("replies", ()) if "createFootnote" in item
        ]
        if not (created and self._file.follow_up(reply, requests.fill(segment._replace(id=created[0]), cite))):
            self._finish(cite)
        return Outcome.FOOTNOTE

    def repair(self, unfinished: Sequence[Edit]) -> list[str]:
        begun = [cite for cite in map(cite_of, unfinished) if requests.is_begun(self._file.snapshot(), cite)]
        begun = list({cite.key: cite for cite in begun}.values())
        if begun:
            self._finish(*begun)
        return [cite.key for cite in begun]

    def insert(self, insertion: Insertion) -> Inserted:
        content, cites = drafts_of(insertion), list(cites_of(insertion).values())
        had_empty_footnotes = self._finish(*cites)
        if inserting.drafts_written(self._file.snapshot(), insertion.key) >= len(content):
            return Inserted.WHOLE if had_empty_footnotes else Inserted.ALREADY_THERE
        for _ in range(_BATCHES_A_CLICK):
            began = time.monotonic()
            if self._write_batch(insertion, content, cites):
                return Inserted.WHOLE
            if self._api.seconds_left() < 2 * (time.monotonic() - began):
                break
        return Inserted.PARTLY

    def origin(self) -> str | None:
        """The file that this one was copied from, until `mark_origin` is called. Any editor can forge it."""
        return next((other for other in requests.marked_ids(self._file.snapshot()) if other != self._file.id), None)

    def mark_origin(self) -> None:
        """Leave an invisible marker by which a copy of this file can name it."""
        self._file.change(lambda document: requests.mark_origin(document, self._file.id))

    def _write_batch(self, insertion: Insertion, content: Sequence[Draft], cites: Sequence[Cite]) -> bool:
        """Write the next part and fill its footnotes. Says whether that was the last."""
        done = inserting.drafts_written(self._file.snapshot(), insertion.key)
        batch, sent = inserting.first_batch(content[done:]), list[Json]()

        def plan(document: Document) -> list[Json]:
            is_next = inserting.drafts_written(document, insertion.key) == done
            sent[:] = inserting.write(document, insertion, content, batch) if batch and is_next else []
            return sent

        reply = self._file.change(plan)
        if reply is None:
            self._finish(*cites)
            return inserting.drafts_written(self._file.snapshot(), insertion.key) >= len(content)
        filling = requests.fill_created(sent, reply, cites)
        if filling and not self._file.follow_up(reply, filling):
            self._finish(*cites)
        return done + len(batch) >= len(content)

    def _finish(self, *cites: Cite) -> bool:
        """Whether there was an empty footnote to fill."""

        def plan(document: Document) -> list[Json]:
            return [request for cite in cites for request in requests.finish(document, cite)]

        was_empty = bool(plan(self._file.snapshot()))
        self._file.change(plan)
        return was_empty
