"""A Google document as a `Host`."""

from collections.abc import Mapping, Sequence
from typing import Any

from addon.citations import cite_of
from addon.edits import Cite, Edit, Span
from addon.hosts import google_docs_requests as requests
from addon.hosts.google_api import GoogleApi
from addon.hosts.google_docs_reading import read_document
from addon.hosts.google_docs_selection import selected_spans
from addon.hosts.google_file import GoogleFile
from addon.hosts.host import Outcome, Outline


class GoogleDocs:
    """Lives for one callback: it reads the document once, and again only after writing."""

    def __init__(self, api: GoogleApi, file_id: str) -> None:
        self._file = GoogleFile(api, "docs", file_id, read_document)

    def outline(self) -> Outline:
        document = self._file.snapshot()
        return Outline(title=document.title, blocks=document.blocks)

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
        if begun := list({cite.key: cite for cite in begun}.values()):
            self._file.change(lambda document: [item for cite in begun for item in requests.finish(document, cite)])
        return [cite.key for cite in begun]

    def origin(self) -> str | None:
        """The file that this one was copied from, until `mark_origin` is called. Any editor can forge it."""
        return next((other for other in requests.marked_ids(self._file.snapshot()) if other != self._file.id), None)

    def mark_origin(self) -> None:
        """Leave an invisible marker by which a copy of this file can name it."""
        self._file.change(lambda document: requests.mark_origin(document, self._file.id))

    def _finish(self, cite: Cite) -> bool:
        """Whether there was an empty footnote to fill."""
        was_empty = bool(requests.finish(self._file.snapshot(), cite))
        self._file.change(lambda document: requests.finish(document, cite))
        return was_empty
