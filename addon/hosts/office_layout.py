"""An Office file's text as it is laid out: what the workbench draws, and what the outline is flattened from."""

import re
from collections.abc import Iterable, Iterator, Sequence

from addon.hosts import tables
from toolbox.checking.blocks import Block
from toolbox.checking.results import Context
from toolbox.records import Record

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


def labelled_grid(rows: Sequence[Sequence[Cell]]) -> Grid:
    """A table whose blocks each know their row's label and their column's heading."""
    cells = (
        tables.Cell(number, cell.column, _words(cell), cell.rows, cell.columns)
        for number, row in enumerate(rows)
        for cell in row
    )
    contexts = tables.cell_contexts(cells, heading="")
    labelled = ((_in_context(cell, contexts[number, cell.column]) for cell in row) for number, row in enumerate(rows))
    return Grid(rows=tuple(map(tuple, labelled)))


def _in_context(cell: Cell, labels: Context) -> Cell:
    def placed(item: Item) -> Item:
        if not isinstance(item, Paragraph):
            return item
        context = labels.model_copy(update={"heading": item.block.context.heading})
        return item.model_copy(update={"block": item.block.model_copy(update={"context": context})})

    return cell.model_copy(update={"content": tuple(map(placed, cell.content))})


def _words(cell: Cell) -> str:
    return " ".join(item.block.text for item in cell.content if isinstance(item, Paragraph))


def _blocks(items: Iterable[Item]) -> Iterator[Block]:
    for item in items:
        if isinstance(item, Paragraph):
            yield item.block
        elif isinstance(item, Grid):
            yield from _blocks(inner for row in item.rows for cell in row for inner in cell.content)
