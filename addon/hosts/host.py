"""What Tieout needs from a file, whether it is at Google or on disk."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, Literal, Protocol

from addon.edits import Edit, Span
from addon.insertions import Inserted, Insertion
from toolbox.checking.results import Context
from toolbox.errors import TieoutError
from toolbox.records import Record

HostName = Literal["docs", "slides", "docx", "pptx"]
BlockKind = Literal["title", "heading", "paragraph", "bullet", "cell", "margin", "footnote", "source_line", "notes"]


class TextChangedError(TieoutError):
    def __init__(self) -> None:
        super().__init__(
            "text_changed",
            "The text has changed since it was checked, so nothing was written. Highlight it and check it again.",
        )


class Block(Record):
    """One paragraph. Its text leaves out footnote marks, and has U+000B for a soft line break."""

    id: str
    """Means something only to the host that made it."""
    text: str
    kind: BlockKind
    """`margin` is a page's header or footer."""
    slide: int | None = None
    """Counts from 1; None in a document."""
    context: Context = Context()


class Outline(Record):
    title: str
    blocks: tuple[Block, ...]


class Outcome(StrEnum):
    FOOTNOTE = "footnote"
    INLINE = "inline"
    """The host allows no footnote there, so the citation follows the claim in brackets."""
    SOURCE_LINE = "source_line"
    ALREADY_THERE = "already_there"


class Host(Protocol):
    def outline(self) -> Outline: ...

    def selected(self, selection: Mapping[str, Any]) -> list[Span]:
        """What the shim or the workbench reported as highlighted: a span for each block, in reading order."""

    def apply(self, edit: Edit) -> Outcome:
        """Make the edit, or finish an earlier attempt at it. Raises `TextChangedError` before writing anything.

        Tieout's own earlier citations and fixes in the same block, and edits elsewhere, are not changes.
        """

    def repair(self, unfinished: Sequence[Edit]) -> list[str]:
        """Finish those of `unfinished` that were left half written, and give the keys of all that are now whole."""

    def insert(self, insertion: Insertion) -> Inserted:
        """Add new content, or finish an earlier attempt at it. Nothing that is already in the file changes."""
