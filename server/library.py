"""Reads each source once: what was read is kept in the store, and the latest readings in memory too."""

import threading
from collections import OrderedDict
from weakref import WeakValueDictionary

from addon.workspace import SourceEntry
from server.store import Store
from server.store.sources import digest_of
from toolbox.progress import Progress, silent
from toolbox.sources.reading import READER_VERSION, read_source, relabel
from toolbox.sources.source import Source, UnreadableError

_KEPT_IN_MEMORY = 32


class Library:
    def __init__(self, store: Store) -> None:
        self._contents = store.contents
        self._recent: OrderedDict[str, Source] = OrderedDict()
        self._turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
        self._guard = threading.Lock()

    def read(
        self, data: bytes, name: str, *, url: str | None = None, title: str | None = None, progress: Progress = silent
    ) -> Source:
        digest = digest_of(data)
        with self._guard:
            turn = self._turns.setdefault(digest, threading.Semaphore())
        with turn:
            source = self._recall(digest)
            if source is None:
                source = read_source(data, name, progress=progress)
                self._contents.put_reading(digest, READER_VERSION, source)
                self._remember(digest, source)
        return relabel(source, name, url=url, title=title)

    def open(self, entry: SourceEntry, progress: Progress = silent) -> Source:
        """A source whose bytes are in the store. They are read again only if the readers have changed since."""
        if source := self._recall(entry.digest or ""):
            return relabel(source, entry.name, url=entry.url, title=entry.given_title)
        data = self._contents.find(entry.digest or "")
        if data is None:
            raise UnreadableError("source_removed", f"{entry.name} has been removed. Add it again.")
        return self.read(data, entry.name, url=entry.url, title=entry.given_title, progress=progress)

    def _recall(self, digest: str) -> Source | None:
        source = self._recent.get(digest) or self._contents.find_reading(digest, READER_VERSION)
        if source:
            self._remember(digest, source)
        return source

    def _remember(self, digest: str, source: Source) -> None:
        with self._guard:
            self._recent[digest] = source
            self._recent.move_to_end(digest)
            if len(self._recent) > _KEPT_IN_MEMORY:
                self._recent.popitem(last=False)
