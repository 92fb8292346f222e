"""The models, the readers and the LLM of one process. Each is imported and made when it is first needed."""

import threading
from functools import cached_property
from typing import TYPE_CHECKING

from server.library import Library
from server.settings import Settings
from server.store import Store
from toolbox.progress import Progress
from toolbox.sources.source import Source

if TYPE_CHECKING:
    from toolbox.checking.checker import Checker
    from toolbox.models.llm import LLM
    from toolbox.models.protocols import Models
    from toolbox.sources.fetching import Fetcher


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


class Toolkit:
    def __init__(self, settings: Settings, store: Store, *, allow_private: bool, model_progress: Progress) -> None:
        self.library = Library(store)
        self._settings = settings
        self._allow_private = allow_private
        self._model_progress = model_progress
        self._making = threading.Lock()
        self._loaded: tuple[Models, Checker] | None = None

    @property
    def checker(self) -> "Checker":
        return self._load()[1]

    @cached_property
    def llm(self) -> "LLM | None":
        settings = self._settings
        if settings.llm_model is None:
            return None
        from toolbox.models.llm import OpenAICompatible

        return OpenAICompatible(
            settings.llm_model, settings.llm_base_url, settings.llm_key(), timeout=settings.llm_timeout
        )

    @cached_property
    def fetcher(self) -> "Fetcher":
        from toolbox.sources.fetching import Fetcher

        return Fetcher(allow_private=self._allow_private)

    def warm(self) -> None:
        self._load()[0].warm()

    def read_url(self, url: str, progress: Progress) -> Source:
        progress("Fetching a source")
        fetched = self.fetcher.fetch(url)
        return self.library.read(fetched.data, url, url=fetched.url if fetched.public else None, progress=progress)

    def _load(self) -> tuple["Models", "Checker"]:
        from toolbox.checking.checker import Checker
        from toolbox.models.local import ModelNames, load_models

        with self._making:
            if self._loaded is None:
                settings, default = self._settings, ModelNames()
                names = ModelNames(
                    reranker=settings.reranker_model or default.reranker,
                    nli=settings.nli_model or default.nli,
                    languages=tuple(code.lower() for code in settings.model_languages) or default.languages,
                )
                models = load_models(names, cache=settings.model_cache, progress=self._model_progress)
                self._loaded = models, Checker(models)
            return self._loaded
