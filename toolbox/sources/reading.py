"""Reading a file, a fetched page or pasted text into a `Source`."""

from toolbox import limits
from toolbox.progress import Progress, silent
from toolbox.sources.isolation import run_isolated
from toolbox.sources.packing import unpack
from toolbox.sources.source import Reach, Source, UnreadableError
from toolbox.sources.titles import file_title
from toolbox.text.sentences import tidy

READER_VERSION = 10
"""Raise it when the same bytes would be read or packed differently, so that stored readings are made again."""
_MAIN_TEXT = Reach()


def read_source(
    data: bytes,
    name: str,
    *,
    url: str | None = None,
    title: str | None = None,
    reach: Reach = _MAIN_TEXT,
    progress: Progress = silent,
    time_limit: float = limits.READING_SECONDS,
) -> Source:
    """The kind of file is told from `data`, never from `name`. `reach` matters only to a web page.

    Raises `UnreadableError`. Safe to call from threads.
    """
    if not data:
        message = f"{name} is empty, so it has no text. If it is in a synced folder, download it and try again."
        raise UnreadableError("source_empty", message)
    limits.FILE.enforce(len(data), name, UnreadableError)
    packed = run_isolated(
        "toolbox.sources.parsing:parse_and_pack", data, name, reach, name=name, time_limit=time_limit, progress=progress
    )
    return relabel(unpack(packed), name, url=url, title=title)


def relabel(source: Source, name: str, *, url: str | None = None, title: str | None = None) -> Source:
    """The same bytes as if read under another name. `source` must have been read without a `title`."""
    own_title = file_title(name) if source.title == file_title(source.name) else source.title
    return source.model_copy(update={"name": name, "url": url, "title": tidy(title or "") or own_title})
