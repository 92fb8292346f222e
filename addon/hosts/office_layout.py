"""An Office file's text as it is laid out: what the workbench draws, and what the outline is flattened from."""

import re
from collections.abc import Iterable, Iterator, Sequence

from addon.citations import INLINE_CITATION
from addon.hosts.host import Block
from toolbox.records import Record
from toolbox.text import tidy

TYPED_MARK = re.compile(r"[\d,()*†‡ ]*[\d,*†‡][,) ]*")
"""In superscript, this is a footnote mark that the author typed. Read as text, it would turn 2016¹ into 20161."""


class Run(Record):
    text: str
    bold: bool = False
    italic: bool = False
    is_mark: bool = False
    """A footnote's mark, which is shown but is no part of the block's text."""


class Paragraph(Record):
    block: Block
    runs: tuple[Run, ...]
    level: int = 0
    """How deep a heading or a bullet is, from 0."""


class Picture(Record):
    """Something that Tieout keeps but cannot read."""

    label: str


class Cell(Record):
    content: tuple["Item", ...]
    column: int
    columns: int = 1
    rows: int = 1


class Grid(Record):
    rows: tuple[tuple[Cell, ...], ...]
    """A merged cell is listed once, in the row where it starts."""
    heading_rows: int = 1


Item = Paragraph | Grid | Picture


class Page(Record):
    """A slide, or the whole of a document."""

    slide: int | None = None
    body: tuple[Item, ...]
    footnotes: tuple[Item, ...] = ()
    margins: tuple[Item, ...] = ()
    notes: tuple[Item, ...] = ()


def text_of(runs: Iterable[Run]) -> str:
    return "".join(run.text for run in runs if not run.is_mark)


def blocks_of(pages: Iterable[Page]) -> tuple[Block, ...]:
    return tuple(
        block for page in pages for block in _blocks((*page.body, *page.footnotes, *page.margins, *page.notes))
    )


def labelled_grid(rows: Sequence[Sequence[Cell]], marked_heading_rows: int = 0) -> Grid:
    """A table whose blocks each know their row's label and their column's heading."""
    heading_rows = max(marked_heading_rows, _count_heading_rows(rows))
    headings = [cell for row in rows[:heading_rows] for cell in row]
    labels = {
        covered: _words(cell)
        for number, row in enumerate(rows)
        for cell in row
        if cell.column == 0
        for covered in range(number, number + cell.rows)
    }

    def labelled(cell: Cell, number: int) -> Cell:
        above = (_words(over) for over in headings if over.column <= cell.column < over.column + over.columns)
        return _in_context(cell, labels.get(number, "") if cell.column else "", tidy(" ".join(above)))

    body = (tuple(labelled(cell, number) for cell in row) for number, row in enumerate(rows) if number >= heading_rows)
    return Grid(rows=(*map(tuple, rows[:heading_rows]), *body), heading_rows=heading_rows)


def _count_heading_rows(rows: Sequence[Sequence[Cell]]) -> int:
    """The first row, and each further one that stands under a spanning heading. The last row is never one."""
    count = 1
    while count < len(rows) - 1 and any(cell.columns > 1 for cell in rows[count - 1]):
        count += 1
    return min(count, len(rows) - 1)


def _in_context(cell: Cell, row: str, column: str) -> Cell:
    def placed(item: Item) -> Item:
        if not isinstance(item, Paragraph):
            return item
        context = item.block.context.model_copy(update={"row": row, "column": column})
        return item.model_copy(update={"block": item.block.model_copy(update={"context": context})})

    return cell.model_copy(update={"content": tuple(map(placed, cell.content))})


def _words(cell: Cell) -> str:
    texts = (item.block.text for item in cell.content if isinstance(item, Paragraph))
    return tidy(INLINE_CITATION.sub("", " ".join(texts)))


def _blocks(items: Iterable[Item]) -> Iterator[Block]:
    for item in items:
        if isinstance(item, Paragraph):
            yield item.block
        elif isinstance(item, Grid):
            yield from _blocks(inner for row in item.rows for cell in row for inner in cell.content)
