"""Turns a sidebar's callback into its reply, for Google's sidebar and the workbench alike."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from urllib.parse import urlsplit

from flask import request

from addon.actions.action import Click
from addon.actions.registry import answer, answer_without_file
from addon.hosts.host import Host
from addon.protocol import Callback, Reply
from addon.workspace import Citation, Job, LlmSwitch, SourceEntry, Task
from server.service import Service, google_document, local_document, wait
from server.store.database import new_id
from toolbox.errors import TieoutError


def respond(
    service: Service,
    callback: Callback,
    host: Host,
    user: str,
    *,
    can_edit: Callable[[str], bool] = lambda document: False,
    started: float | None = None,
    wait_seconds: float = math.inf,
) -> Reply:
    """The caller has established that `user` may edit the file.

    `can_edit` says the same of another document, and `started` is when the request came, on the monotonic clock.
    A sidebar that refreshes itself can ask to wait less for a job than the settings allow.
    """
    if callback.file is None:
        return answer_without_file(callback)
    document = (google_document if callback.host in ("docs", "slides") else local_document)(callback.file.id)
    until = (started or time.monotonic()) + min(wait_seconds, service.settings.wait_seconds)
    base_url = service.settings.public_url or request.url_root.rstrip("/")
    return answer(Click(callback, host, StoredWorkspace(service, document, base_url, until, can_edit), user))


class StoredWorkspace:
    """The `Workspace` of one document, for the length of one click. Nothing here reaches another document."""

    def __init__(
        self, service: Service, document: str, base_url: str, until: float, can_edit: Callable[[str], bool]
    ) -> None:
        self._service = service
        self._store = service.store
        self._document = document
        self._base_url = base_url
        self._until = until
        self._can_edit = can_edit

    def sources(self) -> list[SourceEntry]:
        return self._store.sources.of(self._document)

    def wait_for_sources(self) -> list[SourceEntry]:
        wait(lambda: all(source.state != "reading" for source in self.sources()), self._until)
        return self.sources()

    def add_url(self, url: str) -> None:
        self._service.add_url(self._document, url)

    def add_text(self, title: str, text: str) -> None:
        self._service.add_file(self._document, title, text.encode(errors="replace"), title)

    def read_again(self, source_id: str) -> None:
        if old := self._store.sources.find(source_id, self._document):
            digest = None if old.address else old.digest
            new = SourceEntry(
                id=new_id(), name=old.name, address=old.address, given_title=old.given_title, digest=digest
            )
            self._service.add_source(self._document, new)

    def remove_source(self, source_id: str) -> None:
        if entry := self._store.sources.find(source_id, self._document):
            self._store.sources.remove(entry)

    def has_original(self) -> bool:
        original = self._store.documents.get(self._document).original
        return original is not None and bool(self._store.sources.of(original))

    def take_over(self) -> None:
        original = self._store.documents.get(self._document).original
        if original is None:
            return
        if not self._can_edit(original):
            raise TieoutError(
                "not_an_editor",
                "Only someone who can edit the original may take over its sources. If you can, open the original, "
                "open Tieout there and allow access, then try again here. Otherwise add the sources yourself.",
            )
        with self.writing():
            for entry in self._store.sources.of(original):
                self._service.add_source(self._document, entry.model_copy(update={"id": new_id()}))
            own = {citation.cite.key for citation in self.citations()}
            for citation in self._store.citations.of(original):
                if citation.cite.key not in own:
                    self.record(citation)
            self._store.documents.update(self._document, original=None)

    def upload_link(self) -> str:
        return self._base_url + self._service.links.upload(self._document)

    def evidence_link(self, job_id: str, evidence_key: str) -> str:
        return self._base_url + self._service.links.evidence(job_id, evidence_key)

    def start(self, action: str, tasks: Sequence[Task]) -> str:
        return self._service.start_job(self._document, action, tasks)

    def wait_for_job(self, job_id: str) -> Job:
        return self._service.wait_for_job(self._document, job_id, self._until)

    def latest_job(self, action: str) -> str | None:
        return self._store.jobs.latest(self._document, action)

    def citations(self) -> list[Citation]:
        return self._store.citations.of(self._document)

    def record(self, citation: Citation) -> None:
        self._store.citations.put(self._document, citation)

    def writing(self) -> AbstractContextManager[None]:
        return self._store.lock(self._document, patience=10)

    def llm_switch(self) -> LlmSwitch | None:
        settings = self._service.settings
        if settings.llm_model is None:
            return None
        return LlmSwitch(
            model=settings.llm_model,
            destination=urlsplit(settings.llm_base_url).hostname or "",
            on=self._store.documents.get(self._document).llm_allowed_at == settings.llm_base_url,
        )

    def switch_llm(self, on: bool) -> None:
        settings = self._service.settings
        endpoint = settings.llm_base_url if on and settings.llm_model else None
        self._store.documents.update(self._document, llm_allowed_at=endpoint)
