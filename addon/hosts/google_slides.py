"""A Google presentation as a `Host`."""

from collections.abc import Mapping, Sequence
from typing import Any

from addon.citations import cite_of
from addon.edits import Edit, Span
from addon.hosts import google_slides_requests as requests
from addon.hosts.google_api import GoogleApi
from addon.hosts.google_file import GoogleFile
from addon.hosts.google_slides_reading import read_deck
from addon.hosts.google_slides_selection import selected_spans
from addon.hosts.host import Outcome, Outline


class GoogleSlides:
    """Lives for one callback: it reads the presentation once, and again only after writing."""

    def __init__(self, api: GoogleApi, file_id: str) -> None:
        self._file = GoogleFile(api, "slides", file_id, read_deck)

    def outline(self) -> Outline:
        deck = self._file.snapshot()
        return Outline(title=deck.title, blocks=deck.blocks)

    def selected(self, selection: Mapping[str, Any]) -> list[Span]:
        return selected_spans(self._file.snapshot(), selection)

    def apply(self, edit: Edit) -> Outcome:
        if requests.is_written(self._file.snapshot(), edit):
            return Outcome.ALREADY_THERE
        self._file.change(lambda deck: requests.write(deck, edit))
        return Outcome.SOURCE_LINE

    def repair(self, unfinished: Sequence[Edit]) -> list[str]:
        return [cite_of(edit).key for edit in unfinished if requests.is_written(self._file.snapshot(), edit)]

    def origin(self) -> str | None:
        """The file that this one was copied from, until `mark_origin` is called. Any editor can forge it."""
        marked = requests.marked_id(self._file.snapshot())
        return None if marked == self._file.id else marked

    def mark_origin(self) -> None:
        """Leave an invisible marker by which a copy of this file can name it."""
        self._file.change(lambda deck: requests.mark_origin(deck, self._file.id))
