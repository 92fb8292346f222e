"""New content for a user's file, in terms that every host understands."""

import hashlib
from collections.abc import Iterator
from decimal import Decimal
from enum import StrEnum
from typing import Literal

from pydantic import Field

from addon.core.editing.citation_text import one_line
from addon.core.editing.edits import Cite, Reference, Span
from toolbox.records import Record
from toolbox.ties.hand import Tie

Position = tuple[int, ...]
"""Where a line stands in an insertion: (section, line) for a bullet, and (section, row, column, line) in a table.

What stands beside the body is at (section, `POINTS`, line) or (section, `QUOTATIONS`, line).
"""
POINTS, QUOTATIONS = -1, -2
IN_A_CHART = "chart"
"""Stands for the block of a chart's figure, which is no text of the file unless the chart became a table."""


class CitedLine(Record):
    """A bullet, or one line of a table's cell, with the quotes that it rests on."""

    text: str
    level: int = 0
    """0 for a bullet, 1 for a bullet under it."""
    references: tuple[Reference, ...] = ()
    muted: bool = False
    """It stands in for an answer, as "Not stated" does."""
    lead: int = 0
    """How many of its first characters are bold."""
    ties: tuple[Tie, ...] = ()
    """One for each amount in it, in order, if Tieout worked them out from the sources."""


class Bullets(Record):
    lines: tuple[CitedLine, ...]


class TableCell(Record):
    lines: tuple[CitedLine, ...] = ()
    shade: float | None = Field(default=None, ge=0, le=1)
    """How strongly it is tinted, from not at all to as dark as leaves its text legible."""
    is_marked: bool = False
    """It is the best in its row."""

    @property
    def tint(self) -> float:
        return 0.5 * self.is_marked if self.shade is None else self.shade

    @property
    def shown(self) -> tuple[CitedLine, ...]:
        """Its lines, in bold if it is marked."""
        return tuple(
            line.model_copy(update={"lead": len(line.text)}) if self.is_marked else line for line in self.lines
        )


class NewTable(Record):
    header: tuple[str, ...]
    rows: tuple[tuple[TableCell, ...], ...]
    """Each is as long as the header, and its first cell names it."""


class Datum(Record):
    """A bar, or a point on a line."""

    label: str
    value: Decimal
    """In the chart's unit."""
    figure: CitedLine
    """As it was written, with its references."""
    series: str = ""
    """Its part of a stack, or its line among several."""
    is_total: bool = False
    """It is written above its stack and not drawn, or it is one of a bridge's two ends."""
    is_marked: bool = False
    """It carries the message, so it has the accent and the rest are grey."""


class Chart(Record):
    """Figures in one unit. Labels and series stand in the order in which `data` first names them."""

    kind: Literal["bar", "ranked", "stacked", "shares", "line", "bridge"]
    """`bar` stands upright if its labels allow, and `ranked` always lies on its side. The parts of `shares` are
    percentages, though its totals are in the unit. A bridge's steps are signed changes between its two totals."""
    measure: str
    unit: str = ""
    period: str = ""
    across: str = ""
    """What the labels are, such as "Year"."""
    data: tuple[Datum, ...] = Field(min_length=1)
    growth: CitedLine | None = None
    """Stands over the columns: "CAGR 2020 to 2022: 7%"."""
    average: Datum | None = None
    """A line across the bars."""
    is_a_cost: bool = False
    """So it is a rise that is bad."""

    @property
    def caption(self) -> str:
        """`Revenue, 2021 to 2023, USD millions`"""
        return ", ".join(filter(None, (self.measure, self.period, self.unit)))

    @property
    def parts(self) -> dict[str, list[Datum]]:
        """What is drawn, by series."""
        parts: dict[str, list[Datum]] = {}
        for each in self.data:
            if not each.is_total:
                parts.setdefault(each.series, []).append(each)
        return parts

    @property
    def is_split(self) -> bool:
        """Whether a label may have several figures."""
        return self.kind in ("stacked", "shares") or (self.kind != "bridge" and len(self.parts) > 1)

    def as_table(self) -> NewTable:
        """A row for each label. With one series, its cells stand where citations in users' files expect them."""

        def name(each: Datum) -> str:
            return (each.series or ("Total" if each.is_total else self.caption)) if self.is_split else self.caption

        columns = dict.fromkeys(map(name, sorted(self.data, key=lambda each: each.is_total)))
        rows: dict[object, list[Datum]] = {}
        for number, each in enumerate(self.data):
            rows.setdefault(each.label if self.is_split else number, []).append(each)
        lines = [
            [[CitedLine(text=row[0].label)], *([each.figure for each in row if name(each) == it] for it in columns)]
            for row in rows.values()
        ]
        if self.average:
            lines.append([[CitedLine(text=self.average.label)], [self.average.figure], *[[]] * (len(columns) - 1)])
        cells = (tuple(TableCell(lines=tuple(cell)) for cell in row) for row in lines)
        return NewTable(header=(self.across, *columns), rows=tuple(cells))


class Tile(Record):
    figure: CitedLine
    label: str
    change: CitedLine | None = None


class Tiles(Record):
    """A few big numbers, side by side."""

    tiles: tuple[Tile, ...] = Field(min_length=1)

    def as_table(self) -> NewTable:
        rows = ((CitedLine(text=each.label), each.figure, each.change) for each in self.tiles)
        cells = [tuple(TableCell(lines=(line,) if line else ()) for line in row) for row in rows]
        width = 3 if any(each.change for each in self.tiles) else 2
        return NewTable(header=("Measure", "Figure", "Change")[:width], rows=tuple(row[:width] for row in cells))


class Cover(Record):
    """A deck's first slide, which has only the section's title and subtitle."""

    is_cover: Literal[True]


class Quotation(Record):
    words: CitedLine
    """In quotation marks."""
    speaker: str


class NewSection(Record):
    """A heading and what stands under it in a document; a slide, or several if it is long, in a deck."""

    title: str
    body: Bullets | NewTable | Chart | Tiles | Cover
    subtitle: str = ""
    title_ties: tuple[Tie, ...] = ()
    takeaways: tuple[CitedLine, ...] = ()
    """Two or three, beside the body on a slide and under it in a document. So are `quotations`."""
    quotations: tuple[Quotation, ...] = ()
    note: str = ""
    """For the `Note:` line under the body."""
    remarks: tuple[str, ...] = ()
    """For a slide's speaker notes, before the quotes."""
    credit: str = ""
    """Closes a slide's Source line, as "team analysis" does."""

    @property
    def written(self) -> Bullets | NewTable:
        """The body for a host that cannot draw a chart."""
        if isinstance(self.body, Cover):
            return Bullets(lines=())
        return self.body.as_table() if isinstance(self.body, Chart | Tiles) else self.body

    @property
    def points(self) -> tuple[CitedLine, ...]:
        """What follows the body where no chart is drawn: its growth, then the takeaways."""
        growth = self.body.growth if isinstance(self.body, Chart) else None
        return (*filter(None, [growth]), *self.takeaways)

    @property
    def quoted(self) -> tuple[CitedLine, ...]:
        """Each quotation, then its speaker. That is a line of its own, so a client's copy can put an alias for it."""
        return tuple(line for each in self.quotations for line in (each.words, CitedLine(text=each.speaker, level=1)))


class Insertion(Record):
    key: str
    """Twelve hex digits. A host marks what it inserts with it, so that inserting this twice inserts once."""
    sections: tuple[NewSection, ...]
    after: Span | None = None
    """It goes after this span's paragraph or slide. With none, or if that is gone, it goes at the end."""


class Inserted(StrEnum):
    WHOLE = "whole"
    PARTLY = "partly"
    """Time ran out. Inserting it again carries on from there."""
    ALREADY_THERE = "already_there"


def lines_of(insertion: Insertion) -> Iterator[tuple[Position, CitedLine]]:
    """In reading order."""
    for number, section in enumerate(insertion.sections):
        body = section.written
        if isinstance(body, Bullets):
            yield from (((number, at), line) for at, line in enumerate(body.lines))
        for row, cells in enumerate(body.rows if isinstance(body, NewTable) else ()):
            for column, cell in enumerate(cells):
                yield from (((number, row, column, at), line) for at, line in enumerate(cell.lines))
        for place, lines in ((POINTS, section.points), (QUOTATIONS, section.quoted)):
            yield from (((number, place, at), line) for at, line in enumerate(lines) if line.text)


def cites_of(insertion: Insertion) -> dict[Position, Cite]:
    """The citation of each line that has references: its key, its references, and its text as it is written.

    A document marks these as it marks any citation. The keys stand in users' files, so their recipe never changes.
    """
    return {
        position: Cite(
            key=hashlib.sha256(f"{insertion.key}{position}".encode()).hexdigest()[:12],
            span=Span(
                block=IN_A_CHART if _is_charted(insertion, position) else "", start=0, end=len(text), block_text=text
            ),
            references=line.references,
        )
        for position, line in lines_of(insertion)
        if line.references and (text := one_line(line.text))
    }


def _is_charted(insertion: Insertion, position: Position) -> bool:
    section, row, *_ = position
    return isinstance(insertion.sections[section].body, Chart) and row >= 0
