"""A Google presentation as a `Host`."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from addon.citations import cite_of
from addon.edits import Edit, Span
from addon.hosts.google_api import GoogleApi, UnansweredError
from addon.hosts.google_file import GoogleFile
from addon.hosts.google_slides import requests
from addon.hosts.google_slides.inserting import Builder, is_whole
from addon.hosts.google_slides.reading import read_deck
from addon.hosts.google_slides.selection import selected_spans
from addon.hosts.host import Outcome
from addon.insertions import Inserted, Insertion
from toolbox.checking.blocks import Outline

_WRITES = 10
"""In one click. Google allows a user 60 a minute."""
_SECONDS_TO_ADD = 9
"""With less time left than this, slides are finished but no more are begun."""


class GoogleSlides:
    """Lives for one callback: it reads the presentation once, and again only after writing."""

    def __init__(self, api: GoogleApi, file_id: str) -> None:
        self._api = api
        self._file = GoogleFile(api, "slides", file_id, read_deck)

    def outline(self) -> Outline:
        deck = self._file.snapshot()
        return Outline(title=deck.title, blocks=deck.blocks, unread=deck.unread)

    def selected(self, selection: Mapping[str, Any]) -> list[Span]:
        return selected_spans(self._file.snapshot(), selection)

    def apply(self, edit: Edit) -> Outcome:
        if requests.is_written(self._file.snapshot(), edit):
            return Outcome.ALREADY_THERE
        self._file.change(lambda deck: requests.write(deck, edit))
        return Outcome.SOURCE_LINE

    def repair(self, unfinished: Sequence[Edit]) -> list[str]:
        return [cite_of(edit).key for edit in unfinished if requests.is_written(self._file.snapshot(), edit)]

    def insert(self, insertion: Insertion) -> Inserted:
        if is_whole(self._file.snapshot(), insertion):
            return Inserted.ALREADY_THERE if insertion.sections else Inserted.WHOLE
        builder = Builder(self._file.snapshot(), insertion)
        try:
            for write in range(1, _WRITES + 1):
                may_add = write == 1 or (write < _WRITES and self._api.seconds_left() > _SECONDS_TO_ADD)
                self._file.change(partial(builder.next_batch, may_add=may_add))
                if is_whole(self._file.snapshot(), insertion):
                    return Inserted.WHOLE
                if not may_add:
                    break
        except UnansweredError:
            if self._api.seconds_left() > 0:
                raise
        return Inserted.PARTLY

    def origin(self) -> str | None:
        """The file that this one was copied from, until `mark_origin` is called. Any editor can forge it."""
        marked = requests.marked_id(self._file.snapshot())
        return None if marked == self._file.id else marked

    def mark_origin(self) -> None:
        """Leave an invisible marker by which a copy of this file can name it."""
        self._file.change(lambda deck: requests.mark_origin(deck, self._file.id))
